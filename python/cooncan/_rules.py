"""The options of the game."""

from dataclasses import dataclass
from typing import Any

from _cardkit.options import BaseRules, described, option


@described
@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """The options of a game. The defaults are `STANDARD`, and `mexican` gives the other preset.

    Raises `ValueError` for options that make no game.
    """

    hand_size: int = option(10, "the cards dealt to each seat, 7 to 10. Going out takes one more", 7, 10)
    players: int = option(2, "2 to 4. The deal must leave a stock", 2, 4)
    exchange: bool = option(False, "whether each seat gives a card to the next before the first is turned")
    force_drawn: bool = option(False, "whether a card just turned may be forced, as an offered one may")

    _ALWAYS_STORED = ("hand_size", "players", "exchange", "force_drawn")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.players * self.hand_size >= 40:
            raise ValueError(f"{self.players} hands of {self.hand_size} cards leave no stock")

    def __reduce__(self) -> tuple[object, ...]:
        return _from_options, (self._stored(),)


def _from_options(options: dict[str, object]) -> Rules:
    """Unpickle rules through their checks, so that a damaged pickle is refused."""
    return Rules._from_stored(options)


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


checked_rules = Rules._checked
