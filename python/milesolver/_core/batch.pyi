from typing import Any

import numpy as np
from numpy.typing import NDArray

from milesolver._rules import Rules

def fill_masks(
    hands: NDArray[Any], cars: NDArray[Any], goals: NDArray[Any] | None, rules: Rules, masks: NDArray[np.bool_]
) -> int: ...
def encode_rows(hands: list[Any], cars: list[Any]) -> tuple[NDArray[np.int16], NDArray[np.int16]]: ...
