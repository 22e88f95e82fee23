"""The yardstick opponent. It uses the public interface alone and never changes, so margins compare across releases."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cooncan import CardSet, Move, View


@cache
def winning_sets(size: int) -> NDArray[np.uint64]:
    """The mask of every set of `size` cards that can be melded."""
    sets = [
        sum(1 << 10 * suit + rank for suit in suits)
        for rank in range(10)
        for count in (3, 4)
        for suits in combinations(range(4), count)
    ]
    runs = [
        (1 << end) - (1 << start) << 10 * suit
        for suit in range(4)
        for start in range(8)
        for end in range(start + 3, 11)
    ]
    by_size = [{0}]
    for total in range(1, size + 1):
        melds = [meld for meld in sets + runs if meld.bit_count() <= total]
        by_size.append({rest | meld for meld in melds for rest in by_size[total - meld.bit_count()] if not rest & meld})
    return np.array(sorted(by_size[size]), dtype=np.uint64)


def mask_of(melds: Iterable[CardSet]) -> int:
    return sum(meld.mask for meld in melds)


def counter(view: View) -> Move:
    """Keep as many near winning sets alive as possible, and push while the opponent has cards to lose."""
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    table = mask_of(view.melds[view.seat])
    holding = view.hand.mask | table
    upcard = 0 if view.upcard is None else 1 << int(view.upcard)
    wins = winning_sets(holding.bit_count() + 1)
    wins = wins[wins & np.uint64(view.gone.mask | table) == table]
    wins = wins[np.bitwise_count(wins & np.uint64(holding | upcard)) >= 5]
    nearness = 8.0 ** np.bitwise_count(wins & np.uint64(holding | upcard))

    def worth(move: Move) -> float:
        if move.kind == "out":
            return float("inf")
        shed = upcard if move.card is None else 1 << int(move.card)
        laid = table | mask_of(move.melds)
        chances = float(nearness[wins & np.uint64(laid | shed) == laid].sum()) + 1 / (1 + laid.bit_count())
        if move.target is None:
            return chances
        return chances * (1.5 if view.hand_sizes[move.target] >= 2 else 0)

    return max(sorted(moves, key=str), key=worth)
