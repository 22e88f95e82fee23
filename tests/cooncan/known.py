"""Facts and positions that several tests need."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from cooncan import STANDARD, CardSet, State
from cooncan.reference._cards import DECK, MELDS, POINTS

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


@cache
def all_partitions(size):
    """The melds of every way to meld `size` cards, padded to three: by the cards, and then in the reference's order."""
    melds = np.append(MELD_MASKS, 0)
    ways = np.arange(len(MELD_MASKS))[:, None]
    for _ in range(2):
        cards = melds[ways].sum(axis=1, keepdims=True)
        later = (np.arange(len(melds)) > ways[:, -1:]) | (melds == 0)
        rows, added = np.nonzero(later & (cards & melds == 0) & (np.bitwise_count(cards | melds) <= size))
        ways = np.column_stack([ways[rows], added])
    found = melds[ways]
    found = found[np.bitwise_count(found.sum(axis=1)) == size]
    return found[np.argsort(found.sum(axis=1), kind="stable")]


@cache
def all_outs(size):
    """Every holding of `size` cards that has an out, in order, and its outs."""
    wins = melded_sets(size + 1)
    rows, cards = np.nonzero(wins[:, None] >> np.arange(40) & 1)
    holdings, places = np.unique(wins[rows] ^ 1 << cards, return_inverse=True)
    outs = np.zeros_like(holdings)
    np.bitwise_or.at(outs, places, 1 << cards)
    return holdings, outs


def least_points(sets):
    """Of each mask, by the plain rule that its lowest card is either unmatched or in one of the melds."""
    melds_from = {1 << card: [int(meld) for meld in MELD_MASKS if meld & -meld == 1 << card] for card in range(40)}

    @cache
    def least(cards):
        if not (card := cards & -cards):
            return 0
        melded = [least(cards ^ meld) for meld in melds_from[card] if not meld & ~cards]
        return min([POINTS[DECK[card.bit_length() - 1][0]] + least(cards ^ card), *melded])

    return np.array([least(cards) for cards in sets.tolist()])


def vectors(name):
    return [json.loads(line) for line in (Path(__file__).parent / "data" / name).read_text().splitlines()]


def table_of(hands, melds, upcard, *, stock=None, phase="drawn", rules=STANDARD):
    """Seat 0 is to move. Cards not named are the stock or, if that is given, dead."""
    rest = ~CardSet(" ".join([*hands, *filter(None, melds), upcard, stock or ""]).replace("/", ""))
    piles = {"stock": rest, "dead": ""} if stock is None else {"stock": stock, "dead": rest}
    return State.from_position(hands=hands, melds=melds, upcard=upcard, phase=phase, to_move=0, rules=rules, **piles)
