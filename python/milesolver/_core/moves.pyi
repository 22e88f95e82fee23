from typing import Self, final

from milesolver._core.cards import Card, _CardLike
from milesolver._kinds import MoveKind
from milesolver._text.dicts import MoveDict

__pyx_capi__: dict[str, object]

@final
class Move:
    """One choice by one seat.

    A `play`, `discard` or `coup_fourre` has a `card`, and the play of a hazard has a `target`. `str(move)` is the text
    that `Move.parse` and `State.play` read. Raises `IllegalMoveError` if the parts do not suit the kind.

    >>> print(Move("play", card="Feu Rouge", target=1))
    play stop @1
    """

    def __new__(cls, kind: str, *, card: _CardLike | None = None, target: int | None = None) -> Self: ...
    @staticmethod
    def parse(text: str) -> Move:
        """Return the move written as `KIND [CARD] [@TARGET]`, such as `play stop @1`."""
    def to_dict(self) -> MoveDict:
        """Return the move's `text` and its parts, as plain values."""
    @property
    def kind(self) -> MoveKind:
        """What the move does, as a `MoveKind`."""
    @property
    def card(self) -> Card | None:
        """The card of a `play`, `discard` or `coup_fourre`, or None."""
    @property
    def target(self) -> int | None:
        """The side that a hazard is played on, or None."""

def turn_moves() -> tuple[Move, ...]: ...
