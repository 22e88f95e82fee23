"""Files of positions, a row each: CSV with commas, semicolons or tabs, JSON Lines, or a JSON array."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

from _cardkit.errors import PositionError, naming
from _cardkit.input.frames import is_missing
from _cardkit.input.headings import Headings
from _cardkit.input.json_stream import objects_in
from _cardkit.storage.json_format import parse_json
from _cardkit.storage.text_files import MAX_LINE, whole_lines
from _cardkit.wording import quoted

MAX_TITLE_LINES = 100
MOST_NOTED = 30  # headings, since each object of JSON can bring new ones

Row = tuple[str, dict[str, Any]]  # where it is, and each column that it has: text, a JSON value, or None if empty

_EMPTY = {"nan", "<na>", "na", "n/a", "null"}  # as pandas, R and databases write an empty cell
_SPREAD_JSON = re.compile(r"\s*+(?:\[\s*+(?:\{|\]?\s*+\Z)|\{\s*+\Z)")  # not one object a line


@dataclass(frozen=True)
class Columns:
    """The columns that a command reads. In a `never_missing` one, NaN or `n/a` is unknown, and no empty cell."""

    headings: Headings
    required: Sequence[str]
    optional: Sequence[str]
    never_missing: Sequence[str] = ()
    _noted: set[str] = field(default_factory=set)

    def find(self, headings: Sequence[str]) -> list[str | None]:
        """The column under each heading. A line of loose spellings alone is a title, and names none."""
        wanted = (*self.required, *self.optional) if any(map(self.headings.meaning, headings)) else ()
        return [name if name in wanted else None for name in self.headings.find(headings)]

    def checked(self, place: str, headings: Sequence[str], note: Callable[[str], None]) -> list[str | None]:
        """`find`, with a `note` where an ignored column may have been meant for one that the file lacks."""
        names = self.find(headings)
        ignored = [heading[:80] for heading, name in zip(headings, names, strict=True) if not name][:MOST_NOTED]
        lacking = [name for name in (*self.required, *self.optional) if name not in names]
        meant = next(filter(None, (self.headings.likeness(heading, lacking) for heading in ignored)), None)
        read = ", ".join(repr(name) for name in names if name)
        listed = ", ".join(quoted(one) if one.strip() else "a column with no heading" for one in dict.fromkeys(ignored))
        hint = f"; did you mean {meant!r}?" if meant else ""
        with naming(place):
            if lacking and lacking[0] in self.required:
                raise PositionError(f"there is no {lacking[0]!r} column{hint}")
            self.headings.check(headings, names)
        if lacking and not self._noted.issuperset(ignored) and len(self._noted) < MOST_NOTED:
            self._noted.update(ignored)
            note(f"{place}: read {read}; ignored {listed}{hint}")
        return names

    def cells(self, names: Iterable[str | None], values: Iterable[Any]) -> dict[str, Any]:
        found = {}
        for name, cell in zip_longest(names, values):
            if name is None:
                continue
            if isinstance(cell, str):
                cell = cell.strip() or None
            is_empty = cell.lower() in _EMPTY if isinstance(cell, str) else is_missing(cell)
            found[name] = None if is_empty and name not in self.never_missing else cell
        return found


def read_rows(pieces: Iterable[str], columns: Columns, note: Callable[[str], None]) -> Iterator[Row]:
    """Stream the rows of what `read_pieces` gives. Only a title and empty rows are passed over."""
    pieces, nearest, titles = iter(pieces), None, 0
    for number, piece in enumerate(pieces, 1):
        if not piece.strip():
            continue
        rest = chain([piece], pieces)
        if _SPREAD_JSON.match(piece):
            return _json_rows(objects_in(rest, number), columns, note)
        lines = whole_lines(rest, number)
        if re.match(r'\s*+\{\s*+"' if titles else r"\s*+\{", piece):
            return _json_rows(((f"line {at}", text) for at, text in enumerate(lines, number)), columns, note)
        line = next(lines)
        headers = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in ",;\t"}
        mark = max(headers, key=lambda mark: len(set(columns.find(headers[mark])) - {None}))
        if set(columns.required) <= set(names := columns.find(headers[mark])):
            return _table_rows(lines, number, mark, headers[mark], columns, note)
        nearest = (f"line {number}", headers[mark]) if any(names) else nearest
        if (titles := titles + 1) > MAX_TITLE_LINES:
            break
    if nearest:
        columns.checked(*nearest, note)
    problem = "there is no header" if titles else "the file is empty"
    raise PositionError(f"{problem}: it needs a line that names the columns {', '.join(columns.required)}")


def _table_rows(
    lines: Iterator[str], top: int, mark: str, headings: list[str], columns: Columns, note: Callable[[str], None]
) -> Iterator[Row]:
    # Spreadsheets pad a header with empty cells, which are no columns until something stands under them.
    width = max(place for place, heading in enumerate(headings, 1) if heading.strip())
    line, length, names = top + 1, 0, columns.checked(f"line {top}", headings[:width], note)

    def measured(text: str) -> str:
        """Count a line towards the row's limit, since quotes let a row run over any number of lines."""
        nonlocal length
        if (length := length + len(text)) > MAX_LINE:
            raise PositionError(f"line {line}: the row is longer than {MAX_LINE:,} characters; is a quote left open?")
        return text

    # Strict, or an unclosed quote would swallow the rows after it.
    reader = csv.reader(map(measured, lines), delimiter=mark, skipinitialspace=True, strict=True)
    try:
        for values in reader:
            if len(values) > len(headings) and "".join(values[len(headings) :]).strip():
                cause = f"the row has {len(values)} cells and the header {len(headings)}"
                raise PositionError(f"line {line}: {cause}; put quotes round a cell that holds {mark!r}")
            if len(names) < len(headings) and "".join(values[width:]).strip():
                names = columns.checked(f"line {line}", headings, note)
            if "".join(values).strip():
                yield f"line {line}", columns.cells(names, values)
            line, length = top + reader.line_num + 1, 0
    except csv.Error as error:
        raise PositionError(f"line {line}: the quotes are wrong ({error})") from None


def _json_rows(texts: Iterable[tuple[str, str]], columns: Columns, note: Callable[[str], None]) -> Iterator[Row]:
    headings: list[str] | None = None
    for place, text in texts:
        if not text.strip():
            continue
        with naming(place):
            if not isinstance(fields := parse_json(text.strip()), dict):
                raise PositionError(f"expected a JSON object, not {quoted(fields)}")
        if list(fields) != headings:
            names = columns.checked(place, headings := list(fields), note)
        yield place, columns.cells(names, fields.values())
