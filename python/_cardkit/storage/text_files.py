"""Text files: read as people save them, a line at a time, and written whole or not at all."""

import codecs
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")

MAX_LINE = 100_000  # characters
_PAUSES = (0.002, 0.005, *[0.01] * 100) if sys.platform == "win32" else ()  # seconds between tries

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class FileError(ValueError):
    """A file, or a line of one, that cannot be read."""


class _Cut(str):
    """The part of a line that comes before the rest of it."""

    __slots__ = ()


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._read = head, getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._head = self._head or self._read(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def read_lines(stream: BinaryIO, longest: int = MAX_LINE) -> Iterator[str]:
    """Each line with its ending."""
    return whole_lines(read_pieces(stream, longest), 1, longest)


def whole_lines(pieces: Iterable[str], first: int, longest: int = MAX_LINE) -> Iterator[str]:
    """What `read_pieces` gives from line `first` on, if no line had to be cut."""
    for number, piece in enumerate(pieces, first):
        if type(piece) is _Cut:
            raise FileError(f"line {number} is longer than {longest:,} characters")
        yield piece


def read_pieces(stream: BinaryIO, longest: int = MAX_LINE) -> Iterator[str]:
    """Each line, or a long one in pieces. What is not UTF-8, in a file not marked otherwise, is Windows-1252."""
    head = stream.read(4)
    if head.startswith(_WORKBOOKS):
        raise FileError("this is a workbook or an archive, not text; save it as CSV")
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(io.BufferedReader(_Rejoined(head, stream)), encoding, errors, newline="")
    number = 1
    while raw := text.readline(longest + 1):
        if "\0" in raw:
            raise FileError(f"line {number} holds a zero byte, so this is not a text file")
        # Files joined end to end have a mark at each join, and DOS ends a file with Ctrl-Z.
        piece = (raw if raw.isascii() else _mend(raw)).removeprefix("\ufeff").removesuffix("\x1a")
        yield _Cut(piece) if len(raw) > longest else piece
        number += len(raw) <= longest


def read_whole(stream: BinaryIO, most: int) -> str:
    """All of a file of at most so many characters, which may all be on one line."""
    lines, length = [], 0
    for line in read_lines(stream, most):
        lines.append(line)
        if (length := length + len(line)) > most:
            raise FileError(f"the file is longer than {most:,} characters")
    return "".join(lines)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"\0" in head[1::2] and b"\0" not in head[::2]:
        return "utf-16-le"
    if b"\0" in head[::2] and b"\0" not in head[1::2]:
        return "utf-16-be"
    return "utf-8"


def _mend(line: str) -> str:
    raw = line.encode("utf-8", "surrogateescape")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """After a kill, a power cut or a full disk, the file has either its old text or the new."""
    if os.path.exists(path) and not os.path.isfile(path):
        Path(path).write_text(text, "utf-8")  # a pipe or a device must not be replaced
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            stream.write(text.encode("utf-8"))
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        _patiently(lambda: os.replace(draft, target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def open_bytes(path: str | os.PathLike[str]) -> BinaryIO:
    """Open a file that another process may be saving."""
    return _patiently(lambda: open(os.fspath(path), "rb"))


def _patiently(act: Callable[[], T]) -> T:
    """Windows refuses to replace a file while it is being read, and the reverse. That soon passes, so try again."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return act()
        time.sleep(pause)
    return act()


def _sync_folder(folder: Path) -> None:
    """Windows cannot do this. The file is in place by now, so a failure must not look like a failed write."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
