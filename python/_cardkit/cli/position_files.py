"""Files of positions, a row each: CSV with commas, semicolons or tabs, or JSON Lines."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import chain
from typing import Any

from _cardkit.storage.json_format import parse_json
from _cardkit.storage.text_files import MAX_LINE, FileError
from _cardkit.wording import quoted

MAX_TITLE_LINES = 100
MOST_NOTED = 200  # headings, since each line of JSON can bring new ones


@dataclass(frozen=True)
class Columns:
    """The columns that a command reads. Any others are ignored."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _known(self) -> dict[str, str]:
        known = {_bare(name): name for name in (*self.required, *self.optional)}
        return known | {_bare(alias): name for alias, name in self.aliases.items() if name in known.values()}

    def find(self, headings: Iterable[str]) -> list[str | None]:
        """The column that each heading means, whatever its case, spaces and punctuation."""
        return [self._known.get(_bare(heading)) for heading in headings]

    def likeness(self, heading: str) -> str | None:
        """The column that an unknown heading may be a slip for."""
        near = get_close_matches(_bare(heading)[:40], self._known, n=1, cutoff=0.8)
        return next(filter(None, self.find([*near, *re.split(r"[\W_]+", heading)])), None)

    def check(self, line: int, names: Sequence[str | None]) -> None:
        for name in self.required:
            if name not in names:
                raise FileError(f"line {line}: there is no {name!r} column")
        for found in filter(None, names):
            if names.count(found) > 1:
                raise FileError(f"line {line}: there are two {found!r} columns")


@dataclass(frozen=True)
class Row:
    """`cells` has every column: text, a JSON value, or None where it is empty or absent."""

    line: int
    cells: dict[str, Any]


class _IgnoredColumns:
    """Tells once of each ignored heading that looks like a column which the row lacks."""

    def __init__(self, columns: Columns, note: Callable[[str], None]) -> None:
        self._columns, self._note = columns, note
        self._seen: set[str] = set()

    def look_over(self, line: int, headings: Iterable[str], names: Sequence[str | None]) -> None:
        for heading, name in zip(headings, names, strict=True):
            if name is None and heading[:80] not in self._seen and len(self._seen) < MOST_NOTED:
                self._seen.add(heading[:80])
                if (meant := self._columns.likeness(heading)) and meant not in names:
                    self._note(f"line {line}: the column {quoted(heading)} is ignored; did you mean {meant!r}?")


def read_rows(lines: Iterable[str], columns: Columns, note: Callable[[str], None]) -> Iterator[Row]:
    """Stream the rows below the header. Only a title and empty rows are passed over."""
    lines, ignored = iter(lines), _IgnoredColumns(columns, note)
    nearest: tuple[int, list[str | None]] | None = None
    titles = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if not titles and line.lstrip().startswith("{"):
            return _json_rows(chain([line], lines), number, columns, ignored)
        if not titles and "".join(line.split())[:2] in ("[", "[{"):
            raise FileError(f"line {number}: this is a JSON array; write one object a line (JSON Lines)")
        delimiter, names = max(((mark, columns.find(_headings(line, mark))) for mark in ",;\t"), key=_known_count)
        if all(name in names for name in columns.required):
            columns.check(number, names)
            ignored.look_over(number, _headings(line, delimiter), names)
            return _table_rows(lines, number, delimiter, names, columns)
        if any(names):
            nearest = number, names
        if (titles := titles + 1) > MAX_TITLE_LINES:
            break
    if nearest:
        columns.check(*nearest)
    problem = "there is no header" if titles else "the file is empty"
    raise FileError(f"{problem}: it needs a line that names the columns {', '.join(columns.required)}")


def _bare(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _headings(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _known_count(reading: tuple[str, list[str | None]]) -> int:
    return sum(name is not None for name in reading[1])


def _row(line: int, names: Iterable[str | None], values: Iterable[Any], columns: Columns) -> Row:
    cells: dict[str, Any] = dict.fromkeys((*columns.required, *columns.optional))
    for name, value in zip(names, values, strict=False):
        if name is not None:
            cells[name] = (value.strip() or None) if isinstance(value, str) else value
    return Row(line, cells)


def _table_rows(
    lines: Iterator[str], header_line: int, delimiter: str, names: list[str | None], columns: Columns
) -> Iterator[Row]:
    line, length = header_line + 1, 0

    def measured(text: str) -> str:
        """Quotes let a row run over any number of lines."""
        nonlocal length
        if (length := length + len(text)) > MAX_LINE:
            raise FileError(f"line {line}: the row is longer than {MAX_LINE:,} characters; is a quote left open?")
        return text

    # Strict, or an unclosed quote would swallow the rows after it.
    reader = csv.reader(map(measured, lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for values in reader:
            if any(value.strip() for value in values[len(names) :]):
                raise FileError(
                    f"line {line}: the row has {len(values)} cells and the header {len(names)}; "
                    f"put quotes round a cell that holds {delimiter!r}"
                )
            if any(value.strip() for value in values):
                yield _row(line, names, values, columns)
            line, length = header_line + reader.line_num + 1, 0
    except csv.Error as error:
        raise FileError(f"line {line}: the quotes are wrong ({error})") from None


def _json_rows(lines: Iterator[str], first_line: int, columns: Columns, ignored: _IgnoredColumns) -> Iterator[Row]:
    for number, line in enumerate(lines, first_line):
        if not line.strip():
            continue
        try:
            fields = parse_json(line.strip())
        except ValueError as error:
            raise FileError(f"line {number}: {error}; each line must hold one whole object") from None
        if not isinstance(fields, dict):
            raise FileError(f"line {number}: expected a JSON object, not {quoted(fields)}")
        names = columns.find(fields)
        columns.check(number, names)
        ignored.look_over(number, fields, names)
        yield _row(number, names, fields.values(), columns)
