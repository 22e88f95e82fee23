"""Legal moves for many positions at once, as NumPy arrays.

A position is one row of each of two integer arrays:

- `hands`, of shape `(n, 19)`: how many the mover holds of each of `CARDS`.
- `cars`, of shape `(n, sides, 6)`, the mover's car first: miles, status (its place in `Status`), limited (0 or 1),
  safeties (bits 0 to 3, in card order), 200s and coups.

A mask has a column for each of `MOVES`; or, where four play singly, for each of `FOUR_CAR_MOVES`.
"""

from __future__ import annotations  # or `help` spells out ArrayLike

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.input.arrays import delivered, integers, takes_answers
from _cardkit.input.frames import is_table
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.wording import counted
from milesolver._arrays.frames import by_name, cars_by_name, find_cards, find_moves, rows_of_cars, rows_of_hands
from milesolver._arrays.states import States
from milesolver._core import positions
from milesolver._core.batch import encode_rows, fill_masks
from milesolver._core.cards import Card
from milesolver._core.cars import Car
from milesolver._core.moves import Move, turn_moves
from milesolver._kinds import MoveKind, Status
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules
from milesolver._text.headings import CAR_FIELDS
from milesolver._text.notation import CARD_NAMES, HAZARDS, SAFETIES

__all__ = ["CARDS", "FOUR_CAR_MOVES", "MOVES", "States", "decode", "encode", "legal_moves"]

CARDS = tuple(map(Card, CARD_NAMES))
"""The card that each column of `hands` counts."""
FOUR_CAR_MOVES = turn_moves()
"""The columns where there are four cars: `MOVES`, and then the hazards on side 3."""
MOVES = FOUR_CAR_MOVES[: -len(HAZARDS)]
"""The move that each column of a mask stands for.

Columns 0 to 18 play each card, with hazards on side 1; 19 to 23 play the hazards on side 2; and 24 to 42 discard.
"""

_STATUSES = list(Status)
_CAR_FIELDS = len(CAR_FIELDS)
_CHUNK = 1 << 17  # rows


def legal_moves(
    hands: ArrayLike,
    cars: ArrayLike,
    rules: Rules = THOUSAND_MILER,
    *,
    goal: ArrayLike | None = None,
    threads: int | None = None,
    out: NDArray[np.bool_] | None = None,
) -> NDArray[np.bool_]:
    """Return each position's legal moves, as a mask of shape `(n, 43)`, or `(n, 48)` with four cars.

    `goal` is one number, or one for each row. Any integer type will do, in any layout; `int16`, as `encode` makes,
    is the quickest. Every row is checked, and a `PositionError` names the first bad one.

    >>> hands, cars = batch.encode(["100"], [[Car(75, "rolling"), Car()]])
    >>> batch.decode(batch.legal_moves(hands, cars))
    [[Move.parse('play 100'), Move.parse('discard 100')]]
    """
    sides = checked_rules(rules)._sides
    if type(hands) is not np.ndarray or type(cars) is not np.ndarray:
        hands, cars = by_name("hands", hands, CARDS, find_cards), cars_by_name(cars, sides)
    hands, cars = _integers("hands", hands, (len(CARDS),)), _integers("cars", cars, (sides, _CAR_FIELDS))
    goals = None if goal is None else _integers("goal", goal, ())
    count = len(hands)
    if goals is not None and not goals.ndim:
        goals = np.broadcast_to(goals, count)
    if len(cars) != count or (goals is not None and len(goals) != count):
        others = f" and cars {len(cars):,}" if goals is None else f", cars {len(cars):,} and goal {len(goals):,}"
        raise PositionError(f"hands has {counted(count, 'row')}{others}")
    shape = count, len(FOUR_CAR_MOVES if sides == 4 else MOVES)
    inputs = (hands, cars) if goals is None else (hands, cars, goals)
    if out is not None and not takes_answers(out, shape, np.bool_, *inputs):
        return delivered(legal_moves(hands, cars, rules, goal=goals, threads=threads), out)
    masks = np.empty(shape, np.bool_) if out is None else out
    if count <= _CHUNK and threads is None:
        _fill(0, hands, cars, goals, rules, masks)
        return masks

    def fill(start: int, stop: int) -> None:
        rows = slice(start, stop)
        _fill(start, hands[rows], cars[rows], None if goals is None else goals[rows], rules, masks[rows])

    run_chunks(fill, count, _CHUNK, thread_count(threads))
    return masks


