"""`batch.odds` as `map_rows` wants it. A row is a whole search, so the loop over rows need not be compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from _cardkit.arguments import whole_number
from _cardkit.parallel.deadline import Deadline
from cooncan._analysis.odds import MEMORY_MB
from cooncan._core.odds import is_sound, winning_sequences


class OddsLoop:
    chunk = 4  # rows; their times differ a thousandfold, so threads share them out finely

    def __init__(self, draws: int, hand_size: int) -> None:
        self.draws, self.hand_size = whole_number("draws", draws, 0), whole_number("hand_size", hand_size, 7, 10)

    def at_once(self, columns: object, threads: int | None) -> None:
        return None

    def begin(self, rows: int) -> NDArray[np.float64]:
        return np.empty(rows)

    def fill(self, answers: NDArray[Any], holdings: NDArray[Any], tables: NDArray[Any], gone: NDArray[Any]) -> int:
        """Returns how many rows come before the first bad one."""
        for row, masks in enumerate(zip(holdings.tolist(), tables.tolist(), gone.tolist(), strict=True)):
            if not is_sound(*masks, self.hand_size):
                return row
            wins, sequences = winning_sequences(*masks, self.draws, Deadline(None), MEMORY_MB)
            answers[row] = wins / sequences
        return len(answers)
