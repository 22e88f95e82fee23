"""Data frames, their columns and their cells, as plain Python. Narwhals reads them, and is imported when one comes."""

import re
from collections import namedtuple
from collections.abc import Iterable, Mapping
from typing import Any

from _cardkit.errors import PositionError

_MOST_LABELS = 200  # a longer column is neither one hand nor one record
_INDEX_HEADING = r"|Unnamed: 0(?:\.[0-9]+)?|index|level_0"  # from `to_csv` and `reset_index`


def plain(value: Any) -> Any:
    """A scalar as Python's own, and any kind of missing value as None. All else is returned as it is."""
    if value is None or type(value) in (str, int, bool, list, tuple):
        return value
    if hasattr(value, "as_py"):  # Arrow's
        value = value.as_py()
    if getattr(value, "ndim", isinstance(value, Iterable) or hasattr(value, "__getitem__")) != 0:
        return value
    if names := getattr(getattr(value, "dtype", None), "names", None):  # one of NumPy's records keeps its labels
        return namedtuple("Record", names, rename=True)(*value.item())  # noqa: PYI024
    # NaN and NaT differ from themselves, and pandas' NA and NumPy's `masked` answer any comparison with themselves.
    differs = value != value
    if not isinstance(value, int) and (differs is value or differs) and getattr(value, "dtype", None) != "bool":
        return None
    return value.item() if hasattr(value, "item") else value


def is_missing(value: object) -> bool:
    return plain(value) is None


def not_given(what: str, value: object) -> Exception:
    """The error for a missing value where one is needed. None is a wrong type, and an empty cell is wrong data."""
    return TypeError(f"{what}, not None") if value is None else PositionError(f"{what}, not a missing value")


def through_narwhals(value: Any) -> Any:
    """A frame or a column as Narwhals wraps it, or None for anything else."""
    if not (hasattr(type(value), "to_numpy") or hasattr(type(value), "columns")):
        return None
    import narwhals.stable.v2 as nw

    # Narwhals takes these only as the columns and tables that they are parts of.
    if (arrow := nw.dependencies.get_pyarrow()) and isinstance(value, arrow.Array | arrow.RecordBatch):
        value = arrow.chunked_array([value]) if isinstance(value, arrow.Array) else arrow.Table.from_batches([value])
    elif (pd := nw.dependencies.get_pandas()) and isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
        value = pd.Series(value.to_numpy(object))
    found = nw.from_native(value, pass_through=True, allow_series=True)
    if isinstance(found, nw.LazyFrame):
        raise TypeError(
            f"this {type(value).__name__} is lazy, and has no rows yet; give the result of its collect() or compute()"
        )
    return found if isinstance(found, nw.DataFrame | nw.Series) else None


def columns_of(table: Any) -> dict[Any, Any] | None:
    """A table's columns by their headings, less an index that pandas saved beside them. None if it is no table."""
    if names := getattr(getattr(table, "dtype", None), "names", None):  # NumPy's records
        return {name: table[name] for name in _less_index(table, names)}
    if hasattr(frame := through_narwhals(table), "columns"):
        return {heading: frame.get_column(heading).to_native() for heading in _less_index(table, frame.columns)}
    return None


def numbers_of(table: Any, frame: Any) -> tuple[list[Any], Any] | None:
    """The same headings and one array, if a table's `frame` has only integers or only booleans, with none missing."""
    if not (headings := _less_index(table, frame.columns)):
        return None
    if len(headings) < len(frame.columns):
        frame = frame.drop(*set(frame.columns) - set(headings))
    # pandas gives objects for mixed columns, where the others would make numbers of booleans.
    kinds = [] if frame.implementation.is_pandas() else frame.schema.dtypes()
    if not (all(kind.is_integer() for kind in kinds) or all(str(kind) == "Boolean" for kind in kinds)):
        return None
    numbers = table.to_numpy() if frame.implementation.is_pandas() and frame.shape == table.shape else frame.to_numpy()
    return (headings, numbers) if numbers.dtype.kind in "biu" else None


