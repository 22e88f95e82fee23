"""The arrays of a batch as data frames. A column is read by its name, or by its place if it is only numbered."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from _cardkit.errors import PositionError
from _cardkit.input.arrays import integers
from _cardkit.input.frames import columns_of, is_table, labelled, rows_of
from _cardkit.input.headings import only_numbered
from _cardkit.wording import quoted
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._text.headings import CAR_FIELDS, CARS, HEADINGS

Finder = Callable[[list[Any]], Sequence[Any]]  # from some headings to what each names, or None


def find_cards(headings: list[Any]) -> list[Any]:
    """`hand_100` is how `pandas.get_dummies` heads a card."""
    return [_read(Card, re.sub(r"(?i)^hands?[ _.-]", "", str(heading))) for heading in headings]


def find_moves(headings: list[Any]) -> list[Any]:
    return [_read(Move.parse, str(heading)) for heading in headings]


def _read(read: Callable[[str], Any], heading: str) -> Any:
    with suppress(ValueError):
        return read(heading)


def by_name(name: str, values: Any, known: Sequence[Any], find: Finder, *, needs_all: bool = False) -> Any:
    """A table, or a list of tables or of their rows, in the order of `known`. All else is returned as it is.

    An item with no column counts 0, unless the table `needs_all`.
    """

    def in_order(table: Any, headings: list[Any]) -> Any:
        array = integers(name, table, bools=True)
        if len(headings) == 1 and array.shape[1:] != (1,) and is_table(table):
            return array  # each cell is a whole row
        if (places := _places(name, headings, known, find)) is None:
            return array
        if needs_all and len(places) < len(known):
            absent = next(item for place, item in enumerate(known) if place not in places)
            raise PositionError(f"{name} has no column {quoted(absent)}")
        ordered = np.zeros((*array.shape[:-1], len(known)), array.dtype)
        ordered[..., places] = array
        return ordered

    def headings_of(part: Any) -> list[Any]:
        return list(columns_of(part) or [label for label, _ in labelled(part)])

    if type(values) in (list, tuple) and any(map(headings_of, values)):
        return [(in_order(one, found) if (found := headings_of(one)) else np.asarray(one)).tolist() for one in values]
    return in_order(values, list(columns)) if (columns := columns_of(values)) else values


def cars_by_name(cars: Any, sides: int) -> Any:
    """Reads cars from one table, headed `miles`, `opponent_miles` and so on, or from a table for each position."""
    if not is_table(cars):
        return by_name("cars", cars, CAR_FIELDS, HEADINGS.find, needs_all=True)
    known = [prefix + field for prefix in list(CARS.values())[:sides] for field in CAR_FIELDS]
    array = by_name("cars", cars, known, HEADINGS.find, needs_all=True)
    return array.reshape(len(array), sides, len(CAR_FIELDS)) if array.shape[1:] == (len(known),) else array


def rows_of_hands(hands: Any) -> list[Any]:
    if columns := columns_of(hands):
        HEADINGS.check_cards(columns)
    return list(rows_of("hands", hands))


def rows_of_cars(cars: Any) -> list[Any]:
    """Each position's `Car`s. Columns named `car`, `opponent`, `opponent2` and so on may come in any order."""

    def in_order(row: Any, headings: list[Any]) -> Iterable[Any]:
        places = _places("cars", headings, list(CARS)[: len(headings)], HEADINGS.find) if len(headings) > 1 else None
        return row if places is None else [cell for _, cell in sorted(zip(places, row, strict=True))]

    headings, rows = list(columns_of(cars) or ()), list(rows_of("cars", cars))
    if not headings and set(map(type, rows)) <= {list, tuple}:
        return rows
    return [in_order(row, headings or [label for label, _ in labelled(row) if isinstance(label, str)]) for row in rows]


def _places(name: str, headings: list[Any], known: Sequence[Any], find: Finder) -> list[int] | None:
    """Where each column belongs, or None if its place is all that tells."""
    found = find(headings)
    strays = [heading for heading, item in zip(headings, found, strict=True) if item not in known]
    if strays and only_numbered(headings):
        return None
    if strays:
        raise PositionError(
            f"{name} has the column {quoted(strays[0])}, which is no name like {quoted(str(known[0]))}; rename or "
            "drop it, or give an array to have the columns read in order"
        )
    for item in found:
        if found.count(item) > 1:
            raise PositionError(f"{name} has two columns for {item}")
    return [known.index(item) for item in found]