def encode(hands: Iterable[Any], cars: Iterable[Iterable[Car]]) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Return the arrays `hands` and `cars`, from each position's hand and its cars, the mover's first.

    A pandas, polars or Arrow column has a position in each cell, and a table has one in each row.
    """
    hands, cars = rows_of_hands(hands), rows_of_cars(cars)
    if len(hands) != len(cars):
        raise PositionError(f"got {counted(len(hands), 'hand')}, but cars for {counted(len(cars), 'position')}")
    return encode_rows(hands, cars)


def decode(masks: ArrayLike) -> list[list[Move]]:
    """Return each row's moves, as `milesolver.legal_moves` lists them."""
    masks = integers("masks", by_name("masks", masks, FOUR_CAR_MOVES, find_moves), bools=True)
    columns = FOUR_CAR_MOVES if masks.shape[1:] == (len(FOUR_CAR_MOVES),) else MOVES
    masks = _integers("masks", masks, (len(columns),), "biu")
    if masks.size and (rows := np.flatnonzero(((masks != 0) & (masks != 1)).any(axis=1))).size:
        raise PositionError(f"row {rows[0]}: a mask has only 0 and 1")
    order = sorted(range(len(columns)), key=lambda column: columns[column].kind == MoveKind.DISCARD)
    listed = [columns[column] for column in order]
    return [[listed[place] for place in np.flatnonzero(row)] for row in masks[:, order]]


def _integers(name: str, values: ArrayLike, row_shape: tuple[int, ...], kinds: str = "iu") -> NDArray[Any]:
    array = integers(name, values, bools=True)  # a list or a table may have them for `limited`
    if not row_shape and array.shape[1:] == (1,) and is_table(values):
        array = array[:, 0]
    if array.dtype == object:
        array = np.asarray(array.clip(-1, 2**62), np.int64)  # what is out of range stays so
    if array.ndim and not len(array):
        return np.empty((0, *row_shape), np.int16)
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.shape[1:] != row_shape:
        raise PositionError(f"{name} must have the shape ({', '.join(map(str, ('n', *row_shape)))}), not {array.shape}")
    return array


def _fill(
    start: int, hands: NDArray[Any], cars: NDArray[Any], goals: NDArray[Any] | None, rules: Rules, masks: NDArray[Any]
) -> None:
    """Write the masks of the rows that begin at row `start`."""
    bad = fill_masks(_native(hands), _native(cars), None if goals is None else _native(goals), rules, masks)
    if bad >= 0:
        _refuse(start + bad, hands[bad], cars[bad], None if goals is None else goals[bad], rules)


def _native(values: NDArray[Any]) -> NDArray[Any]:
    return values if values.dtype.isnative else values.astype(values.dtype.newbyteorder())


def _refuse(row: int, counts: Iterable[int], cars: NDArray[Any], goal: int | None, rules: Rules) -> NoReturn:
    """Put a row that the core refused through the scalar checks, which give the reason."""

    def field(name: str, value: int, most: int) -> int:
        return whole_number(name, value, 0, most, error=PositionError)

    try:
        counts = [field(f"the count of {card}", count, 7) for card, count in zip(CARDS, counts, strict=True)]
        table = []
        for miles, status, limited, bits, two_hundreds, coups in cars.tolist():
            safeties = [card for place, card in enumerate(SAFETIES) if field("safeties", bits, 15) >> place & 1]
            status, limited = _STATUSES[field("status", status, 4)], field("limited", limited, 1) == 1
            table.append(Car(miles, status, limited, safeties, two_hundreds, coups))
        hand = [card for card, count in zip(CARDS, counts, strict=True) for _ in range(count)]
        positions.legal_moves(hand, table[0], table[1:], rules, goal=goal)
    except PositionError as error:
        raise PositionError(f"row {row}: {error}") from None
    raise PositionError(f"row {row} changed while it was being read")
