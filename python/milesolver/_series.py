"""A game of Mille Bornes over several hands."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.storage import json_format
from _cardkit.wording import counted, quoted, type_name
from milesolver._core.state import State, deal_from
from milesolver._rules import Rules, checked_rules, mille_bornes
from milesolver._text.notation import listed

_FORMAT, _VERSION = "milesolver series", 1
_MOST = 10**9
_TWO_PLAYERS = mille_bornes(2)


@dataclass(frozen=True)
class Series:
    """A game to `target` points, under `rules` with scoring. It never changes: `after` returns the next.

    `totals` are by side, and `hands_played` moves the first turn on. Players keep their seats.

    >>> series = Series(mille_bornes(4), totals=(5200, 4100), hands_played=5)
    >>> series.winner, series.first_seat
    (0, 1)
    """

    rules: Rules = _TWO_PLAYERS
    _: KW_ONLY
    target: int = 5000
    totals: tuple[int, ...] = ()
    hands_played: int = 0

    def __post_init__(self) -> None:
        if not checked_rules(self.rules).scoring:
            raise PositionError("a series is played for points, and these rules have no scoring")
        totals = listed("totals", self.totals) or [0] * self.rules._sides
        if len(totals) != self.rules._sides:
            raise PositionError(f"got {counted(len(totals), 'total')}, but these rules have {self.rules._sides} sides")
        checked = {
            "target": whole_number("target", self.target, 1, _MOST // 2, error=PositionError),
            "totals": tuple(whole_number("a total", total, 0, _MOST, error=PositionError) for total in totals),
            "hands_played": whole_number("hands_played", self.hands_played, 0, _MOST, error=PositionError),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def first_seat(self) -> int:
        """The seat that starts the next hand."""
        return self.hands_played % self.rules.players

    @property
    def winner(self) -> int | None:
        """The side with the highest total, once that has reached the target. A tie plays another hand."""
        best = max(self.totals)
        return self.totals.index(best) if best >= self.target and self.totals.count(best) == 1 else None

    @property
    def is_over(self) -> bool:
        """Whether a side has won."""
        return self.winner is not None

    def deal(self, seed: int | None = None) -> State:
        """Return the next hand: the cards of `State.deal`, with `first_seat` to start and this as its `series`."""
        self._check_open()
        return deal_from(self.first_seat, seed, self.rules)._with_series(self)

    def after(self, state: State) -> "Series":
        """Return the series with a finished hand's scores added.

        Raises `PositionError` if the hand is not over or had other rules, or if the series is over.
        """
        self._check_open()
        if not isinstance(state, State):
            raise TypeError(f"a finished hand must be a State, not {type_name(state)}")
        if state.rules != self.rules:
            raise PositionError(f"the hand was played under {state.rules}, and the series is under {self.rules}")
        if not state.is_over:
            raise PositionError("the hand is not over")
        totals = tuple(total + score.total for total, score in zip(self.totals, state.scores, strict=True))
        return replace(self, totals=totals, hands_played=self.hands_played + 1)

    def to_json(self) -> str:
        """Return the series as JSON text."""
        return json_format.to_json(_FORMAT, _VERSION, vars(self) | {"rules": self.rules._stored()})

    @staticmethod
    def from_json(text: str) -> "Series":
        """Return the series that `to_json` stored. Raises `PositionError` if the text describes none."""

        def build(fields: dict[str, Any]) -> Series:
            return Series(Rules._from_stored(fields.pop("rules")), **fields)

        return json_format.from_json(text, _FORMAT, _VERSION, ("rules", "target", "totals", "hands_played"), build)

    def __reduce__(self) -> tuple[Any, ...]:
        return Series.from_json, (self.to_json(),)

    def _turned(self, seats: int) -> "Series":
        """The same standing, with every side so many seats further on."""
        sides = len(self.totals)
        return replace(self, totals=tuple(self.totals[(side - seats) % sides] for side in range(sides)))

    def _check_open(self) -> None:
        if self.is_over:
            raise PositionError(f"the series is over: side {self.winner} has won")


def checked_series(series: object, rules: Rules) -> Series:
    """A series that a hand under these rules can be the next of."""
    if not isinstance(series, Series):
        raise TypeError(f"expected a milesolver.Series or None, not {type_name(series)}")
    if series.rules != rules:
        raise PositionError(f"the hand is under {rules}, and the series is under {series.rules}")
    series._check_open()
    return series


def read_totals(text: str) -> tuple[int, ...]:
    """Totals as a person types them."""
    if not re.fullmatch(r"\s*[0-9]{1,10}(?:(?:\s*,\s*|\s+)[0-9]{1,10})*\s*", text):
        raise PositionError(f"totals are a whole number for each side, as in 4400,4250; not {quoted(text)}")
    if re.search(r"\b[1-9],[0-9]{3}\b", text):
        raise PositionError(f"commas part the totals, so write thousands without one; not {quoted(text)}")
    return tuple(map(int, re.findall("[0-9]+", text)))
