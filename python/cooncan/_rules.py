"""The options of the game."""

from dataclasses import dataclass
from typing import Any

from _cardkit.arguments import flag, whole_number
from _cardkit.wording import type_name


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options of a game. The defaults are `STANDARD`, and `mexican` gives the other preset.

    - `hand_size`: the cards dealt to each seat, 7 to 10. Going out takes one more.
    - `players`: 2 to 4. The deal must leave a stock.
    - `exchange`: whether each seat gives a card to the next before the first is turned.
    - `force_drawn`: whether a card just turned may be forced, as an offered one may.

    Raises `ValueError` for options that make no game.
    """

    hand_size: int = 10
    players: int = 2
    exchange: bool = False
    force_drawn: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "hand_size", whole_number("hand_size", self.hand_size, 7, 10))
        object.__setattr__(self, "players", whole_number("players", self.players, 2, 4))
        object.__setattr__(self, "exchange", flag("exchange", self.exchange))
        object.__setattr__(self, "force_drawn", flag("force_drawn", self.force_drawn))
        if self.players * self.hand_size >= 40:
            raise ValueError(f"{self.players} hands of {self.hand_size} cards leave no stock")

    def __reduce__(self) -> tuple[object, ...]:
        return _from_options, (vars(self),)


def _from_options(options: dict[str, object]) -> Rules:
    """Unpickle rules through the constructor, so that a damaged pickle is refused."""
    return Rules(**options)  # type: ignore[arg-type]


STANDARD = Rules()
"""The usual rules: two players with ten cards each, and no exchange."""


def mexican(players: int = 2, **options: Any) -> Rules:
    """Return the Mexican rules: eight cards each, an opening exchange, and a turned card may be forced.

    `options` are those of `Rules`, and override these.

    >>> mexican(3, exchange=False)
    Rules(hand_size=8, players=3, exchange=False, force_drawn=True)
    """
    preset: dict[str, Any] = {"hand_size": 8, "exchange": True, "force_drawn": True}
    return Rules(players=players, **preset | options)


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a cooncan.Rules, not {type_name(rules)}")
    return rules
