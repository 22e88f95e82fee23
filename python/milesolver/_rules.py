"""The rule options and the two presets."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from _cardkit.arguments import flag, whole_number
from _cardkit.wording import type_name
from milesolver._notation import DECK_MILES

BOXED_GOAL = 700
EXTENDED_GOAL = 1000
MAX_TURNS = 100_000  # so that any history fits in stored JSON


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The options of a game. The defaults are `THOUSAND_MILER`, and `mille_bornes` gives the boxed game.

    - `players`: 2 or 3 alone, or 4 or 6 in pairs.
    - `goal`: the miles of a trip, a multiple of 25.
    - `extension`: whether the first side at the goal may raise it to 1000.
    - `short_deck`: whether one of each hazard is left out.
    - `speed_limit`: the highest card that a limited car may play.
    - `max_two_hundreds`: how many 200s a car may play, or None for no cap.
    - `roll_after_remedy`: whether a mended car is stopped.
    - `safety_restarts`: whether a car mended by a safety rolls anyway.
    - `auto_safeties`: whether safeties lay themselves, with no extra turn and no coup fourré.
    - `reshuffle`: whether the discards come back when the stock runs out.
    - `scoring`: whether returns are points rather than wins.
    - `max_turns`: the turns after which a game with reshuffles is drawn.

    Raises `ValueError` for options that make no game.
    """

    players: int = 2
    goal: int = 1000
    extension: bool = False
    short_deck: bool = False
    speed_limit: int = 75
    max_two_hundreds: int | None = None
    roll_after_remedy: bool = False
    safety_restarts: bool = False
    auto_safeties: bool = True
    reshuffle: bool = True
    scoring: bool = False
    max_turns: int = 1000

    def __post_init__(self) -> None:
        for option in fields(self):
            if option.type is bool:
                object.__setattr__(self, option.name, flag(option.name, getattr(self, option.name)))
        self._keep_number("players", 2, 6)
        self._keep_number("goal", 25, None)
        self._keep_number("speed_limit", 25, 200)
        self._keep_number("max_turns", 1, MAX_TURNS)
        if self.max_two_hundreds is not None:
            self._keep_number("max_two_hundreds", 0, 4)

        if self.players == 5:
            raise ValueError("players must be 2, 3, 4 or 6: five cannot form equal sides")
        if self.speed_limit not in (25, 50, 75, 100, 200):
            raise ValueError(
                f"speed_limit is the highest card allowed under a limit, and no card is {self.speed_limit}"
            )
        most = DECK_MILES - 200 * (0 if self.max_two_hundreds is None else 4 - self.max_two_hundreds)
        if self.goal > most:
            raise ValueError(f"goal must be at most {most}: one car can play no more miles than that")
        if self.goal % 25:
            raise ValueError(f"a goal of {self.goal} cannot be made exactly: every card is a multiple of 25")
        if self.extension and self.goal >= EXTENDED_GOAL:
            raise ValueError(f"an extension raises the goal to {EXTENDED_GOAL}, so it needs a lower goal, such as 700")

    def _keep_number(self, name: str, low: int, high: int | None) -> None:
        object.__setattr__(self, name, whole_number(name, getattr(self, name), low, high))

    @property
    def _sides(self) -> int:
        return self.players // 2 if self.players > 3 else self.players

    def _side_of(self, seat: int) -> int:
        return seat % self._sides

    def __repr__(self) -> str:
        if self == mille_bornes(self.players):
            return f"mille_bornes({self.players})"
        changed = [f"{name}={value}" for name, value in asdict(self).items() if value != getattr(Rules, name)]
        return f"Rules({', '.join(changed)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_options, (asdict(self),)


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a milesolver.Rules, not {type_name(rules)}")
    return rules


def _from_options(options: dict[str, Any]) -> Rules:
    return Rules(**options)


THOUSAND_MILER = Rules()
"""The default rules: two players race to 1000 miles, safeties lay themselves, and nothing is scored."""


def mille_bornes(players: int = 2, **options: Any) -> Rules:
    """Return the rules of the boxed game for 2, 3, 4 or 6 players.

    `options` are those of `Rules`, and override these. `goal` and `extension` follow each other: a goal of 1000 has no
    extension, and an extension starts from 700.

    >>> mille_bornes(2).goal, mille_bornes(2, goal=1000).extension
    (700, False)
    """
    players = whole_number("players", players, 2, 6)
    usual = EXTENDED_GOAL if players == 4 and not options.get("extension") else BOXED_GOAL
    goal = whole_number("goal", options.get("goal", usual), 25)
    preset: dict[str, Any] = {
        "goal": goal,
        "extension": players != 4 and goal < EXTENDED_GOAL,
        "short_deck": players <= 3,
        "speed_limit": 50,
        "max_two_hundreds": 2,
        "roll_after_remedy": True,
        "auto_safeties": False,
        "reshuffle": False,
        "scoring": True,
    }
    return Rules(players=players, **preset | options)
