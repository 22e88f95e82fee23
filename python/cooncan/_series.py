"""The rules between deals: the stake, and who deals."""

from dataclasses import KW_ONLY, dataclass, fields, replace
from itertools import islice
from typing import Any

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.chance import Generator
from _cardkit.errors import PositionError
from _cardkit.storage.json_format import from_json, to_json
from _cardkit.wording import type_name
from cooncan._core.state import State
from cooncan._rules import STANDARD, Rules, checked_rules

MAX_BET = 999
_MOST = 10**15


@dataclass(frozen=True)
class Series:
    """Deals played for money under one set of `rules`. It never changes: `settle` returns the next.

    Players keep their numbers while their seats turn with the deal. `dealer` is the player who deals next, `carried`
    the stake left over from tableaux, `balances` what each player has won or lost, and `deals` how many are settled.

    >>> series = Series(dealer=1, carried=5)
    >>> series.seating, series.stake(10)
    ((0, 1), 15)
    """

    rules: Rules = STANDARD
    _: KW_ONLY
    dealer: int = 0
    carried: int = 0
    balances: tuple[int, ...] = ()
    deals: int = 0

    def __post_init__(self) -> None:
        players = checked_rules(self.rules).players
        if isinstance(self.balances, set | frozenset) and self.balances:
            raise TypeError("balances must be in order, and a set has none; give a list")
        amounts = islice(self.balances, players + 1)
        balances = tuple(whole_number("a balance", amount, -_MOST, _MOST, error=PositionError) for amount in amounts)
        balances = balances or (0,) * players
        if len(balances) != players or sum(balances) != 0:
            raise PositionError(f"there must be {players} balances that add up to 0, not {list(balances)}")
        object.__setattr__(self, "balances", balances)
        for name, most in (("dealer", players - 1), ("carried", _MOST), ("deals", _MOST)):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 0, most, error=PositionError))

    @staticmethod
    def start(seed: int | None = None, rules: Rules = STANDARD) -> "Series":
        """Return a new series, with its first dealer chosen by lot."""
        return Series(rules=rules, dealer=Generator(seed_or_entropy(seed)).below(checked_rules(rules).players))

    @property
    def seating(self) -> tuple[int, ...]:
        """The player in each seat of the next deal. The dealer sits last."""
        return tuple((self.dealer + 1 + seat) % self.rules.players for seat in range(self.rules.players))

    def stake(self, bet: int) -> int:
        """Return what the next deal is played for, given a bet of 1 to 999."""
        return self.carried + whole_number("the bet", bet, 1, MAX_BET)

    def settle(self, state: State, bet: int) -> "Series":
        """Return the series after a finished deal, in which the players sat as in `seating`.

        Each loser pays the stake, and the player before the winner deals next. A tableau carries the stake over. Raises
        `PositionError` if the deal is not over, or had other rules.
        """
        if not isinstance(state, State):
            raise TypeError(f"state must be a cooncan.State, not {type_name(state)}")
        if not state.is_over:
            raise PositionError("the deal is not over")
        if state.rules != self.rules:
            raise PositionError("the deal was played under other rules than the series")
        stake, players = self.stake(bet), self.rules.players
        if state.winner is None:
            return replace(self, dealer=self.seating[0], carried=stake, deals=self.deals + 1)
        winner = self.seating[state.winner]
        balances = tuple(
            amount + (stake * (players - 1) if player == winner else -stake)
            for player, amount in enumerate(self.balances)
        )
        return replace(self, dealer=(winner - 1) % players, carried=0, balances=balances, deals=self.deals + 1)

    def to_json(self) -> str:
        """Return the series as JSON text."""
        return to_json("cooncan series", 1, vars(self) | {"rules": self.rules._stored()})

    @staticmethod
    def from_json(text: str) -> "Series":
        """Return the series that `to_json` stored. Raises `PositionError` if the text describes none."""

        def build(found: dict[str, Any]) -> Series:
            return Series(rules=Rules._from_stored(found.pop("rules")), **found)

        return from_json(text, "cooncan series", 1, [field.name for field in fields(Series)], build)

    def __reduce__(self) -> tuple[object, ...]:
        return Series.from_json, (self.to_json(),)
