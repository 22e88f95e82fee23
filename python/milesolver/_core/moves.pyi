from typing import Self, final

from milesolver._core.cards import Card, _CardLike
from milesolver._kinds import MoveKind

__pyx_capi__: dict[str, object]

@final
class Move:
    """One choice by one seat. `target` is the side that a hazard is played on."""

    def __new__(cls, kind: str, *, card: _CardLike | None = None, target: int | None = None) -> Self: ...
    @staticmethod
    def parse(text: str) -> Move:
        """Read `KIND [CARD] [@TARGET]`, such as `play stop @1`."""
    @property
    def kind(self) -> MoveKind: ...
    @property
    def card(self) -> Card | None: ...
    @property
    def target(self) -> int | None: ...

def turn_moves() -> tuple[Move, ...]: ...
