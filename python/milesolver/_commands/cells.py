"""Numbers, switches and cars, as people type them in an option or a spreadsheet cell."""

import re
from collections.abc import Mapping
from typing import Any

from _cardkit.errors import CardError, PositionError
from _cardkit.wording import quoted
from milesolver._core.cars import Car
from milesolver._notation import SAFETIES, card_name, folded, listed_cards, read_status

CAR_FIELDS = ("miles", "status", "limited", "safeties", "two_hundreds", "coups")
CARS = {"car": "", "opponent": "opponent_", "opponent2": "opponent2_"}  # each one's column, and its fields' prefix
CAR_COLUMNS = (*CARS, *(prefix + field for prefix in CARS.values() for field in CAR_FIELDS))

_NUMBER = re.compile(r"([0-9]{1,9}|[1-9][, '’][0-9]{3})(?:[.,]00?)?\s*(?:km|mi|miles?|bornes?)?")
_COUNTED = {
    "two_hundreds": re.compile(r"([0-9])\s*(?:[x×*]\s*200s?|two[\s_-]*hundreds?)"),
    "coups": re.compile(r"([0-9])?\s*coups?(?:[\s_-]*fourres?)?"),
}
_SWITCHES = dict.fromkeys(("true", "yes", "y", "on", "1", "x", "oui", "vrai"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", "non", "faux"), False
)


def number(name: str, cell: Any) -> Any:
    """An int, from text or from JSON's `300.0`. Any other value is left for the engine to judge."""
    if isinstance(cell, str):
        if not (digits := _NUMBER.fullmatch(folded(cell))):
            raise PositionError(f"{name} must be a whole number in plain digits, not {quoted(cell)}")
        return int(re.sub("[^0-9]", "", digits[1]))
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def switch(name: str, cell: Any) -> bool:
    if cell is None:
        return False
    if (word := folded(str(cell))) not in _SWITCHES:
        raise PositionError(f"{name} must be yes or no, not {quoted(cell)}")
    return _SWITCHES[word]


def cards(cell: Any) -> Any:
    """An empty cell is no cards, and a lone number is one mileage card."""
    if cell is None or (isinstance(cell, str) and folded(cell) == "none"):
        return ()
    return [cell] if isinstance(cell, int) else cell


def read_cars(cells: Mapping[str, Any], sides: int | None = None) -> list[Car]:
    """The cars of a row. With `sides`, any that the row leaves out are new cars."""
    found = [_read_car(name, prefix, cells) for name, prefix in CARS.items()]
    while len(found) > (sides or 0) and found[-1] is None:
        found.pop()
    return [Car() if car is None else car for car in found]


def _read_car(name: str, prefix: str, cells: Mapping[str, Any]) -> Car | None:
    fields = {field: cells[prefix + field] for field in CAR_FIELDS if cells.get(prefix + field) is not None}
    whole = cells.get(name)
    if whole is None and not fields:
        return None
    if whole is not None:
        described = whole if isinstance(whole, dict) else _describe(whole if isinstance(whole, list) else str(whole))
        for field, value in described.items():
            if field not in CAR_FIELDS:
                raise PositionError(f"a car has no {quoted(field)}: it has {', '.join(CAR_FIELDS)}")
            if field in fields:
                raise PositionError(f"{prefix}{field} is given twice: once alone, and once in {name}")
            fields[field] = value
    return Car(
        status=fields.get("status", "stopped"),
        limited=switch("limited", fields.get("limited")),
        safeties=cards(fields.get("safeties")),
        **{field: number(field, fields.get(field, 0)) for field in ("miles", "two_hundreds", "coups")},
    )


def _describe(text: str | list[Any]) -> dict[str, Any]:
    """The fields in text such as `350, rolling, limited, driving ace, 1x200, 1 coup`, in any order."""
    fields: dict[str, Any] = {}
    for part in listed_cards(re.sub(r"\b([1-3]),(?=[0-9]{3}\b)", r"\1", text) if isinstance(text, str) else text):
        field, value = _read_part(str(part))
        if field == "safeties":
            fields.setdefault(field, []).append(value)
        elif field in fields:
            raise PositionError(f"{quoted(text)} gives the car's {field} twice")
        else:
            fields[field] = value
    return fields


def _read_part(part: str) -> tuple[str, object]:
    word = folded(part)
    if _NUMBER.fullmatch(word):
        return "miles", word
    for field, pattern in _COUNTED.items():
        if count := pattern.fullmatch(word):
            return field, int(count[1] or 1)
    try:
        card = card_name(part)
    except CardError:
        card = None
    if card in SAFETIES:
        return "safeties", card
    if word == "limited" or card == "speed_limit":
        return "limited", True
    try:
        return "status", read_status(part)
    except PositionError:
        raise PositionError(
            f"{quoted(part)} is no part of a car: write it like '350, rolling, limited, driving ace, 1x200, 1 coup'"
        ) from None
