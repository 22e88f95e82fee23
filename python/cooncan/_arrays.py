"""Feeds arrays of any shape and integer type to the batch loops, a chunk at a time, and names the first bad row."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from _cardkit.arrays import integers as any_integers
from _cardkit.parallel.threads import run_chunks, thread_count


def integers(name: str, values: ArrayLike) -> NDArray[Any]:
    hint = "; int(card) gives an index" if name == "upcards" else "; batch.encode turns cards into masks"
    return any_integers(name, values, hint=hint)


def words(array: NDArray[Any]) -> NDArray[np.uint64]:
    """Without a copy if it is 64-bit already. Whatever is out of range stays out of range."""
    if array.dtype == object:
        array = array.clip(-1, 2**62)
    if array.dtype.itemsize != 8 or array.dtype == object or not (array.dtype.isnative and array.flags.aligned):
        array = array.astype(np.int64)
    return array.view(np.uint64)


def map_rows(
    loop: Callable[..., int],
    columns: dict[str, ArrayLike],
    refuse: Callable[..., object],
    dtype: DTypeLike,
    *,
    chunk: int,
    threads: int | None,
) -> NDArray[Any]:
    """Run `loop(answers, *columns)` over the broadcast columns. `refuse(*row)` raises the reason for a bad row."""
    arrays = [integers(name, values) for name, values in columns.items()]
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in zip(columns, arrays, strict=True))
        raise ValueError(f"the shapes do not match: {shapes}") from None
    answers = np.empty(shape, dtype)
    flat_answers = answers.reshape(-1).view(np.uint8) if answers.dtype == bool else answers.reshape(-1)
    flats = [_flattened(array, shape) for array in arrays]
    if any(isinstance(flat, np.flatiter) or flat.dtype.itemsize != 8 for flat in flats):
        chunk = min(chunk, 4096)  # these are copied

    def work(start: int, stop: int) -> None:
        row = start + loop(flat_answers[start:stop], *(words(flat[start:stop]) for flat in flats))
        if row < stop:
            place = tuple(map(int, np.unravel_index(row, shape))) if len(shape) > 1 else row
            explain_row(place, refuse, *(int(flat[row]) for flat in flats))

    run_chunks(work, answers.size, chunk, thread_count(threads))
    return answers


def explain_row(place: object, refuse: Callable[..., object], *values: object) -> None:
    try:
        refuse(*values)
    except (ValueError, TypeError) as error:
        raise type(error)(f"row {place}: {error}") from None
    raise RuntimeError(f"row {place} changed while it was being read")


def _flattened(array: NDArray[Any], shape: tuple[int, ...]) -> Any:
    """Something that slices by flat index, with no copy of the whole."""
    if array.shape == shape and (array.ndim == 1 or array.flags.c_contiguous):
        return array.reshape(-1)
    if array.size == 1:
        if array.dtype == object and 0 <= array.item() < 2**63:  # or each row would convert it again
            array = array.astype(np.int64)
        return np.broadcast_to(array.reshape(-1), math.prod(shape))
    return np.broadcast_to(array, shape).flat
