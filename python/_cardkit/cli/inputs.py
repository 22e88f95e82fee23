"""How a command gets its position: typed, or from a file."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, BinaryIO, TypeVar

from _cardkit.cli.output import note, progress
from _cardkit.errors import PositionError, naming
from _cardkit.input.position_files import Columns, read_rows
from _cardkit.storage.json_format import MAX_JSON
from _cardkit.storage.text_files import open_bytes, read_pieces, read_whole

T = TypeVar("T")

LONG_FILE = 200_000  # bytes
ROWS_BETWEEN_REPORTS = 64


def answer_rows(path: str, columns: Columns, answer: Callable[[dict[str, Any]], T], show: Callable[[T], None]) -> None:
    """Answer and show each row of a file as it is read. The first bad row ends the run, and is named."""
    size = os.path.getsize(path) if path != "-" else 0
    with _opened(path) as stream, progress("Reading", size) if size >= LONG_FILE else nullcontext() as report:
        for row, (place, cells) in enumerate(read_rows(read_pieces(stream), columns, note)):
            try:
                result = answer(cells)
            except (ValueError, TypeError) as error:
                raise PositionError(f"{place}: {error}") from None
            show(result)
            if report and not row % ROWS_BETWEEN_REPORTS:
                report(stream.tell())


def read_file(path: str, parse: Callable[[str], T]) -> T:
    """A small file, such as a saved state or a record; `-` is standard input."""
    with _opened(path) as stream:
        return parse(read_whole(stream, MAX_JSON))


def refuse_beside(option: str, others: Mapping[str, object], argument: str | None = "hand") -> None:
    """Refuse the options, and the one argument, that `option` would leave ignored."""
    for name, value in others.items():
        if value not in (None, ()):
            typed = f"the {name}" if name == argument else f"--{name.replace('_', '-')}"
            raise ValueError(f"give either {option} or {typed}, not both")


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    name, source = ("stdin", nullcontext(sys.stdin.buffer)) if path == "-" else (path, open_bytes(path))
    with source as stream, naming(name):
        yield stream
