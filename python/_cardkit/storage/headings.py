"""How a record and a table's file begin: a title with the version, and then `key: value` lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from _cardkit.errors import NewerFormatError, PositionError, naming
from _cardkit.game import AnyGame
from _cardkit.options import RulesT, options_text, read_options, split_options
from _cardkit.storage.json_format import MAX_JSON
from _cardkit.wording import quoted

T = TypeVar("T")
Line = tuple[int, str]

_TITLE = re.compile(r"(\w+)\s+(\w+)\s+([0-9]{1,9})")


class Heading:
    """The `key: value` lines of a file. Each is taken once, so that any left over can be refused."""

    def __init__(self, lines: Iterable[Line], noun: str = "record", last: str = "moves") -> None:
        self._noun = noun
        self._lines: dict[str, Line] = {}
        for number, line in lines:
            key, colon, value = line.partition(":")
            key = " ".join(key.lower().split())
            if not colon:
                raise PositionError(f"line {number}: expected 'key: value' or '{last}:', not {quoted(line)}")
            if key in self._lines:
                raise PositionError(f"line {number}: {quoted(key)} appears twice")
            self._lines[key] = number, value.strip()

    def take(self, key: str, read: Callable[[str], T], default: str | None = None) -> T:
        """What `read` makes of a line's value. A refusal names the line."""
        if key in self._lines:
            number, text = self._lines.pop(key)
            with naming(f"line {number}"):
                return read(text)
        if default is None:
            raise PositionError(f"the {self._noun} has no '{key}:' line")
        return read(default)

    def take_number(self, key: str) -> int:
        def read(text: str) -> int:
            if not re.fullmatch("[0-9]{1,20}", text):
                raise PositionError(f"{key} must be a whole number, not {quoted(text)}")
            return int(text)

        return self.take(key, read)

    def refuse_rest(self) -> None:
        for key, (number, _) in self._lines.items():
            raise PositionError(f"line {number}: {quoted(key)} does not belong in this {self._noun}")


def lines_of(text: str, noun: str) -> Iterator[Line]:
    """The text's lines with their numbers, leaving out blank lines and comments."""
    if not isinstance(text, str):
        raise TypeError(f"a {noun}'s text must be a str, not {type(text).__name__}")
    if len(text) > MAX_JSON:
        raise PositionError(f"the {noun} is {len(text):,} characters long; the limit is {MAX_JSON:,}")
    return ((number, line) for number, line in enumerate(_split(text), 1) if line and not line.startswith("#"))


def comments_of(text: str) -> Iterator[Line]:
    """Each `#` and the rest of its line, with how many of `lines_of` have begun before it."""
    count = 0
    for line in _split(text):
        content, mark, comment = line.partition("#")
        count += bool(content)
        if mark:
            yield count, mark + comment


def _split(text: str) -> Iterator[str]:
    return map(str.strip, re.split("\r\n|[\r\n]", text.removeprefix("\ufeff")))


def lines_before(lines: Iterator[Line], last: str, noun: str) -> Iterator[Line]:
    for number, line in lines:
        if re.fullmatch(rf"{last}\s*:", line, re.IGNORECASE):
            return
        yield number, line
    raise PositionError(f"the {noun} has no '{last}:' line")


def first_lines(game: AnyGame, noun: str, rules: Any, series: object, deals: int = 1) -> list[str]:
    """The title, the rules, and any series. Only what needs version 2 has it, so that any release reads the rest."""
    lines = {"rules": options_text(rules._stored()), **(game.series_lines(series) if series else {})}
    return [
        f"{game.package} {noun} {2 if series or deals > 1 else 1}",
        *(f"{key}: {value}" for key, value in lines.items()),
    ]


def check_title(lines: Iterator[Line], game: AnyGame, noun: str) -> None:
    """Reads the first line."""
    line, package, version = next(lines, (1, ""))[1], game.package, 2 if "series" in game.later_fields else 1
    title = _TITLE.fullmatch(line.lower())
    if not title or (title[1], title[2]) != (package, noun) or not int(title[3]):
        hint = f"; `{title[1]} table` resumes it, and `review` judges it" if title and title[2] == "table" else ""
        raise PositionError(f"a {noun} starts with '{package} {noun} 1', not {quoted(line)}{hint}")
    if int(title[3]) > version:
        raise NewerFormatError(f"the {noun} has version {title[3]}; this release reads up to {version}")


def read_rules(kind: type[RulesT], text: str) -> RulesT:
    return kind._from_stored(read_options(kind, split_options(text)))
