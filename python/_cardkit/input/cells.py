"""Numbers and switches, as people type them in an option or a spreadsheet cell."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.input.literals import NO_WORDS, YES_WORDS
from _cardkit.wording import folded, quoted

# A point or a comma may part the thousands or begin the decimals. Before three digits, a point could be either.
NUMBER = re.compile(
    r"\+?(?:(?P<grouped>[1-9][0-9]{0,2}(?:[, '’_][0-9]{3}|\.[0-9]{3}(?=,)))(?:[.,]0+)?"
    r"|(?P<plain>[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:e[+-]?[0-9]{1,2})?))"
    r"\s*(?:kms?|kilomet(?:er|re)s?|mi|miles?|bornes?)?"
)
_SWITCHES = dict.fromkeys(YES_WORDS, True) | dict.fromkeys(NO_WORDS, False)


def number(name: str, cell: Any) -> Any:
    """An int, from text such as `1,000` or `3.00E+02`, or JSON's `300.0`. Any other value is left for the engine."""
    if not isinstance(cell, str):
        return whole_if_it_can(cell)
    found = NUMBER.fullmatch(folded(cell))
    if found and found["grouped"]:
        return int(re.sub("[^0-9]", "", found["grouped"]))
    if found and re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", digits := found["plain"]):
        readings = f"{digits.replace('.', '')} or {float(digits):g}"
        raise PositionError(f"{name} is {quoted(cell)}, which may mean {readings}; write it in plain digits")
    if not found or (value := Decimal(found["plain"].replace(",", "."))) != int(value):
        raise PositionError(f"{name} must be a whole number{', 0 or more' * cell.startswith('-')}, not {quoted(cell)}")
    return int(value)


def switch(name: str, cell: Any) -> bool:
    if cell is None:
        return False
    if (word := folded(str(cell)).rstrip("\ufe0f")) in _SWITCHES:
        return _SWITCHES[word]
    with suppress(PositionError):
        if (value := number(name, word)) in (0, 1):
            return bool(value)
    raise PositionError(f"{name} must be yes or no, not {quoted(cell)}")


def whole_if_it_can(cell: Any) -> Any:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
