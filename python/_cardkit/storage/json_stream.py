"""The objects of a JSON array, or of a run of them, one at a time: the file may be of any size, on one line or many."""

import re
from collections.abc import Iterable, Iterator

from _cardkit.storage.text_files import MAX_LINE, FileError
from _cardkit.wording import quoted

_MARK = re.compile(r'\\.?|["{}]')
_SPACE = re.compile(r"\s+")


def objects_in(pieces: Iterable[str], line: int) -> Iterator[tuple[int, str]]:
    """The text of each outermost object, with the line that it starts on. `line` is that of the first piece."""
    depth, in_text, escaped = 0, False, False
    held, began = "", line  # the object so far or, between objects, what parts them
    in_array: bool | None = None
    for piece in pieces:
        start, resume, escaped = 0, int(escaped), False
        for mark in _MARK.finditer(piece, resume):
            if mark[0] == "{" and not depth:
                gap = _SPACE.sub("", held + piece[start : mark.start()])
                _expect(line, gap, ("", "[") if in_array is None else (",",) if in_array else ("",))
                in_array = in_array or gap == "["
                held, began, start, depth = "", line, mark.start(), 1
            elif mark[0] == '"' and depth:
                in_text = not in_text
            elif mark[0] == "\\":
                escaped = in_text
            elif mark[0] in "{}" and depth and not in_text and not (depth := depth + (1 if mark[0] == "{" else -1)):
                yield began, held + piece[start : mark.end()]
                held, start = "", mark.end()
        held += piece[start:] if depth else _SPACE.sub("", piece[start:])
        if not depth and len(held) > 2:
            _expect(line, held, ())
        if len(held) > MAX_LINE:
            raise FileError(f"line {began}: the object is longer than {MAX_LINE:,} characters; is it left open?")
        line += piece.endswith(("\n", "\r"))
    if depth:
        raise FileError(f"line {began}: the object is never closed; is the file cut short?")
    if in_array is not False and held in ("", ",", "["):
        raise FileError("the JSON array is never closed; is the file cut short?")
    _expect(line, held, ("[]",) if in_array is None else ("]",) if in_array else ("",))


def _expect(line: int, gap: str, allowed: tuple[str, ...]) -> None:
    if gap not in allowed:
        found = quoted(gap) if gap else "two with no comma between them"
        raise FileError(f"line {line}: expected JSON objects, in one array or one after another; found {found}")
