"""The tables, columns, scalars and missing values of pandas, polars, Arrow and NumPy, as plain Python.

They are known by their classes' names, so none of those libraries is imported.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from _cardkit.errors import PositionError

_LIBRARIES = ("numpy", "pandas", "polars", "pyarrow")
_MISSING = ("NAType", "NaTType", "MaskedConstant")


class MissingValueError(PositionError, TypeError):
    """An empty cell where a value is needed."""


@lru_cache(maxsize=64)
def _ancestry(kind: type) -> frozenset[str]:
    """The names of a class and its bases, as far as they are those libraries' own."""
    return frozenset(base.__name__ for base in kind.__mro__ if str(base.__module__).partition(".")[0] in _LIBRARIES)


def _is_a(value: object, *names: str) -> bool:
    return not _ancestry(type(value)).isdisjoint(names)  # type: ignore[arg-type]


def is_table(value: object) -> bool:
    """Iterating over one gives its headings or its columns, never its rows."""
    return _is_a(value, "DataFrame", "LazyFrame", "Table", "RecordBatch")


def plain(value: Any) -> Any:
    """A scalar as Python's own, and any kind of missing value as None. All else is returned as it is."""
    if _is_a(value, "Scalar"):
        value = value.as_py()
    elif _is_a(value, *_MISSING):
        return None
    elif _is_a(value, "bool", "integer", "floating", "str_"):
        value = value.item()
    return None if isinstance(value, float) and value != value else value


def is_missing(value: object) -> bool:
    return plain(value) is None


def items_of(column: Any) -> Any:
    """A column's values, with missing ones still to be told by `plain`. All else is returned as it is."""
    if _is_a(column, "Array", "ChunkedArray"):
        return column.to_pylist()
    if _is_a(column, "ndarray") and column.ndim == 1 and column.dtype.kind == "U" and not hasattr(column, "mask"):
        return (column.item(place) for place in range(len(column)))  # NumPy can lose a Ctrl-C in making its own text
    return column


def rows_of(values: Any) -> Iterable[Any]:
    """Each row of a table, as a tuple, or each value of anything else. A table of one column is that column."""
    if not is_table(values):
        return items_of(values)  # type: ignore[no-any-return]
    if _is_a(values, "LazyFrame"):
        raise TypeError("a LazyFrame has no rows yet; call its collect()")
    if hasattr(type(values), "itertuples"):
        rows = values.itertuples(index=False, name=None)
    elif hasattr(type(values), "iter_rows"):
        rows = values.iter_rows()
    else:
        rows = zip(*map(items_of, values.columns), strict=True)
    return (row[0] if len(row) == 1 and isinstance(row[0], Iterable) else row for row in rows)


def hand_in(row: Any) -> Any:
    """One of `rows_of`, ready to be read as cards."""
    if type(row) is str:
        return row
    if (hand := plain(row)) is None:
        raise MissingValueError("the value is missing; for no cards, give empty text")
    return items_of(hand)


def refuse_table(what: str, value: object) -> None:
    if is_table(value):
        name = type(value).__name__
        raise TypeError(f"{what} cannot be a {name}, which may be read by rows or by columns; give one row or column")
