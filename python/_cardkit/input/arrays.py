"""The one way in for arrays of integers, be they lists, NumPy's or data frames, and the one way out."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from _cardkit.errors import PositionError
from _cardkit.input.frames import as_column, columns_of, is_missing, plain
from _cardkit.wording import type_name


def integers(name: str, values: Any, *, hint: str = "", bools: bool = False) -> NDArray[Any]:
    """An array of integers, without a copy if it is one already. A missing value is refused by its row.

    Nothing is rounded or wrapped: if a number does not fit in 64 bits, the array holds Python's ints.
    """
    if type(values) is np.ndarray and values.dtype.kind in "iu":
        return values
    if values is None:
        raise TypeError(f"{name} must be integers, not None")
    if (columns := columns_of(values)) is None:
        array = _as_array(name, values)
    else:
        array = _side_by_side([_as_array(name, column) for column in columns.values()], len(values))
    if array.dtype.kind == "f":
        _refuse_missing(name, np.isnan(array))  # which is how an integer column with a gap arrives
    if array.dtype == object:
        array = _unboxed(name, array, hint, bools)
    elif array.dtype.kind not in ("biu" if bools else "iu") and array.size:
        raise TypeError(f"{name} must be integers, not {array.dtype.type.__name__}{hint}")
    return array if array.size else np.empty(array.shape, np.int64)


def takes_answers(out: object, shape: tuple[int, ...], kind: DTypeLike, *inputs: NDArray[Any]) -> bool:
    """Checks a caller's `out`, and says whether a loop can write straight into it while it reads these inputs."""
    if type(out) not in (np.ndarray, np.memmap) or not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type_name(out)}")
    if out.dtype != kind:
        raise TypeError(f"out must have the type {np.dtype(kind)}, not {out.dtype}")
    if out.shape != shape:
        raise PositionError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    return out.flags.carray and not any(np.may_share_memory(out, array) for array in inputs)


def delivered(answers: NDArray[Any], out: NDArray[Any] | None) -> NDArray[Any]:
    """The answers, copied into the caller's `out` if there is one."""
    if out is None:
        return answers
    takes_answers(out, answers.shape, answers.dtype)
    out[...] = answers
    return out


def _as_array(name: str, values: Any) -> NDArray[Any]:
    """Makes an array. A column's floats become integers if they are all whole, and too small to have been rounded."""
    if (column := as_column(values)) is None:
        if hasattr(values, "mask") and np.ma.is_masked(values):  # in this order, as `np.ma` is slow to import
            _refuse_missing(name, np.ma.getmaskarray(values), "has masked entries")
        return np.asarray(values) if hasattr(values, "__array__") else np.array(plain(values), dtype=object)
    if column.null_count():
        _refuse_missing(name, column.is_null().to_numpy())
    array: NDArray[Any] = column.to_numpy()
    if array.dtype.kind == "f":
        exact = 2.0 ** min(np.finfo(array.dtype).nmant + 1, 62)
        if ((np.abs(array) < exact) & (array == np.floor(array))).all():
            return array.astype(np.int64)
    return array


def _side_by_side(columns: list[NDArray[Any]], rows: int) -> NDArray[Any]:
    if not columns:
        return np.empty((rows, 0), np.int64)
    if len(columns) == 1 and rows and isinstance(columns[0][0], list | tuple | np.ndarray):
        return columns[0]  # each cell is a whole row
    kinds = {column.dtype.kind for column in columns}
    # Signed and unsigned columns together may become floats.
    is_exact = len(kinds) == 1 or (kinds <= set("biu") and np.result_type(*{one.dtype for one in columns}).kind != "f")
    return np.stack(columns if is_exact else [column.astype(object) for column in columns], axis=1)


def _unboxed(name: str, array: NDArray[Any], hint: str, bools: bool) -> NDArray[Any]:
    kinds = set(map(type, array.flat))
    if array.ndim == 1 and kinds and all(issubclass(kind, list | tuple | np.ndarray) for kind in kinds):
        array = np.array([list(row) for row in array], dtype=object)  # a column with a list in each cell
        kinds = set(map(type, array.flat))
    if not all(issubclass(kind, int | np.integer) for kind in kinds):
        _refuse_missing(name, np.fromiter(map(is_missing, array.flat), bool).reshape(array.shape))
        array = np.fromiter(map(plain, array.flat), object).reshape(array.shape)
        kinds = set(map(type, array.flat))
    for kind in kinds:
        if not issubclass(kind, int | np.integer) or (kind is bool and not bools):
            fault = "; are its rows all of one length?" if issubclass(kind, list | tuple | np.ndarray) else hint
            raise TypeError(f"{name} must be integers, not {kind.__name__}{fault}")
    with suppress(OverflowError):
        return array.astype(np.int64)
    return array


def _refuse_missing(name: str, missing: NDArray[np.bool_], fault: str = "has a missing value") -> None:
    if missing.any():
        row = f"row {np.unravel_index(missing.argmax(), missing.shape)[0]}: " if missing.ndim else ""
        raise PositionError(f"{row}{name} {fault}; {name} must be integers, so remove or fill each one")
