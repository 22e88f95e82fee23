from collections.abc import Sequence
from typing import Self, final

from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import Situation, View
from cooncan._rules import Rules

UNIT: int

@final
class Heuristic:
    def __new__(cls, weights: Sequence[int]) -> Self: ...
    def choose(self, view: View) -> Move: ...
    def worths(self, view: View) -> dict[Move, int]: ...
    def margin(self, other: Heuristic, rules: Rules, seed: int, deals: int) -> int: ...

def simulate(
    heuristic: Heuristic, view: View, moves: list[Move], seed: int, start: int, stop: int
) -> list[tuple[int, int, int]]: ...
def clues(situation: Situation, seat: int, hand: CardSet) -> list[int]: ...
