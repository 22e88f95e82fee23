"""The hands that `batch.encode` is given: in a list, a column, or a table whose headings may say what its cells are."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, compress
from typing import Any

import numpy as np

from _cardkit.errors import CardError
from _cardkit.input.frames import columns_of, hand_in, is_missing, items_of, plain, rows_across, rows_of
from _cardkit.input.headings import is_number, numbered_runs, stray_column
from _cardkit.wording import quoted
from cooncan._core.cards import CardSet
from cooncan._text.headings import HEADINGS
from cooncan._text.notation import NAMES, cards_named, grouped, read_cards, split_melds


def hands_in(hands: Any) -> tuple[Iterable[Any], Callable[[Any], Any]]:
    """The rows, and what makes cards of one."""
    if not (found := columns_of(hands)):
        return rows_of("hands", hands), _hand
    columns = {heading: list(items_of(column)) for heading, column in found.items()}
    names, rows = HEADINGS.find(columns), zip(*columns.values(), strict=True)
    if "hand" in names or "melds" in names:
        for heading, name in zip(columns, names, strict=True):
            if name not in ("hand", "melds"):
                raise stray_column(heading)
        HEADINGS.check(columns, names)
        return rows, partial(_holding, names)
    if cards := cards_named(list(columns), chain(*columns.values())):
        return rows, partial(_flagged, cards)
    HEADINGS.check_cards(columns)
    first = {heading: column[0] for heading, column in columns.items() if column}
    numbers = [heading for heading, cell in first.items() if is_number(cell)]
    if 0 < len(numbers) < len(columns) and not any(map(is_missing, first.values())):
        raise stray_column(numbers[0])  # such as a row's own number, beside cards as text
    runs = numbered_runs(columns)
    if len(columns) == len(NAMES) and [len(run) for run in runs] == [len(NAMES)]:
        columns = {heading: columns[heading] for heading in sorted(columns, key=runs[0].__getitem__)}  # for flags
    return rows_across(columns.values()), _hand


def are_flags(rows: Any) -> bool:
    """Whether each row has a 0 or 1 for every card of the deck. As indexes, they would name a card twice."""
    return bool(np.shape(rows)[-1:] == (len(NAMES),) and np.isin(rows, (0, 1)).all())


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


def _holding(names: list[str | None], row: tuple[Any, ...]) -> list[int]:
    parts = []
    for name, cell in zip(names, row, strict=True):
        if name == "hand":
            parts.append(_hand(cell))
        else:
            is_listed = isinstance(cell, Iterable) and not isinstance(cell, str)
            parts += split_melds(grouped(list(items_of(cell))) if is_listed else cell)
    return [card for part in parts for card in read_cards(part)]
