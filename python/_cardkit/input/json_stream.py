"""The objects of a JSON array, or of a run of them, one at a time: the file may be of any size, on one line or many."""

import json
import re
from collections.abc import Iterable, Iterator

from _cardkit.storage.text_files import MAX_LINE, FileError
from _cardkit.wording import quoted

_SPACE = re.compile(r"\s*+")


class _Window:
    """A place in a long text. It holds at least `MAX_LINE` characters after that place, or all that are left."""

    def __init__(self, pieces: Iterable[str], line: int) -> None:
        self._pieces, self.text, self.place, self.line = iter(pieces), "", 0, line

    def move_to(self, place: int) -> str:
        """Go there, and on past any space. Returns the next character, if there is one."""
        while True:
            place = _SPACE.match(self.text, place).end()  # type: ignore[union-attr]
            self.line += self.text.count("\n", self.place, place)
            self.place = place
            if len(self.text) - place >= MAX_LINE or not self._read_on():
                return self.text[place : place + 1]
            place = 0

    def _read_on(self) -> bool:
        more, length = [], 0
        while length < MAX_LINE and (piece := next(self._pieces, None)) is not None:
            more.append(piece)
            length += len(piece)
        if more:
            self.text, self.place = "".join([self.text[self.place :], *more]), 0
        return bool(more)


def objects_in(pieces: Iterable[str], line: int) -> Iterator[tuple[int, str]]:
    """The text of each outermost value, with the line that it starts on. `line` is that of the first piece."""
    window, decoder = _Window(pieces, line), json.JSONDecoder()
    mark = window.move_to(0)
    if in_array := mark == "[":
        mark = window.move_to(window.place + 1)
    while mark and not (in_array and mark == "]"):
        try:
            end = decoder.raw_decode(window.text, window.place)[1]
        except (ValueError, RecursionError) as error:
            cause = f"or is cut short, or is longer than {MAX_LINE:,} characters ({getattr(error, 'msg', error)})"
            raise FileError(f"line {window.line}: the object is not valid JSON, {cause}") from None
        yield window.line, window.text[window.place : end]
        if (mark := window.move_to(end)) == "," and in_array:
            mark = window.move_to(window.place + 1)
        elif in_array and mark not in ("]", ""):
            raise FileError(f"line {window.line}: there is no comma before {quoted(mark)}")
    if in_array and not mark:
        raise FileError("the JSON array is never closed; is the file cut short?")
    if in_array and (mark := window.move_to(window.place + 1)):
        raise FileError(f"line {window.line}: {quoted(mark)} comes after the end of the JSON array")
