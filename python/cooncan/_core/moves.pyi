from typing import Self, final

from cooncan._core.cards import Card, CardSet, _CardLike, _MeldsLike
from cooncan._kinds import MoveKind
from cooncan._text.dicts import MoveDict

__pyx_capi__: dict[str, object]

@final
class Move:
    """One choice by one seat.

    `melds` is the mover's whole table afterwards, `card` the card given up, and `target` the seat pushed. A `pass` with
    no melds leaves them as they lie. `str(move)` is the text that `Move.parse` and `State.play` read. Raises
    `IllegalMoveError` if the parts do not suit the kind.

    >>> print(Move("hit", melds="4c 2c 3c", card="KD", target=1))
    hit KD @1: 2C 3C 4C
    """

    def __new__(
        cls, kind: str, *, melds: _MeldsLike = None, card: _CardLike | None = None, target: int | None = None
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Move:
        """Return the move written as `KIND [CARD] [@TARGET][: MELD / MELD]`, with cards in any order and spelling."""
    def to_dict(self) -> MoveDict:
        """Return the move's `text` and its parts, as plain values."""
    @property
    def kind(self) -> MoveKind:
        """What the move does, as a `MoveKind`."""
    @property
    def melds(self) -> tuple[CardSet, ...]:
        """The mover's table after a `discard`, `hit`, `out` or `pass`. Empty for the other kinds."""
    @property
    def card(self) -> Card | None:
        """The card given up in a `give`, `discard` or `hit`. None otherwise, and in a gift that is hidden."""
    @property
    def target(self) -> int | None:
        """The seat that a `hit` or `force` pushes a card onto, or None."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
