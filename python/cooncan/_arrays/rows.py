"""Feeds arrays of any shape and integer type to the batch loops, a chunk at a time, and names the first bad row."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.errors import PositionError
from _cardkit.input.arrays import delivered, takes_answers
from _cardkit.input.arrays import integers as any_integers
from _cardkit.input.frames import is_table
from _cardkit.parallel.threads import run_chunks, thread_count
from cooncan._arrays.odds import OddsLoop
from cooncan._core.batch import Loop

_COPIED_ROWS = 4096  # at a time, of arrays that the loops cannot read where they lie


def integers(name: str, values: ArrayLike) -> NDArray[Any]:
    hint = "; int(card) gives an index" if name == "upcards" else "; batch.encode turns cards into masks"
    return any_integers(name, values, hint=hint)


def column(name: str, values: ArrayLike) -> NDArray[Any]:
    """Makes an array of one dimension. A single number is one row."""
    array = integers(name, values)
    if is_table(values) and array.shape[1:] == (1,):
        return array[:, 0]
    if array.ndim > 1:
        raise PositionError(f"{name} must have one dimension, not {array.ndim}")
    return array if array.ndim else array.reshape(1)


def words(array: NDArray[Any]) -> NDArray[np.uint64]:
    """Widens an array to 64 bits, with no copy if it has them. Whatever is out of range stays out of range."""
    if array.dtype == object:
        array = array.clip(-1, 2**62)
    if array.dtype.itemsize != 8 or array.dtype == object or not (array.dtype.isnative and array.flags.aligned):
        array = array.astype(np.int64)
    return array.view(np.uint64)


def map_rows(
    loop: Loop | OddsLoop,
    names: tuple[str, ...],
    columns: tuple[ArrayLike, ...],
    refuse: Callable[..., object],
    threads: int | None,
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """Run the loop over the broadcast columns. `refuse(hand_size, *row)` raises the reason for a bad row."""
    if out is None and (answers := loop.at_once(columns, threads)) is not None:
        return answers
    arrays = list(map(integers, names, columns))
    # A table of one column pairs off with a column as long, where NumPy would cross each row with all of it.
    pairing = [(len(array), 1) for array in arrays if array.ndim == 1]
    arrays = [
        array[:, 0] if array.shape in pairing and is_table(given) else array
        for array, given in zip(arrays, columns, strict=True)
    ]
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in zip(names, arrays, strict=True))
        raise PositionError(f"the shapes do not match: {shapes}") from None
    threads, flats = thread_count(threads), [_flattened(array, shape) for array in arrays]
    in_place = out is not None and takes_answers(out, shape, loop.begin(0).dtype, *arrays)
    flat_answers = out.reshape(-1) if out is not None and in_place else loop.begin(math.prod(shape))
    copied = any(isinstance(flat, np.flatiter) or not _is_native(flat) for flat in flats)

    def work(start: int, stop: int) -> None:
        parts = (flat[start:stop] for flat in flats)
        row = start + loop.fill(
            flat_answers[start:stop], *(part if _is_native(part) else words(part) for part in parts)
        )
        if row < stop:
            place = tuple(map(int, np.unravel_index(row, shape))) if len(shape) > 1 else row
            explain_row(place, refuse, loop.hand_size, *(int(flat[row]) for flat in flats))

    run_chunks(work, len(flat_answers), min(loop.chunk, _COPIED_ROWS) if copied else loop.chunk, threads)
    answers = flat_answers if len(shape) == 1 else flat_answers.reshape(shape)
    return out if out is not None and in_place else delivered(answers, out)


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


def _is_native(array: NDArray[Any]) -> bool:
    return array.dtype != object and array.dtype.isnative
