from collections.abc import Iterable

from milesolver._core.cards import _Cards
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._rules import Rules

__pyx_capi__: dict[str, object]

def legal_moves(
    hand: _Cards, car: Car, opponents: Car | Iterable[Car], rules: Rules = ..., *, goal: int | None = None
) -> list[Move]:
    """Every play and discard of a hand of 1 to 7 cards. The mover is side 0, and its opponents sides 1 and 2."""

def refusals(
    hand: _Cards, car: Car, opponents: Car | Iterable[Car], rules: Rules = ..., *, goal: int | None = None
) -> dict[Move, str]: ...
