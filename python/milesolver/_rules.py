"""The rule options and the two presets."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from _cardkit.arguments import whole_number
from _cardkit.options import BaseRules, described, option
from milesolver._text.notation import DECK_MILES

if TYPE_CHECKING:
    from milesolver._core.cards import Card

BOXED_GOAL = 700
EXTENDED_GOAL = 1000
MAX_TURNS = 100_000  # so that any history fits in stored JSON


@described
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(BaseRules):
    """The options of a game. The defaults are `THOUSAND_MILER`, and `mille_bornes` gives the boxed game.

    Raises `ValueError` for options that make no game.
    """

    players: int = option(2, "2 or 3 alone, or 4 or 6 in pairs", 2, 6, usual=(3, 4, 6))
    goal: int = option(1000, "the miles of a trip, a multiple of 25", 25, usual=(700, 500, 325, 100, 2700))
    extension: bool = option(False, "whether the first side at the goal may raise it to 1000")
    short_deck: bool = option(False, "whether one of each hazard is left out")
    speed_limit: int = option(75, "the highest card that a limited car may play", 25, 200, usual=(50, 25, 100, 200))
    max_two_hundreds: int | None = option(None, "how many 200s a car may play, or None for no cap", 0, 4)
    roll_after_remedy: bool = option(False, "whether a mended car is stopped")
    safety_restarts: bool = option(False, "whether a car mended by a safety rolls anyway")
    auto_safeties: bool = option(True, "whether safeties lay themselves, with no extra turn and no coup fourré")
    reshuffle: bool = option(True, "whether the discards come back when the stock runs out")
    scoring: bool = option(False, "whether returns are points rather than wins")
    max_turns: int = option(
        1000, "the turns after which a game with reshuffles is drawn", 1, MAX_TURNS, usual=(200, 30)
    )

    _ALWAYS_STORED = (
        *("players", "goal", "extension", "short_deck", "speed_limit", "max_two_hundreds", "roll_after_remedy"),
        *("safety_restarts", "auto_safeties", "reshuffle", "scoring", "max_turns"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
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

    @property
    def deck(self) -> "tuple[Card, ...]":
        """Every card that is played with, in card order."""
        from milesolver._game import GAME

        return GAME.deck_of(self)

    @property
    def _sides(self) -> int:
        return self.players // 2 if self.players > 3 else self.players

    @property
    def _in_effect(self) -> "Rules":
        """These rules, with the usual value for each option that the others leave no way to matter."""
        idle = {"max_turns": not self.reshuffle, "safety_restarts": not self.roll_after_remedy}
        usual = {name: getattr(Rules, name) for name, is_idle in idle.items() if is_idle and self._differs(name)}
        usual |= {"max_two_hundreds": None} if self.max_two_hundreds == 4 else {}  # the deck has no more
        return replace(self, **usual) if usual else self

    def _side_of(self, seat: int) -> int:
        return seat % self._sides

    def __repr__(self) -> str:
        if self == mille_bornes(self.players):
            return f"mille_bornes({self.players})"
        changed = [f"{name}={value}" for name, value in vars(self).items() if self._differs(name)]
        return f"Rules({', '.join(changed)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_options, (self._stored(),)


checked_rules = Rules._checked


def _from_options(options: dict[str, Any]) -> Rules:
    return Rules._from_stored(options)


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
