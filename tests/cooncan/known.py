"""Facts and positions that several tests need."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from cooncan import STANDARD, CardSet, State
from cooncan.reference._cards import DECK, MELDS

MELD_MASKS = np.array([sum(1 << DECK.index(card) for card in meld) for meld in MELDS])


@cache
def melded_sets(size):
    """The mask of every set of `size` cards that can be melded, in order. Worked out without the core."""
    if size == 0:
        return np.zeros(1, np.int64)
    parts = [np.zeros(0, np.int64)]
    for meld in MELD_MASKS[np.bitwise_count(MELD_MASKS) <= size]:
        rest = melded_sets(size - int(meld).bit_count())
        parts.append(rest[rest & meld == 0] | meld)
    return np.unique(np.concatenate(parts))


def vectors(name):
    return [json.loads(line) for line in (Path(__file__).parent / "data" / name).read_text().splitlines()]


def table_of(hands, melds, upcard, *, stock=None, phase="drawn", rules=STANDARD):
    """Seat 0 is to move. Cards not named are the stock or, if that is given, dead."""
    rest = ~CardSet(" ".join([*hands, *filter(None, melds), upcard, stock or ""]).replace("/", ""))
    piles = {"stock": rest, "dead": ""} if stock is None else {"stock": stock, "dead": rest}
    return State.from_position(hands=hands, melds=melds, upcard=upcard, phase=phase, to_move=0, rules=rules, **piles)
