import numpy as np
from numpy.typing import NDArray

from milesolver._rules import Rules

SHAPE: tuple[int, int, int]
CRITIC_SHAPE: tuple[int, int]
SCALE: int

def practise(
    rules: Rules,
    weights: NDArray[np.int16],
    critic: NDArray[np.float32],
    gradient: NDArray[np.float32],
    critic_gradient: NDArray[np.float32],
    *,
    seed: int,
    games: int,
    against_greedy: bool,
    trace: float,
    curiosity: float,
) -> float: ...
