"""Cards and cars, as people type them in an option or a spreadsheet cell."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from _cardkit.errors import CardError, PositionError
from _cardkit.input.cells import NUMBER, number, switch, whole_if_it_can
from _cardkit.input.frames import plain
from _cardkit.input.literals import printed_value
from _cardkit.wording import folded, quoted
from milesolver._core.cars import Car
from milesolver._text.headings import CAR_FIELDS, CARS
from milesolver._text.notation import SAFETIES, card_name, listed_cards, read_status

_COUNTED = {
    "two_hundreds": re.compile(r"([0-9])\s*(?:[x×*]\s*200s?|two[\s_-]*hundreds?)"),
    "coups": re.compile(r"([0-9])?\s*coups?(?:[\s_-]*fourres?)?"),
}


def cards(cell: Any) -> Any:
    """An empty cell is no cards, and a lone number is one mileage card."""
    if cell is None or (isinstance(cell, str) and folded(cell) == "none"):
        return ()
    if isinstance(cell, int | float):
        cell = [cell]
    return list(map(whole_if_it_can, cell)) if isinstance(cell, list) else cell


def read_cars(cells: Mapping[str, Any], sides: int) -> list[Car]:
    """The cars of a position. Any that the row leaves out have not started."""
    return [Car() if fields is None else _car(fields) for fields in _cars_given(cells, sides)]


def scored_cars(cells: Mapping[str, Any]) -> list[Car]:
    """The cars of a score sheet. None is made up, nor are miles left blank taken for 0, since that earns a shutout."""
    found = _cars_given(cells, 1)
    if None in found[2:]:
        raise PositionError("there is an 'opponent3' and no 'opponent2': give each car's miles, even if they are 0")
    if found[1:2] == [None]:
        raise PositionError(
            "there is an 'opponent2' and no 'opponent', which may mean two cars or three: "
            "for two, call it 'opponent'; for three, give the other's miles, even if they are 0"
        )
    for name, fields in zip(CARS, found, strict=False):
        if not fields or fields.get("miles") is None:
            raise PositionError(f"the {name} is missing, or its miles are; give them, even if they are 0")
    return [_car(fields) for fields in found if fields]


def _cars_given(cells: Mapping[str, Any], least: int) -> list[dict[str, Any] | None]:
    cells = {**cells, **_listed_opponents(cells)}
    found = [_car_fields(name, prefix, cells) for name, prefix in CARS.items()]
    while len(found) > least and found[-1] is None:
        found.pop()
    return found


def _listed_opponents(cells: Mapping[str, Any]) -> dict[str, Any]:
    """A cell for each car of a list such as `[500, 350]`. A list that can be the parts of one car is that car."""
    cars = printed_value(cell) if isinstance(cell := cells.get("opponent"), str) else cell
    if not isinstance(cars, list):
        return {}
    with suppress(PositionError):
        _describe(cars)
        return {}
    if len(cars) >= len(CARS):
        raise PositionError(f"{quoted(cars)} is neither the parts of one car nor the cars of up to three opponents")
    for name in list(CARS)[2 : len(cars) + 1]:
        if cells.get(name) is not None:
            raise PositionError(f"{name} is given twice: once alone, and once in the list of opponents")
    if None in cars:
        raise PositionError(f"a car is missing from {quoted(cars)}")
    return dict(zip(list(CARS)[1:], cars, strict=False))


def _car_fields(name: str, prefix: str, cells: Mapping[str, Any]) -> dict[str, Any] | None:
    """What a row says of one car, with None for a field that is there but empty. None if it says nothing."""
    fields = {field: cells[prefix + field] for field in CAR_FIELDS if prefix + field in cells}
    whole = printed_value(cells[name]) if isinstance(cells.get(name), str) else cells.get(name)
    if whole is None:
        return fields if any(value is not None for value in fields.values()) else None
    described = whole if isinstance(whole, dict) else _describe(whole if isinstance(whole, list) else str(whole))
    for field, value in described.items():
        if field not in CAR_FIELDS:
            raise PositionError(f"a car has no {quoted(field)}: it has {', '.join(CAR_FIELDS)}")
        if fields.get(field) is not None:
            raise PositionError(f"{prefix}{field} is given twice: once alone, and once in {name}")
        fields[field] = plain(value)
    return fields


def _car(given: Mapping[str, Any]) -> Car:
    fields = {field: value for field, value in given.items() if value is not None}
    return Car(
        status=fields.get("status", "stopped"),
        limited=switch("limited", fields.get("limited")),
        safeties=cards(fields.get("safeties")),
        **{field: number(field, fields.get(field, 0)) for field in ("miles", "two_hundreds", "coups")},
    )


def _describe(text: str | list[Any]) -> dict[str, Any]:
    """The fields in text such as `350, rolling, limited, driving ace, 1x200, 1 coup`, in any order."""
    if isinstance(text, str) and NUMBER.fullmatch(folded(text)):
        return {"miles": text}  # with its own comma, as in `300,0`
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
    if NUMBER.fullmatch(word):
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
