"""Questions about one holding."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.input.frames import is_missing
from cooncan.reference._cards import (
    DECK,
    MELDS,
    POINTS,
    Cards,
    Table,
    cards_of,
    fitting,
    ordered,
    read_card,
    read_cards,
    read_table,
    refuse_repeats,
    tables_from,
)


@dataclass(frozen=True)
class Arrangement:
    """A table of `melds` and the cards left `unmatched`: the twin of `cooncan.Arrangement`."""

    melds: Table
    unmatched: Cards

    @property
    def points(self) -> int:
        """What the unmatched cards count."""
        return sum(POINTS[card[0]] for card in self.unmatched)


def is_meld(cards: Any) -> bool:
    """Return whether the cards are one set or one run."""
    return read_cards(cards) in MELDS


def fits(melds: Any) -> Cards:
    """Return the cards that extend one of these melds as it lies."""
    return fitting(read_table(melds))


def partitions(cards: Any) -> list[Table]:
    """Return each table that melds all the cards."""
    return [way.melds for way in _arrangements(_read_loose(cards), set()) if not way.unmatched]


def best_melds(cards: Any) -> Arrangement:
    """Return the arrangement with the fewest unmatched points, and of those the fewest melds."""
    return min(_arrangements(_read_loose(cards), set()), key=lambda way: (way.points, len(way.melds)))


def layouts(hand: Any, melds: Any = None, upcard: Any = None, *, hand_size: int = 10) -> list[Arrangement]:
    """Return an arrangement for each table that holds the old table's cards, and the upcard if there is one."""
    holding, table = _read_holding(hand, melds, hand_size)
    taken = set() if is_missing(upcard) else {read_card(upcard)}
    refuse_repeats(holding, taken)
    return _arrangements(holding | taken, table | taken)


def winning_partitions(hand: Any, melds: Any, upcard: Any, *, hand_size: int = 10) -> list[Table]:
    """Return every table that melds hand, melds and upcard."""
    return [way.melds for way in layouts(hand, melds, read_card(upcard), hand_size=hand_size) if not way.unmatched]


def can_go_coon_can(hand: Any, melds: Any, upcard: Any, *, hand_size: int = 10) -> bool:
    """Return whether hand, melds and upcard can all be melded."""
    return bool(winning_partitions(hand, melds, upcard, hand_size=hand_size))


def outs(hand: Any, melds: Any = None, gone: Any = None, *, hand_size: int = 10) -> Cards:
    """Return the cards, neither held nor gone, that would let this holding go out at once.

    >>> reference.outs("KH KS", "7S JS QS / 6C 7C JC QC KC", gone="6S")
    ('5C', 'KD')
    """
    holding, _ = _read_holding(hand, melds, hand_size)
    return tuple(card for card in _may_come(holding, gone) if tables_from(holding | {card}, holding | {card}))


def is_ten_card_hole(hand: Any, melds: Any = None) -> bool:
    """Return whether these ten cards are all melded, and yet have no outs."""
    holding, _ = _read_holding(hand, melds, 10)
    return bool(partitions(holding)) and not outs(holding)


def distance(hand: Any, melds: Any = None, gone: Any = None, *, hand_size: int = 10) -> int | None:
    """Return the fewest upcards that this holding must take to go out, or None if it is hopeless.

    It plays every sequence of takes, breadth first, until one lays all the cards. Discards are not chosen: any cards
    still in hand at the end were the discards, so the one limit is on the table.
    """
    holding, laid = _read_holding(hand, melds, hand_size)
    coming = _may_come(holding, gone)

    melds_with = {card: [set(meld) - {card} for meld in MELDS if card in meld] for card in coming}

    @cache
    def tables(cards: frozenset[str]) -> set[frozenset[str]]:
        return {frozenset(cards_of(table)) for table in tables_from(cards)}

    reached, takes = {frozenset(laid)}, 0
    while reached:
        takes += 1
        reached = {
            larger
            for table in reached
            for card in coming
            if card not in table and any(map((table | holding).issuperset, melds_with[card]))
            for larger in tables(table | holding | {card})
            if table | {card} <= larger and len(larger) <= hand_size + 1
        }
        if any(len(table) == hand_size + 1 for table in reached):
            return takes
    return None


def odds(hand: Any, melds: Any = None, gone: Any = None, *, draws: int, hand_size: int = 10) -> Fraction:
    """Return the chance to go out within `draws` upcards, playing alone and at best.

    It is a plain expectimax over every upcard, table and discard, so it is slow beyond three draws.
    """

    @cache
    def tables(cards: frozenset[str], must: frozenset[str]) -> set[frozenset[str]]:
        return {frozenset(cards_of(table)) for table in tables_from(cards, must)}

    @cache
    def chance(holding: frozenset[str], laid: frozenset[str], coming: frozenset[str], left: int) -> Fraction:
        def best(upcard: str) -> Fraction:
            cards, rest = holding | {upcard}, coming - {upcard}
            if cards in (takes := tables(cards, laid | {upcard})):
                return Fraction(1)
            kept = [(holding, laid), *((cards - {card}, table) for table in takes for card in cards - table)]
            return max(chance(*after, rest, left - 1) for after in kept)

        return sum(map(best, coming), Fraction()) / len(coming) if left and coming else Fraction()

    holding, laid = _read_holding(hand, melds, hand_size)
    coming = _may_come(holding, gone)
    return chance(frozenset(holding), frozenset(laid), frozenset(coming), whole_number("draws", draws, 0))


def _arrangements(cards: set[str], must: set[str]) -> list[Arrangement]:
    return [Arrangement(table, ordered(cards - cards_of(table))) for table in tables_from(cards, must)]


def _read_holding(hand: Any, melds: Any, hand_size: int) -> tuple[set[str], set[str]]:
    """The holding, and the part of it that is on the table."""
    hand_size = whole_number("hand_size", hand_size, 7, 10)
    in_hand, table = read_cards(hand), cards_of(read_table(melds))
    refuse_repeats(in_hand, table)
    if len(in_hand) + len(table) != hand_size:
        raise PositionError(f"hand and melds must total {hand_size} cards, not {len(in_hand) + len(table)}")
    return table.union(in_hand), table


def _read_loose(cards: Any) -> set[str]:
    loose = set(read_cards(cards))
    if len(loose) > 20:
        raise PositionError(f"{len(loose)} cards are too many; the limit is 20")
    return loose


def _may_come(holding: set[str], gone: Any) -> list[str]:
    gone = () if gone is None else read_cards(gone)
    refuse_repeats(holding, gone)
    return [card for card in DECK if card not in holding and card not in gone]
