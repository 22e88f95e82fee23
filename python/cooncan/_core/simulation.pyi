from collections.abc import Iterable
from typing import Self, final

from cooncan._core.cards import CardSet
from cooncan._core.evaluator import Evaluator
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._rules import Rules

UNIT: int

@final
class Sampler:
    def __new__(
        cls, evaluator: Evaluator, seen: View | CardSet, details: Iterable[tuple[View, Move]] | tuple[int, Rules]
    ) -> Self: ...
    def hands(self, seed: int) -> tuple[CardSet, ...]: ...
    def try_moves(self, trace: int, moves: list[Move], seed: int, start: int, stop: int) -> bytearray: ...
    def try_position(self, trace: int, seed: int, start: int, stop: int) -> bytearray: ...
