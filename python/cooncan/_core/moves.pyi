from typing import Self, final

from cooncan._core.cards import Card, CardSet, _CardLike, _MeldsLike
from cooncan._kinds import MoveKind

__pyx_capi__: dict[str, object]

@final
class Move:
    """`melds` is the mover's table afterwards, `card` the card given up, and `target` the seat pushed."""

    def __new__(
        cls, kind: str, *, melds: _MeldsLike = None, card: _CardLike | None = None, target: int | None = None
    ) -> Self: ...
    @staticmethod
    def parse(text: str) -> Move:
        """Read `KIND [CARD] [@TARGET][: MELD / MELD]`, with cards in any order and spelling."""
    @property
    def kind(self) -> MoveKind: ...
    @property
    def melds(self) -> tuple[CardSet, ...]: ...
    @property
    def card(self) -> Card | None: ...
    @property
    def target(self) -> int | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