def arrow_text(column: Any) -> tuple[Any, Any] | None:
    """The offsets and the bytes of a Narwhals series, if it holds its text in Arrow's way and has no null."""
    import numpy as np

    is_arrow = column.implementation.is_pyarrow() or getattr(column.to_native().dtype, "storage", "") == "pyarrow"
    if not is_arrow or str((cells := column.to_arrow()).type) not in ("string", "large_string") or cells.null_count:
        return None
    cells = cells.cast("large_string")
    _, offsets, letters = (part or b"" for part in cells.buffers())
    return np.frombuffer(offsets, np.int64)[cells.offset :][: len(cells) + 1], np.frombuffer(letters, np.uint8)


def _less_index(table: Any, names: Iterable[Any]) -> list[Any]:
    about = getattr(getattr(table, "schema", None), "pandas_metadata", None)
    saved = about["index_columns"] if isinstance(about, dict) else []
    headings = [one for one in names if not (one in saved or str(one).startswith("__index_level_"))] or [*names]
    if "Unnamed: 1" not in headings:  # or the file simply had no headings
        while len(headings) > 1 and re.fullmatch(_INDEX_HEADING, str(headings[0])):
            del headings[0]
    return headings


def is_table(value: object) -> bool:
    """Iterating over one gives its headings or its columns, never its rows."""
    return columns_of(value) is not None


def as_column(value: object) -> Any:
    """A Narwhals series, or None."""
    return None if hasattr(column := through_narwhals(value), "columns") else column


def items_of(values: Any) -> Any:
    """A column's values, with NaN for each that is missing. All else is returned as it is."""
    if (column := as_column(values)) is not None:
        cells = column.to_list()
        return cells if set(map(type, cells)) == {str} else list(map(as_cell, cells))
    if getattr(getattr(values, "dtype", None), "kind", "") == "U" and values.ndim == 1 and not hasattr(values, "mask"):
        return (values.item(place) for place in range(len(values)))  # NumPy can lose a Ctrl-C in making its own text
    return values


def as_cell(value: Any) -> Any:
    """One blank cell turns a column's integers into floats, which they stay when it is dropped."""
    if (cell := plain(value)) is None:
        return float("nan")
    return int(cell) if type(cell) is float and cell % 1 == 0 else cell


def labelled(row: Any) -> list[tuple[Any, Any]]:
    """The labels and values of a frame's row: a short pandas Series, or a named tuple. Anything else has none."""
    if isinstance(row, tuple):
        return list(zip(getattr(row, "_fields", ()), row, strict=False))
    return (
        list(row.items()) if getattr(row, "ndim", 0) == 1 and hasattr(row, "items") and len(row) <= _MOST_LABELS else []
    )


def rows_across(columns: Iterable[Iterable[Any]]) -> Iterable[Any]:
    """Each row of these columns' values, as a tuple. A table of one column is that column."""
    return (row[0] if len(row) == 1 and isinstance(row[0], Iterable) else row for row in zip(*columns, strict=True))


def rows_of(name: str, values: Any) -> Iterable[Any]:
    """Each row of a table, or each value of anything else."""
    if (columns := columns_of(values)) is not None:
        return rows_across(map(items_of, columns.values()))
    if isinstance(values, Mapping):
        raise TypeError(f"{name} cannot be a mapping, which may hold rows or columns; give a data frame or a list")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list with one for each row, not one {type(values).__name__}")
    return items_of(values)  # type: ignore[no-any-return]


def hand_in(row: Any) -> Any:
    """One of `rows_of`, ready to be read as cards."""
    if (hand := plain(row)) is None:
        raise PositionError("the value is missing; for no cards, give empty text")
    is_listed = isinstance(hand, list | tuple) or getattr(hand, "dtype", None) == "object"
    if is_listed and any(cell is None for cell in hand):
        raise PositionError("a card is missing")
    return hand


def refuse_table(what: str, value: object) -> None:
    if is_table(value):
        name = type(value).__name__
        raise TypeError(f"{what} cannot be a {name}, which may be read by rows or by columns; give one row or column")
