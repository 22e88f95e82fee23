"""Files of positions, a row each: CSV with commas, semicolons or tabs, JSON Lines, or a JSON array."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from _cardkit.input.columns import Columns, IgnoredColumns
from _cardkit.input.frames import is_missing
from _cardkit.input.json_stream import objects_in
from _cardkit.storage.json_format import parse_json
from _cardkit.storage.text_files import MAX_LINE, FileError, whole_lines
from _cardkit.wording import quoted

MAX_TITLE_LINES = 100

_EMPTY = ("nan", "<na>", "na", "n/a", "null")  # as pandas, R and databases write an empty cell
_SPREAD_JSON = re.compile(r"\s*+(?:\[\s*+(?:\{|\]?\s*+\Z)|\{\s*+\Z)")  # not one object a line


@dataclass(frozen=True)
class Row:
    """`cells` has each column that the file has: text, a JSON value, or None where it is empty."""

    line: int
    cells: dict[str, Any]
    place: int = 0  # in an array, counting from 1: it may have all its rows on one line

    def __str__(self) -> str:
        return f"line {self.line}, object {self.place}" if self.place else f"line {self.line}"


def read_rows(pieces: Iterable[str], columns: Columns, note: Callable[[str], None]) -> Iterator[Row]:
    """Stream the rows of what `read_pieces` gives. Only a title and empty rows are passed over."""
    pieces, ignored = iter(pieces), IgnoredColumns(columns, note)
    nearest, titles = None, 0
    for number, piece in enumerate(pieces, 1):
        if not piece.strip():
            continue
        rest = chain([piece], pieces)
        if _SPREAD_JSON.match(piece):
            rows = _json_rows(objects_in(rest, number), "", columns, ignored)
            return (Row(row.line, row.cells, place) for place, row in enumerate(rows, 1))
        lines = whole_lines(rest, number)
        if re.match(r'\s*+\{\s*+"' if titles else r"\s*+\{", piece):
            return _json_rows(enumerate(lines, number), "; each line must hold one whole object", columns, ignored)
        line = next(lines)
        header = max((_Header.parted_by(mark, number, line, columns) for mark in ",;\t"), key=_Header.known)
        if all(name in header.names for name in columns.required):
            columns.check(number, header.headings, header.names)
            return _table_rows(lines, header, columns, ignored)
        nearest = header if header.known() else nearest
        if (titles := titles + 1) > MAX_TITLE_LINES:
            break
    if nearest:
        columns.check(nearest.line, nearest.headings, nearest.names)
    problem = "there is no header" if titles else "the file is empty"
    raise FileError(f"{problem}: it needs a line that names the columns {', '.join(columns.required)}")


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    headings: Sequence[str]
    names: Sequence[str | None]

    @staticmethod
    def parted_by(delimiter: str, line: int, text: str, columns: Columns) -> "_Header":
        headings = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        return _Header(line, delimiter, headings, columns.find(headings))

    def known(self) -> int:
        return sum(name is not None for name in self.names)


def _row(line: int, names: Sequence[str | None], values: Iterable[Any], columns: Columns) -> Row:
    cells: dict[str, Any] = dict.fromkeys(filter(None, names))
    for name, value in zip(names, values, strict=False):
        if name is not None:
            cell = (value.strip() or None) if isinstance(value, str) else value
            is_empty = cell.lower() in _EMPTY if isinstance(cell, str) else is_missing(cell)
            cells[name] = None if is_empty and name not in columns.never_missing else cell
    return Row(line, cells)


def _table_rows(lines: Iterator[str], header: _Header, columns: Columns, ignored: IgnoredColumns) -> Iterator[Row]:
    line, length, names = header.line + 1, 0, header.names
    # Spreadsheets pad a header with empty cells, which are no columns until something stands under them.
    width = max(place for place, heading in enumerate(header.headings, 1) if heading.strip())
    ignored.look_over(header.line, header.headings[:width], names[:width])

    def measured(text: str) -> str:
        """Count a line towards the row's limit, since quotes let a row run over any number of lines."""
        nonlocal length
        if (length := length + len(text)) > MAX_LINE:
            raise FileError(f"line {line}: the row is longer than {MAX_LINE:,} characters; is a quote left open?")
        return text

    # Strict, or an unclosed quote would swallow the rows after it.
    reader = csv.reader(map(measured, lines), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        for values in reader:
            if any(value.strip() for value in values[len(names) :]):
                raise FileError(
                    f"line {line}: the row has {len(values)} cells and the header {len(names)}; "
                    f"put quotes round a cell that holds {header.delimiter!r}"
                )
            if any(value.strip() for value in values[width:]):
                ignored.look_over(line, header.headings, names)
            if any(value.strip() for value in values):
                yield _row(line, names, values, columns)
            line, length = header.line + reader.line_num + 1, 0
    except csv.Error as error:
        raise FileError(f"line {line}: the quotes are wrong ({error})") from None


def _json_rows(texts: Iterable[tuple[int, str]], hint: str, columns: Columns, ignored: IgnoredColumns) -> Iterator[Row]:
    headings: list[str] | None = None
    for number, text in texts:
        if not text.strip():
            continue
        try:
            fields = parse_json(text.strip())
        except ValueError as error:
            raise FileError(f"line {number}: {error}{hint}") from None
        if not isinstance(fields, dict):
            raise FileError(f"line {number}: expected a JSON object, not {quoted(fields)}")
        if list(fields) != headings:
            names = columns.find(headings := list(fields))
            columns.check(number, headings, names)
            ignored.look_over(number, headings, names)
        yield _row(number, names, fields.values(), columns)
