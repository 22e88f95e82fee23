"""The hands that `batch.encode` is given: in a list, a column, or a table whose headings may say what its cells are."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, compress, repeat
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _cardkit.errors import CardError
from _cardkit.input.frames import (
    arrow_text,
    as_cell,
    columns_of,
    hand_in,
    is_missing,
    items_of,
    numbers_of,
    plain,
    rows_across,
    rows_of,
    through_narwhals,
)
from _cardkit.input.headings import is_number, numbered_runs, stray_column
from _cardkit.wording import quoted
from cooncan._core.batch import encode_texts, plain_holding
from cooncan._core.cards import CardSet
from cooncan._text.headings import HEADINGS
from cooncan._text.notation import NAMES, cards_named, grouped, read_cards, split_melds


def hands_in(hands: Any) -> tuple[Any, Callable[[Any], Any] | None]:
    """The rows, and what makes cards of one. That is None if the rows are an array: of masks, indexes or flags.

    A row that looks like plain cards is taken for them. So one that its headings explain comes as a call to be made.
    """
    if (frame := through_narwhals(hands)) is not None:
        if not hasattr(frame, "columns"):
            if (text := arrow_text(frame)) and (masks := encode_texts(*text)) is not None:
                return masks, None
            return frame.to_list(), lambda cell: _hand(as_cell(cell))
        if (whole := numbers_of(hands, frame)) and (array := _as_array(*whole)) is not None:
            return array, None
    if not (found := columns_of(hands)):
        return rows_of("hands", hands), _hand
    columns = {heading: list(items_of(column)) for heading, column in found.items()}
    names, rows = HEADINGS.find(columns), zip(*columns.values(), strict=True)
    if "hand" in names or "melds" in names:
        for heading, name in zip(columns, names, strict=True):
            if name not in ("hand", "melds"):
                raise stray_column(heading)
        HEADINGS.check(columns, names)
        if names == ["hand"]:
            return next(iter(columns.values())), _hand
        cells = dict(zip(names, columns.values(), strict=True))
        return map(partial, repeat(_holding), cells.get("hand", repeat("")), cells["melds"]), call
    if cards := cards_named(list(columns), chain(*columns.values())):
        return (partial(_flagged, cards, row) for row in rows), call
    HEADINGS.check_cards(columns)
    first = {heading: column[0] for heading, column in columns.items() if column}
    numbers = [heading for heading, cell in first.items() if is_number(cell)]
    if 0 < len(numbers) < len(columns) and not any(map(is_missing, first.values())):
        raise stray_column(numbers[0])  # such as a row's own number, beside cards as text
    return rows_across(columns[heading] for heading in _in_order(list(columns))), _hand


def _in_order(headings: list[Any]) -> list[Any]:
    """Numbered headings for the whole deck go by their numbers, since they may be over flags."""
    runs = numbered_runs(headings)
    is_deck = len(headings) == len(NAMES) and [len(run) for run in runs] == [len(NAMES)]
    return sorted(headings, key=runs[0].__getitem__) if is_deck else headings


def _as_array(headings: list[Any], numbers: NDArray[Any]) -> NDArray[Any] | None:
    """A table of whole numbers in one piece. None if it must be read cell by cell, which may find a fault in it."""
    if not numbers.size:
        return None
    if cards := cards_named(headings, numbers.flat):
        if len(set(cards)) < len(cards) or not _are_bits(numbers):
            return None
        flags = np.zeros((len(NAMES), len(numbers)), np.int8)
        flags[cards] = numbers.T
        return flags.T
    if any(HEADINGS.find(headings)):
        return None
    HEADINGS.check_cards(dict(zip(headings, numbers.T, strict=True)))
    if are_flags(numbers):
        return numbers[:, list(map(headings.index, _in_order(headings)))].astype(np.int8)
    return numbers if numbers.dtype != bool and len(headings) != len(NAMES) else None


def _are_bits(numbers: NDArray[Any]) -> bool:
    return bool(numbers.min(initial=0) >= 0 and numbers.max(initial=0) <= 1)


def are_flags(rows: Any) -> bool:
    """Whether each row has a 0 or 1 for every card of the deck. As indexes, they would name a card twice."""
    return np.shape(rows)[-1:] == (len(NAMES),) and _are_bits(np.asarray(rows))


def _hand(row: Any) -> Any:
    if type(row) is str or type(row) is CardSet:
        return row
    if getattr(hand := hand_in(row), "shape", None) == (len(NAMES),) and not hasattr(hand, "items"):
        hand = np.asarray(hand)  # such as a tensor
    is_long = isinstance(hand, list | tuple | np.ndarray) and len(hand) == len(NAMES)
    if is_long and all(isinstance(plain(cell), int) for cell in hand) and are_flags(hand):
        return _flagged(range(len(NAMES)), hand)
    return hand


def _flagged(cards: Sequence[int], row: Iterable[Any]) -> list[int]:
    flags = list(map(hand_in, row))
    for card, flag in zip(cards, flags, strict=True):
        if not isinstance(flag, int) or flag not in (0, 1):
            raise CardError(f"under the heading {NAMES[card]}, give 0 or 1, not {quoted(flag)}; is that heading a row?")
    return list(compress(cards, flags))


def _holding(hand: Any, melds: Any) -> Iterable[Any]:
    if (found := plain_holding(hand, melds)) is not None:
        return found
    is_listed = isinstance(melds, Iterable) and not isinstance(melds, str)
    parts = [_hand(hand), *split_melds(grouped(list(items_of(melds))) if is_listed else melds)]
    return [card for part in parts for card in read_cards(part)]
