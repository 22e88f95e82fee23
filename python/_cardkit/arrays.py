"""What both games must know of the NumPy arrays that callers pass."""

from collections.abc import Iterable
from typing import Any

import numpy as np


def has_masked_entries(values: Any) -> bool:
    return hasattr(values, "mask") and bool(np.ma.is_masked(values))  # in this order, as `np.ma` is slow to import


def plain_text(items: Iterable[Any]) -> Iterable[Any]:
    """A row of NumPy text as Python's strings, or anything else as it is. NumPy can lose a Ctrl-C in making its own."""
    if type(items) is np.ndarray and items.ndim == 1 and items.dtype.kind == "U":
        return (items.item(place) for place in range(len(items)))
    return items
