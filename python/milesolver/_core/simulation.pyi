from collections.abc import Iterable, Sequence
from typing import Self, final

from _cardkit.chance import Generator
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import State, View
from milesolver._rules import Rules

WHOLE_RETURN: int

def useless_cards(view: View) -> tuple[Card, ...]: ...
def distinct_moves(view: View) -> list[Move]: ...

@final
class Evaluator:
    def __new__(cls, numbers: bytes) -> Self: ...
    def choose(self, view: View, level: int, generator: Generator) -> Move: ...
    def worths(self, view: View) -> dict[Move, float]: ...
    def play_opening(
        self,
        rules: Rules,
        seat: int,
        hand: Iterable[Card],
        moves: object,
        seed: int,
        start: int,
        stop: int,
        outcomes: bytearray | None,
    ) -> bytearray: ...

@final
class GameChances:
    def __new__(cls, evaluator: Evaluator, rules: Rules) -> Self: ...
    def value(self, state: State, seat: int) -> float: ...

@final
class Sampler:
    def __new__(cls, evaluator: Evaluator, view: View, chances: GameChances | None = None) -> Self: ...
    def deal_rows(self, rows: object, seed: int, start: int, informed: bool) -> None: ...
    def try_moves(
        self,
        moves: Sequence[Move | None],
        seed: int,
        start: int,
        stop: int,
        outcomes: bytearray | None = None,
        *,
        turns: int,
    ) -> bytearray: ...
