import numpy as np
from numpy.typing import NDArray

from cooncan._core.moves import Move
from cooncan._core.simulation import Evaluator
from cooncan._core.state import State
from cooncan._rules import Rules

ROWS: tuple[int, int]
UNITS: tuple[int, int]
FACTS: int

def value_lessons(
    evaluator: Evaluator,
    rules: Rules,
    seed: int,
    lambda_: float,
    lessons: NDArray[np.int16],
    targets: NDArray[np.float32],
) -> None: ...
def hand_lessons(evaluator: Evaluator, rules: Rules, seed: int, lessons: NDArray[np.int16]) -> None: ...
def hindsight(evaluator: Evaluator, state: State, move: Move, seed: int, samples: int) -> list[float]: ...
def add_rows(rows: NDArray[np.float32], facts: NDArray[np.int16], sums: NDArray[np.float32]) -> None: ...
def add_to_rows(rows: NDArray[np.float32], facts: NDArray[np.int16], sums: NDArray[np.float32]) -> None: ...
