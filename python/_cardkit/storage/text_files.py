"""Text files: read as people save them, a line at a time, and written whole or not at all."""

import codecs
import io
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeVar

from _cardkit.errors import PositionError

T = TypeVar("T")

MAX_LINE = 100_000  # characters
_PAUSES = (0.002, 0.005, *[0.01] * 100) if sys.platform == "win32" else ()  # seconds between tries

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 1 << 16  # bytes
_ASCII = re.compile(rb"[\x01-\x7f]*+")


def read_pieces(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it has come, ended by `\\n`. One longer than `MAX_LINE` may come in pieces, each so long."""
    newlines, rest, number = io.IncrementalNewlineDecoder(None, translate=True), "", 1
    try:
        for text in _decoded(stream):
            *lines, rest = (rest + newlines.decode(text)).split("\n")
            yield from [line.removeprefix("\ufeff") + "\n" for line in lines]  # joined files have a mark at each join
            number += len(lines)
            if len(rest) > MAX_LINE:
                yield rest
                rest = ""
    except UnicodeDecodeError as error:
        raise PositionError(
            f"after line {number}, some bytes are not {error.encoding} text; save it as UTF-8"
        ) from None
    if rest := (rest + newlines.decode("", final=True)).removeprefix("\ufeff").removesuffix("\x1a"):
        yield rest  # less the Ctrl-Z with which DOS ends a file


def _decoded(stream: BinaryIO) -> Iterator[str]:
    """The text, a block at a time. An ASCII start says nothing of the rest, so chardet is asked of what follows it."""
    blocks = iter(partial(getattr(stream, "read1", stream.read), _BLOCK), b"")
    for block in blocks:
        if _ASCII.fullmatch(block):
            yield block.decode()
            continue
        import chardet  # here, since it is slow to import

        block += b"" if block.endswith(b"\n") else stream.readline(_BLOCK)  # so that no letter is cut in two
        encoding = chardet.detect(block.removesuffix(b"\x1a"), include_encodings=_ENCODINGS)["encoding"]
        if encoding is None:
            raise PositionError("this is not text; if it is a workbook, save it as CSV")
        yield from codecs.iterdecode(chain([block], blocks), encoding)
        return


def whole_lines(pieces: Iterable[str], first: int = 1) -> Iterator[str]:
    """What `read_pieces` gives from line `first` on, if no line is too long."""
    for number, piece in enumerate(pieces, first):
        if len(piece) > MAX_LINE:
            raise PositionError(f"line {number} is longer than {MAX_LINE:,} characters")
        yield piece


def read_whole(stream: BinaryIO, most: int) -> str:
    """All of a file of at most so many characters, which may all be on one line."""
    pieces, length = [], 0
    for piece in read_pieces(stream):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            raise PositionError(f"the file is longer than {most:,} characters")
    return "".join(pieces)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replaces a file. After a kill, a power cut or a full disk, the file has either its old text or the new."""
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


@contextmanager
def claimed(path: str) -> Iterator[None]:
    """Holds a file against other processes, by a lock on a hidden one beside it. The system frees it at a kill."""
    from filelock import FileLock, Timeout  # here, since it is slow to import

    target = Path(os.path.realpath(path))
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):  # nothing is kept there
        yield
        return
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise PositionError(f"{path} is in use by another table; quit that one, or name another file") from None
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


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
