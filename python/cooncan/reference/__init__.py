"""The plain Python twin of the core, written straight from the rules. It is slow, and easy to check by eye.

A card is its text, cards are a tuple in index order, a table is a tuple of melds, and a move is its text.
"""

from cooncan.reference._game import State, perft
from cooncan.reference._melds import (
    Arrangement,
    best_melds,
    can_go_coon_can,
    distance,
    fits,
    is_meld,
    is_ten_card_hole,
    layouts,
    odds,
    outs,
    partitions,
    winning_partitions,
)

__all__ = [
    "Arrangement",
    "State",
    "best_melds",
    "can_go_coon_can",
    "distance",
    "fits",
    "is_meld",
    "is_ten_card_hole",
    "layouts",
    "odds",
    "outs",
    "partitions",
    "perft",
    "winning_partitions",
]
