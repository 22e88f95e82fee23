from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.policy import Policy
from cooncan._core.state import Situation
from cooncan._core.view import View

UNIT: int

def simulate(
    policy: Policy, view: View, moves: list[Move], seed: int, start: int, stop: int
) -> list[tuple[int, int, int]]: ...
def clues(situation: Situation, seat: int, hand: CardSet) -> list[int]: ...
