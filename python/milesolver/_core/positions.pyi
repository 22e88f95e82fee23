from collections.abc import Iterable

from milesolver._core.cards import _Cards
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._rules import Rules

__pyx_capi__: dict[str, object]

def legal_moves(
    hand: _Cards, car: Car, opponents: Car | Iterable[Car], rules: Rules = ..., *, goal: int | None = None
) -> list[Move]:
    """Return every play and discard of a hand of 1 to 7 cards, in the order of `State.legal_moves`.

    It needs no game. The mover is side 0, and `opponents` is the other car or cars. Give `goal=1000` for an extended
    trip. Raises `PositionError` if the rules or the deck cannot produce these cards and cars.

    >>> [str(move) for move in legal_moves("75, 100, stop", Car(300, "rolling", limited=True), Car(50, "rolling"))]
    ['play 75', 'play stop @1', 'discard 75', 'discard 100', 'discard stop']
    """

def refusals(
    hand: _Cards, car: Car, opponents: Car | Iterable[Car], rules: Rules = ..., *, goal: int | None = None
) -> dict[Move, str]: ...
