from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from milesolver._core.moves import Move
from milesolver._core.simulation import Evaluator, GameChances
from milesolver._core.state import State
from milesolver._rules import Rules

PARTS: dict[str, tuple[tuple[int, ...], int]]

@final
class Round:
    def __new__(
        cls,
        evaluator: Evaluator,
        learner: NDArray[np.float32],
        *,
        seed: int,
        lambda_: float,
        curiosity: float,
        turns: int,
    ) -> Self: ...
    def run(self, rules: Rules, rate: float) -> float: ...

def margin(
    rules: Rules,
    own: Evaluator,
    level: int,
    rival: Evaluator,
    rival_level: int,
    *,
    seed: int,
    deals: int,
) -> float: ...
def hindsight(
    evaluator: Evaluator, state: State, move: Move, seed: int, samples: int, chances: GameChances | None = None
) -> list[float]: ...
