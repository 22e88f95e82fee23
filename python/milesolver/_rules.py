"""The rule options and the presets."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from _cardkit.arguments import whole_number
from _cardkit.options import BaseRules, described, option
from milesolver._text.notation import DECK_MILES

if TYPE_CHECKING:
    from milesolver._core.cards import Card

BOXED_GOAL = 700
EXTENDED_GOAL = 1000
MOST_LAID = 500  # miles for one safety
MAX_TURNS = 100_000  # so that any history fits in stored JSON


@described
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(BaseRules):
    """The options of a game. The defaults are `THOUSAND_MILER`, and `mille_bornes`, `dujardin` and
    `asmodee` give the boxes.

    Raises `ValueError` for options that make no game.
    """

    players: int = option(2, "2 or 3 alone, 4 alone or in pairs, or 6 in pairs", 2, 6, usual=(3, 4, 6))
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
    singly: bool = option(False, "whether four players have a car each")
    nearest_wins: bool = option(False, "whether the sole leader wins when the cards run out")
    play_out: bool = option(True, "whether turns go on after the stock has ended")
    exact: bool = option(True, "whether the goal may not be passed")
    safety_miles: int = option(0, "the miles that a safety gives its car", 0, MOST_LAID, usual=(100, 25))
    coup_miles: int = option(0, "the miles that it gives as a coup fourré", 0, MOST_LAID, usual=(200, 50))
    draw_discard: bool = option(False, "whether a turn's draw may be the top discard")
    discard_cancelled: bool = option(False, "whether a hazard that a coup fourré cancels is discarded")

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
        if self.singly and self.players == 6:
            raise ValueError("six cannot play singly: there are cars for four at most")
        vars(self)["singly"] &= self.players == 4  # fewer always play so
        for is_senseless, reason in self._clashes():
            if is_senseless:
                raise ValueError(reason)

    def _clashes(self) -> list[tuple[object, str]]:
        laid = self.safety_miles, self.coup_miles
        return [
            (self.nearest_wins and self.scoring, "nearest_wins cannot go with scoring, where the points decide"),
            (self.nearest_wins and self.reshuffle, "nearest_wins cannot go with reshuffle: the cards never run out"),
            (self.draw_discard and not self.reshuffle, "draw_discard needs reshuffle, or a game might never end"),
            (self.extension and not self.exact, "an extension needs an exact goal, to be chosen at"),
            (self.scoring and not self.exact, "scoring needs an exact goal: the sheet has no line for passing it"),
            (
                any(miles % 25 for miles in laid),
                "safety_miles and coup_miles must be multiples of 25, as every card is",
            ),
            (any(laid) and self.exact, "safety_miles and coup_miles need exact off: a safety could pass the goal"),
            (self._farthest > DECK_MILES, f"with exact off, this goal would let a car pass {DECK_MILES} miles"),
            (
                self.auto_safeties and 4 * self.safety_miles >= self.goal,
                "automatic safeties could make this goal in the deal; raise it, or lower safety_miles",
            ),
        ]

    @property
    def deck(self) -> "tuple[Card, ...]":
        """Every card that is played with, in card order."""
        from milesolver._game import GAME

        return GAME.deck_of(self)

    @property
    def _sides(self) -> int:
        return 4 if self.singly else 3 if self.players in (3, 6) else 2

    @property
    def _farthest(self) -> int:
        """The most miles that a car can end with."""
        if self.exact:
            return EXTENDED_GOAL if self.extension else self.goal
        return self.goal - 25 + max(200, self.safety_miles, self.coup_miles)

    @property
    def _in_effect(self) -> "Rules":
        """These rules, with the usual value for each option that the others leave no way to matter."""
        idle = {"max_turns": not self.reshuffle, "safety_restarts": not self.roll_after_remedy}
        idle |= {"play_out": self.reshuffle, "coup_miles": self.auto_safeties, "discard_cancelled": self.auto_safeties}
        usual = {name: getattr(Rules, name) for name, is_idle in idle.items() if is_idle and self._differs(name)}
        usual |= {"max_two_hundreds": None} if self.max_two_hundreds == 4 else {}  # the deck has no more
        return replace(self, **usual) if usual else self

    def _side_of(self, seat: int) -> int:
        return seat % self._sides

    def __repr__(self) -> str:
        for preset in (mille_bornes, dujardin, asmodee):
            if self == preset(self.players):
                return f"{preset.__name__}({self.players})"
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
    """Return the rules of the classic, scored game for 2, 3, 4 or 6 players.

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


def dujardin(players: int = 2, **options: Any) -> Rules:
    """Return the rules of the French box of 2014, in which the leader wins when the stock runs out.

    Two, three or four play singly; four with `singly=False`, or six, play in pairs. `options` override these.

    >>> dujardin(4).singly, dujardin(4).nearest_wins
    (True, True)
    """
    return _of_2014(players, {"nearest_wins": True, "play_out": False, "reshuffle": False} | options)


def asmodee(players: int = 2, **options: Any) -> Rules:
    """Return the rules of the English box of 2014: passing 1000 wins, safeties are miles, and discards may be taken.

    It takes what `dujardin` takes.

    >>> asmodee().exact, asmodee().safety_miles, asmodee().coup_miles
    (False, 100, 200)
    """
    return _of_2014(players, {"exact": False, "safety_miles": 100, "coup_miles": 200, "draw_discard": True} | options)


def _of_2014(players: int, options: dict[str, Any]) -> Rules:
    both: dict[str, Any] = {"speed_limit": 50, "max_two_hundreds": 2, "auto_safeties": False, "discard_cancelled": True}
    return Rules(players=players, **both | {"singly": whole_number("players", players, 2, 6) == 4} | options)
