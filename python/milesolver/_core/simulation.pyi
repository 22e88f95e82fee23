from collections.abc import Iterable, Sequence
from typing import Self, final

from _cardkit.chance import Generator
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._rules import Rules

WHOLE_RETURN: int

def useless_cards(view: View) -> tuple[Card, ...]: ...

@final
class Evaluator:
    def __new__(cls, numbers: bytes) -> Self: ...
    def choose(self, view: View, level: int, generator: Generator) -> Move: ...
    def worths(self, view: View) -> dict[Move, float]: ...
    def play_opening(
        self, rules: Rules, seat: int, hand: Iterable[Card], seed: int, start: int, stop: int
    ) -> bytearray: ...

@final
class Sampler:
    def __new__(cls, evaluator: Evaluator, view: View) -> Self: ...
    def try_moves(
        self, moves: Sequence[Move], seed: int, start: int, stop: int, *, turns: int, anchored: bool = False
    ) -> bytearray: ...
    def play_on(self, seed: int, start: int, stop: int) -> bytearray: ...
