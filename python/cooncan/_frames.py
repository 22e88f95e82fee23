"""A data frame with a hand in each row, whose headings may say what its cells are."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from _cardkit.errors import CardError, PositionError
from _cardkit.frames import columns_of, hand_in, items_of, plain, rows_of
from _cardkit.wording import quoted
from cooncan._notation import cards_named, grouped, read_cards, split_melds

_HAND, _MELDS = ("hand", "hands"), ("melds", "meld", "table")


def hands_in(table: Any) -> tuple[Iterable[Any], Callable[[Any], Any]]:
    """The rows, and what makes cards of one."""
    columns = columns_of(table)
    headings = [heading for heading, _ in columns]
    names = [str(heading).strip().lower() for heading in headings]
    rows = zip(*(items_of(column) for _, column in columns), strict=True)
    if any(name in _HAND + _MELDS for name in names):
        for heading, name in zip(headings, names, strict=True):
            if name not in _HAND + _MELDS:
                raise PositionError(
                    f"the column {quoted(heading)} may be part of each holding or not; give only 'hand' and 'melds'"
                )
        return rows, partial(_holding, names)
    cells = (plain(cell) for _, column in columns for cell in items_of(column))
    if (cards := cards_named(headings, cells)) and all(_are_flags(column) for _, column in columns):
        return rows, lambda row: [card for card, held in zip(cards, row, strict=True) if hand_in(held)]
    return rows_of(table), hand_in


def _are_flags(column: Any) -> bool:
    """Whether they stand for the card above them, rather than for cards of their own."""
    cells = [plain(cell) for cell in items_of(column)]
    if stray := next((cell for cell in cells if isinstance(cell, int | float) and cell not in (0, 1)), None):
        raise CardError(f"under a card's name, {quoted(stray)} may count that card or be another's index; give 0 or 1")
    return all(isinstance(cell, int | None) for cell in cells)


def _holding(names: list[str], row: tuple[Any, ...]) -> list[int]:
    cards = []
    for name, cell in zip(names, row, strict=True):
        if name in _HAND:
            parts = [[cell] if type(cell) is int else hand_in(cell)]
        else:
            cell = items_of(cell)
            is_listed = isinstance(cell, Iterable) and not isinstance(cell, str)
            parts = list(split_melds(grouped(list(cell)) if is_listed else cell))
        cards += [card for part in parts for card in read_cards(part)]
    return cards
