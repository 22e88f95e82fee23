"""How a command gets its position: typed, or from a file."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, BinaryIO, TypeVar

from _cardkit.cli.output import note, progress
from _cardkit.input.columns import Columns
from _cardkit.input.position_files import read_rows
from _cardkit.storage.json_format import MAX_JSON
from _cardkit.storage.text_files import FileError, open_bytes, read_pieces, read_whole

T = TypeVar("T")

LONG_FILE = 200_000  # bytes


def answer_rows(path: str, columns: Columns, answer: Callable[[dict[str, Any]], T], show: Callable[[T], None]) -> None:
    """Answer and show each row of a file as it is read. The first bad row ends the run, and is named."""
    with _opened(path) as stream:
        size = os.path.getsize(path) if path != "-" else 0
        with progress("Reading", size) if size >= LONG_FILE else nullcontext() as report:
            for row in read_rows(read_pieces(stream), columns, note):
                try:
                    result = answer(row.cells)
                except (ValueError, TypeError) as error:
                    raise FileError(f"{row}: {error}") from None
                show(result)
                if report:
                    report(stream.tell())


def read_file(path: str, parse: Callable[[str], T]) -> T:
    """A small file, such as a saved state or a record; `-` is standard input."""
    with _opened(path) as stream:
        text = read_whole(stream, MAX_JSON)
        try:
            return parse(text)
        except ValueError as error:
            raise FileError(str(error)) from None


def refuse_beside(option: str, others: Mapping[str, object], argument: str | None = "hand") -> None:
    """Refuse the options, and the one argument, that `option` would leave ignored."""
    for name, value in others.items():
        if value not in (None, ()):
            typed = f"the {name}" if name == argument else f"--{name.replace('_', '-')}"
            raise ValueError(f"give either {option} or {typed}, not both")


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    source: AbstractContextManager[BinaryIO] = nullcontext(sys.stdin.buffer) if path == "-" else open_bytes(path)
    try:
        with source as stream:
            yield stream
    except FileError as error:
        raise FileError(f"{'stdin' if path == '-' else path}: {error}") from None
