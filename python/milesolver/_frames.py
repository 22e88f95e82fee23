"""The arrays of a batch as data frames. Columns that have the names of cards, moves or fields are read by name."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from _cardkit.arrays import integers
from _cardkit.errors import PositionError
from _cardkit.frames import columns_of, is_table, labelled, rows_of
from _cardkit.wording import quoted
from milesolver._notation import bare_name

CAR_FIELDS = ("miles", "status", "limited", "safeties", "two_hundreds", "coups")
_CARS = ("car", "opponent", "opponent2")
_FIELDS = {bare_name(field): place for place, field in enumerate(CAR_FIELDS)} | {"200s": 4}
_CAR_HEADING = re.compile(
    rf"(?:(?P<other>opp(?:onent)?(?P<number>[12])?)|car|mycar|my|own)?(?P<field>{'|'.join(_FIELDS)})?"
)


def by_name(
    name: str, values: Any, known: Sequence[Any], read: Callable[[Any], Any], *, needs_all: bool = False
) -> Any:
    """A table, or a list of tables or of their rows, in the order of `known`. All else is returned as it is.

    `read` gives the item that a heading names. An item with no column counts 0, unless the table `needs_all`.
    """
    if type(values) in (list, tuple) and values and (is_table(values[0]) or labelled(values[0])):
        return [np.asarray(by_name(name, one, known, read, needs_all=needs_all)).tolist() for one in values]
    headings = [heading for heading, _ in (columns_of(values) if is_table(values) else labelled(values))]
    if (places := _places(name, headings, known, read)) is None:
        return integers(name, values, bools=True) if headings and is_table(values) else values
    if needs_all and len(places) < len(known):
        absent = next(item for place, item in enumerate(known) if place not in places)
        raise PositionError(f"{name} has no column {quoted(absent)}")
    array = integers(name, values, bools=True)
    ordered = np.zeros((*array.shape[:-1], len(known)), array.dtype)
    ordered[..., places] = array
    return ordered


def cars_by_name(cars: Any, sides: int) -> Any:
    """From one table with the columns `miles`, `opponent_miles` and so on, or from a table for each position."""
    if not is_table(cars):
        return by_name("cars", cars, CAR_FIELDS, _column, needs_all=True)
    known = [f"{car}_{field}".removeprefix("car_") for car in _CARS[:sides] for field in CAR_FIELDS]
    array = by_name("cars", cars, known, _column, needs_all=True)
    is_named = any(_column(heading) for heading, _ in columns_of(cars))
    return array.reshape(len(array), sides, -1) if is_named and array.shape[1:] == (len(known),) else array


def rows_of_cars(cars: Any) -> list[Any]:
    """Each position's `Car`s. Columns named `car`, `opponent` and `opponent2` may come in any order."""
    headings = [heading for heading, _ in columns_of(cars)] if is_table(cars) else []
    if len(headings) < 2 or (places := _places("cars", headings, _CARS[: len(headings)], _column)) is None:
        return list(rows_of(cars))
    return [[row[places.index(place)] for place in range(len(places))] for row in rows_of(cars)]


def _column(heading: Any) -> str | None:
    """The usual spelling of a heading about a car."""
    found = _CAR_HEADING.fullmatch(bare_name(str(heading)))
    if not found or not found[0]:
        return None
    car = _CARS[int(found["number"] or 1) if found["other"] else 0]
    return f"{car}_{CAR_FIELDS[_FIELDS[found['field']]]}".removeprefix("car_") if found["field"] else car


def _places(name: str, headings: list[Any], known: Sequence[Any], read: Callable[[Any], Any]) -> list[int] | None:
    """Where each column belongs. None if its place is all that tells, or if no heading disagrees with its place."""

    def place_of(heading: Any) -> int | None:
        try:
            return known.index(read(heading))
        except (ValueError, TypeError):
            return None

    if headings == list(range(len(headings))):  # where 25 is no card
        return None
    places = list(map(place_of, headings))
    found = [place for place in places if place is not None]
    if not found or (len(places) == len(known) and all(place in (None, own) for own, place in enumerate(places))):
        return None
    for heading, place in zip(headings, places, strict=True):
        if place is None:
            raise PositionError(
                f"{name} may be read by its headings or by the order of its columns, since {quoted(heading)} is no "
                f"name like {quoted(str(known[0]))} and others are; rename it or drop it"
            )
        if found.count(place) > 1:
            raise PositionError(f"{name} has two columns for {known[place]}")
    return found
