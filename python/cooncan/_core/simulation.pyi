from collections.abc import Iterable
from typing import Any, Self, final

from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._rules import Rules

__pyx_capi__: dict[str, object]
UNIT: int

@final
class Sampler:
    def __new__(
        cls, evaluator: Evaluator, seen: View | CardSet, details: Iterable[tuple[View, Move]] | tuple[int, Rules]
    ) -> Self: ...
    def deal_rows(self, rows: object, seed: int, start: int, informed: bool) -> None: ...
    def try_moves(
        self, lambda_: int, moves: list[Any], seed: int, start: int, stop: int, outcomes: bytearray | None = None
    ) -> bytearray: ...

@final
class Evaluator:
    def __new__(cls, weights: bytes) -> Self: ...
    def choose(self, view: View, level: int = ..., seed: int = 0) -> Move: ...
    def shortlist(self, view: View) -> dict[Move, float]: ...
    def worths(self, view: View) -> dict[Move, float]: ...
