"""The objects of a JSON array, or of a run of them, one at a time: the file may be of any size, on one line or many."""

import json
from collections.abc import Iterable, Iterator
from itertools import count

from _cardkit.errors import PositionError
from _cardkit.storage.text_files import MAX_LINE
from _cardkit.wording import quoted


def objects_in(pieces: Iterable[str], line: int) -> Iterator[tuple[str, str]]:
    """Where each outermost value is, and its text. `line` is that of the first piece."""
    pieces, text, place, decoder = iter(pieces), "", 0, json.JSONDecoder()

    def skip(length: int) -> str:
        """Go on by so much, and past any space, with `MAX_LINE` characters in hand. Returns the next, if any."""
        nonlocal text, place, line
        while True:
            line, place = line + text.count("\n", place, place + length), place + length
            if len(text) - place < MAX_LINE and (more := _gathered(pieces)):
                text, place = text[place:] + more, 0
            if not (length := len(ahead := text[place : place + 100]) - len(ahead.lstrip())):
                return ahead[:1]

    in_array = skip(0) == "["
    mark = skip(in_array)
    for number in count(1):
        if not mark or (in_array and mark == "]"):
            break
        try:
            end = decoder.raw_decode(text, place)[1]
        except (ValueError, RecursionError) as error:
            cause = f"or is cut short, or is longer than {MAX_LINE:,} characters ({getattr(error, 'msg', error)})"
            raise PositionError(f"line {line}: the object is not valid JSON, {cause}") from None
        yield f"line {line}, object {number}", text[place:end]
        if (mark := skip(end - place)) == "," and in_array:
            mark = skip(1)
        elif in_array and mark not in ("]", ""):
            raise PositionError(f"line {line}: there is no comma before {quoted(mark)}")
    if in_array and not mark:
        raise PositionError("the JSON array is never closed; is the file cut short?")
    if in_array and (mark := skip(1)):
        raise PositionError(f"line {line}: {quoted(mark)} comes after the end of the JSON array")


def _gathered(pieces: Iterator[str]) -> str:
    text = ""
    while len(text) < MAX_LINE and (piece := next(pieces, None)) is not None:
        text += piece
    return text
