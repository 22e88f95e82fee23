"""The tables, columns, scalars and missing values of pandas, polars, Arrow and NumPy, as plain Python.

They are known by their classes' names, so none of those libraries is imported.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from _cardkit.errors import PositionError

_LIBRARIES = ("numpy", "pandas", "polars", "pyarrow")
_MISSING = ("NAType", "NaTType", "MaskedConstant")
_MOST_LABELS = 200  # a longer column is neither one hand nor one record
_INDEX_HEADING = r"|Unnamed: 0(?:\.[0-9]+)?|index|level_0"  # from `to_csv` and `reset_index`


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


def is_column(value: object) -> bool:
    return _is_a(value, "Series", "Index", "ExtensionArray", "Array", "ChunkedArray")


def labelled(column: Any) -> list[tuple[Any, Any]]:
    """The labels and values of a short pandas Series, such as a frame's row. Anything else has none."""
    return list(column.items()) if _is_a(column, "NDFrame") and column.ndim == 1 and len(column) <= _MOST_LABELS else []


def columns_of(table: Any) -> list[tuple[Any, Any]]:
    """Each heading with its column, but for an index that pandas saved beside them."""
    if _is_a(table, "LazyFrame"):
        raise TypeError("a LazyFrame has no rows yet; call its collect()")
    saved = []
    if _is_a(table, "NDFrame"):
        columns = list(table.items())
    elif _is_a(table, "DataFrame"):
        columns = list(zip(table.columns, table.get_columns(), strict=True))
    else:
        columns = list(zip(table.schema.names, table.columns, strict=True))
        saved = (table.schema.pandas_metadata or {}).get("index_columns", [])
    columns = [one for one in columns if not (one[0] in saved or str(one[0]).startswith("__index_level_"))] or columns
    if not any(str(heading) == "Unnamed: 1" for heading, _ in columns):  # or the file simply had no headings
        while len(columns) > 1 and re.fullmatch(_INDEX_HEADING, str(columns[0][0])):
            del columns[0]
    return columns


def _whole(cell: Any) -> Any:
    """One blank cell turns a column's integers into floats, which they stay when it is dropped."""
    return int(number) if type(cell) is not str and type(number := plain(cell)) is float and number % 1 == 0 else cell


def items_of(column: Any) -> Any:
    """A column's values, with missing ones still to be told by `plain`. All else is returned as it is."""
    return map(_whole, _cells(column)) if is_column(column) else _cells(column)


def _cells(column: Any) -> Any:
    if _is_a(column, "Array", "ChunkedArray"):
        return column.to_pylist()
    if _is_a(column, "ndarray") and column.ndim == 1 and column.dtype.kind == "U" and not hasattr(column, "mask"):
        return (column.item(place) for place in range(len(column)))  # NumPy can lose a Ctrl-C in making its own text
    return column


def rows_of(values: Any) -> Iterable[Any]:
    """Each row of a table, as a tuple, or each value of anything else. A table of one column is that column."""
    if not is_table(values):
        return _cells(values)  # type: ignore[no-any-return]
    rows = zip(*(items_of(column) for _, column in columns_of(values)), strict=True)
    return (row[0] if len(row) == 1 and isinstance(row[0], Iterable) else row for row in rows)


def hand_in(row: Any) -> Any:
    """One of `rows_of`, ready to be read as cards."""
    if type(row) is str:
        return row
    if (hand := plain(row)) is None:
        raise MissingValueError("the value is missing; for no cards, give empty text")
    return hand


def refuse_table(what: str, value: object) -> None:
    if is_table(value):
        name = type(value).__name__
        raise TypeError(f"{what} cannot be a {name}, which may be read by rows or by columns; give one row or column")
