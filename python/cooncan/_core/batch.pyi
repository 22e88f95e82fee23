from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cooncan._core.cards import CardSet, _CardsLike

def kernel() -> Literal["avx2", "portable"]:
    """The code path that batches use here: "avx2" or "portable". COONCAN_KERNEL=portable forces the second."""

def deal(holdings: NDArray[np.int64], upcards: NDArray[np.int64], seed: int, start: int, hand_size: int) -> None: ...
def encode_indexes(answers: NDArray[np.int64], indexes: NDArray[np.uint64]) -> int: ...
def encode(cards: _CardsLike) -> int: ...
def decode(masks: NDArray[np.uint64]) -> list[CardSet]: ...
