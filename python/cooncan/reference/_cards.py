"""The deck and its melds."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from _cardkit.errors import PositionError
from cooncan._text import notation as _notation

Cards = tuple[str, ...]
Table = tuple[Cards, ...]

RANKS, SUITS = "A234567JQK", "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
POINTS = dict(zip(RANKS, (1, 2, 3, 4, 5, 6, 7, 10, 10, 10), strict=True))

SETS = [tuple(rank + suit for suit in suits) for rank in RANKS for n in (3, 4) for suits in combinations(SUITS, n)]
RUNS = [tuple(rank + suit for rank in RANKS[a:b]) for suit in SUITS for a in range(10) for b in range(a + 3, 11)]
MELDS = sorted(SETS + RUNS, key=lambda meld: [DECK.index(card) for card in meld])


def ordered(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=DECK.index))


def cards_of(groups: Iterable[Iterable[str]]) -> set[str]:
    return {card for group in groups for card in group}


def tables_from(cards: Iterable[str], must: Iterable[str] = ()) -> list[Table]:
    """Every table that can be laid from `cards` and that holds all of `must`, in the order of their cards."""

    def choices(melds: list[Cards]) -> Iterator[Table]:
        yield ()
        for place, meld in enumerate(melds):
            for rest in choices([other for other in melds[place + 1 :] if set(meld).isdisjoint(other)]):
                yield meld, *rest

    pool, needed = set(cards), set(must)
    return [table for table in choices([m for m in MELDS if pool.issuperset(m)]) if needed <= cards_of(table)]


def fitting(table: Table) -> Cards:
    others = [card for card in DECK if card not in cards_of(table)]
    return tuple(card for card in others if any(ordered([*meld, card]) in MELDS for meld in table))


def read_card(card: Any) -> str:
    return DECK[_notation.read_card(card)]


def read_sequence(cards: Any) -> Cards:
    return tuple(DECK[index] for index in _notation.read_cards(cards))


def read_cards(cards: Any) -> Cards:
    return ordered(read_sequence(cards))


def read_table(melds: Any) -> Table:
    table: list[Cards] = []
    for meld in map(read_cards, _notation.split_melds(melds)):
        refuse_repeats(*table, meld)
        if meld not in MELDS:
            raise PositionError(f"{' '.join(meld) or 'an empty group'} is not a meld")
        table.append(meld)
    return tuple(sorted(table, key=MELDS.index))


def refuse_repeats(*groups: Iterable[str]) -> None:
    cards = [card for group in groups for card in group]
    for card in cards:
        if cards.count(card) > 1:
            raise PositionError(f"{card} appears twice")
