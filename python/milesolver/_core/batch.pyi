import numpy as np
from numpy.typing import NDArray

from milesolver._rules import Rules

def fill_masks(
    hands: NDArray[np.int16], cars: NDArray[np.int16], goals: NDArray[np.int16], rules: Rules, masks: NDArray[np.uint8]
) -> int: ...
