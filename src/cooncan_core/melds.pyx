"""Questions about one holding."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc

from common.bits cimport bit, count_bits
from common.cpu cimport path_name, vector_bits

from .cards cimport (
    NOT_PLAIN, Card, card_or_none, cards_text, joined, new_cards, new_melds, plain_card, plain_cards, read_card,
    read_cards, read_optional_cards, read_table, table_text,
)
from .kernel.rules.deck cimport MAX_HAND_SIZE, MIN_HAND_SIZE, NO_CARD, Cards
from .kernel.rules.distance cimport HOPELESS, find_distance
from .kernel.rules.melding cimport find_outs, is_melded, is_one_meld, is_whole_suit
from .kernel.rules.points cimport MAX_LOOSE_CARDS, best_table, count_points
from .kernel.rules.tables cimport Table, TableList, fitting, list_tables

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.input.frames import is_missing
from _cardkit.wording import counted

cdef object USUAL_HAND_SIZE = <int>MAX_HAND_SIZE


@cython.final
@cython.freelist(8)
cdef class Arrangement:
    """Arrangement(melds=None, unmatched=None)\n--\n
    Cards sorted into melds and those left unmatched, as `layouts` and `best_melds` give them.
    """

    cdef Table table
    cdef Cards loose

    def __cinit__(self, melds=None, unmatched=None):
        self.table, self.loose = read_table(melds), read_optional_cards(unmatched)
        joined(self.table.cards, self.loose)

    @property
    def melds(self):
        """The melds, each a `CardSet`, in the order of their lowest cards."""
        return new_melds(self.table)

    @property
    def unmatched(self):
        """The cards that are in no meld."""
        return new_cards(self.loose)

    @property
    def points(self):
        """What the unmatched cards count: ace 1, two to seven their number, jack to king 10."""
        return count_points(self.loose)

    def to_dict(self):
        """Return the melds, the unmatched cards and the points as plain values."""
        from cooncan._text.dicts import arrangement_dict

        return arrangement_dict(self)

    def __eq__(self, other):
        return self.__reduce__() == other.__reduce__() if type(other) is Arrangement else NotImplemented

    def __hash__(self):
        return hash((self.table.cards, self.table.links, self.loose))

    def __repr__(self):
        return f"Arrangement(melds='{table_text(self.table)}', unmatched='{cards_text(self.loose)}')"

    def _repr_svg_(self):
        from cooncan._pictures import svg
        return svg(self)

    def __reduce__(self):
        return Arrangement, (table_text(self.table), cards_text(self.loose))


cdef Arrangement _arrange(Cards cards, Table table):
    cdef Arrangement arrangement = Arrangement.__new__(Arrangement)
    arrangement.table, arrangement.loose = table, cards ^ table.cards
    return arrangement


cdef struct Holding:
    Cards cards
    Cards table


cdef inline Holding _read_holding(object hand, object melds, object hand_size) except *:
    cdef int size = MAX_HAND_SIZE
    if hand_size is not USUAL_HAND_SIZE:
        size = whole_number("hand_size", hand_size, MIN_HAND_SIZE, MAX_HAND_SIZE)
    cdef Cards in_hand = read_cards(hand), table = read_table(melds).cards, cards = joined(in_hand, table)
    if count_bits(cards) != size:
        _refuse_size(size, count_bits(in_hand), count_bits(table))
    return Holding(cards, table)


cdef int _refuse_size(int size, int held, int laid) except -1:
    hint = f"; if {held + laid} are dealt, give that hand size" if MIN_HAND_SIZE <= held + laid <= MAX_HAND_SIZE else ""
    raise PositionError(
        f"hand and melds must total {size} cards, not {held + laid} ({held} in hand, {laid} in melds){hint}"
    )


cdef Cards _read_loose_cards(object cards) except? 0:
    cdef Cards mask = read_cards(cards)
    if count_bits(mask) > MAX_LOOSE_CARDS:
        raise PositionError(f"{counted(count_bits(mask), 'card')} are too many; the limit is {<int>MAX_LOOSE_CARDS}")
    return mask


cdef list _arrangements(Cards pool, Cards must):
    """Each table from `pool` that holds `must`. It counts first, since MAX_TABLES holds only for 11 cards."""
    cdef TableList found = TableList(NULL, 0, 0)
    cdef int i
    list_tables(&found, pool, must, Table(0, 0))
    found = TableList(<Table*>PyMem_Malloc(found.count * sizeof(Table)), found.count, 0)
    if found.items == NULL:
        raise MemoryError
    try:
        list_tables(&found, pool, must, Table(0, 0))
        return [_arrange(pool, found.items[i]) for i in range(found.count)]
    finally:
        PyMem_Free(found.items)


def can_go_coon_can(hand, melds, upcard, *, hand_size=10):
    """Return whether hand, melds and upcard can all be melded, rearranging the table if need be.

    `hand` and `melds` are the cards in hand and on the table, and must total `hand_size`, which is 7 to 10. Raises
    `PositionError` if they do not, if a card appears twice, or if a group in `melds` is no meld.

    >>> can_go_coon_can("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D")
    True
    """
    return is_melded(joined(_read_holding(hand, melds, hand_size).cards, bit(read_card(upcard))))


def winning_partitions(hand, melds, upcard, *, hand_size=10):
    """Return every table that melds hand, melds and upcard, in table order.

    It takes what `can_go_coon_can` takes. A table is a tuple of melds, and the list is empty if the hand cannot go out.

    >>> winning_partitions("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D")
    [(CardSet('AC 2C 3C 4C 5C'), CardSet('6C 6D 6H'), CardSet('7C JC QC'))]
    """
    cdef Cards cards = joined(_read_holding(hand, melds, hand_size).cards, bit(read_card(upcard)))
    return [way.melds for way in _arrangements(cards, cards)]


def layouts(hand, melds=None, upcard=None, *, hand_size=10):
    """Return an `Arrangement` for each table that this holding could lay, in table order.

    Such a table has all the cards of the old one, the upcard if one is given, and any cards from hand. `hand` and
    `melds` must total `hand_size`.

    >>> [way.melds for way in layouts("2C 3C 4D 4H 7D QD KH AS 5S JS", upcard="4C")]
    [(CardSet('2C 3C 4C'),), (CardSet('4C 4D 4H'),)]
    """
    cdef Holding holding = _read_holding(hand, melds, hand_size)
    cdef bint no_upcard = upcard is None or (not isinstance(upcard, (Card, str, int)) and is_missing(upcard))
    cdef Cards taken = 0 if no_upcard else bit(read_card(upcard))
    return _arrangements(joined(holding.cards, taken), holding.table | taken)


def outs(hand, melds=None, gone=None, *, hand_size=10):
    """Return the cards that would let this holding go out at once.

    `hand` and `melds` are the cards in hand and on the table, and must total `hand_size`. Cards in `gone` cannot come,
    and are left out. Raises `PositionError` if a card appears twice.

    >>> outs("KH KS", "7S JS QS / 6C 7C JC QC KC", gone="6S")
    CardSet('5C KD')
    """
    cdef Cards holding = _read_holding(hand, melds, hand_size).cards
    return new_cards(find_outs(holding, joined(holding, read_optional_cards(gone))))


def distance(hand, melds=None, gone=None, *, hand_size=10):
    """Return the fewest upcards that this holding must take to go out, or None if it is hopeless.

    It takes what `outs` takes. The last upcard counts, so a holding with outs is at distance 1. Each take must be legal
    when it is made, and what is laid stays laid.

    >>> distance("3H AC 2C 3C 4C 5C 6C 7C JC QC"), distance("3H", "AC 2C 3C 4C 5C 6C 7C JC QC")
    (2, None)
    """
    cdef Holding holding = _read_holding(hand, melds, hand_size)
    cdef int takes = find_distance(holding.cards, holding.table, joined(holding.cards, read_optional_cards(gone)))
    return None if takes == HOPELESS else takes


def holding_masks(hand, melds, gone, hand_size):
    """The checked masks of a holding, of its table, and of the cards that are gone."""
    cdef Holding holding = _read_holding(hand, melds, hand_size)
    return holding.cards, holding.table, joined(holding.cards, read_optional_cards(gone)) ^ holding.cards


def plain_position(dict cells not None):
    """A row's hand, melds, upcard and gone cards, if it has no others and all are plain codes or empty; else None."""
    hand, melds, upcard, gone = cells.get("hand"), cells.get("melds"), cells.get("upcard"), cells.get("gone")
    cdef Cards held = plain_cards(hand), dead = 0 if gone is None else plain_cards(gone)
    cdef int card = NO_CARD if upcard is None else plain_card(upcard)
    if (
        held == <Cards>NOT_PLAIN or dead == <Cards>NOT_PLAIN or (card == NO_CARD and upcard is not None)
        or cells.get("opponent_melds") is not None or cells.get("opponent2_melds") is not None
        or (melds is not None and (type(melds) is not str or plain_cards(melds.replace("/", " ")) == <Cards>NOT_PLAIN))
    ):
        return None
    return new_cards(held), new_melds(read_table(melds)), card_or_none(card), new_cards(dead)


def is_ten_card_hole(hand, melds=None):
    """Return whether these ten cards are one whole suit: all melded, yet with no eleventh card to go out on."""
    return is_whole_suit(_read_holding(hand, melds, USUAL_HAND_SIZE).cards)


def is_meld(cards):
    """Return whether the cards are one set or one run.

    >>> is_meld("6C 7C JC"), is_meld("QC KC AC")
    (True, False)
    """
    return is_one_meld(read_cards(cards))


def fits(melds):
    """Return the cards that can be pushed onto this table: those that extend one of its melds as it lies.

    >>> fits("2C 3C 4C / KD KH KS")
    CardSet('AC 5C KC')
    """
    return new_cards(fitting(read_table(melds)))


def partitions(cards):
    """Return each table that melds all the cards, in table order. Raises `PositionError` for over 20 cards."""
    cdef Cards mask = _read_loose_cards(cards)
    return [way.melds for way in _arrangements(mask, mask)]


def best_melds(cards):
    """Return the `Arrangement` with the fewest unmatched points, and of those the fewest melds.

    Raises `PositionError` for over 20 cards.

    >>> best_melds("2C 3C 4C 4D 4H KS")
    Arrangement(melds='4C 4D 4H', unmatched='2C 3C KS')
    """
    cdef Cards mask = _read_loose_cards(cards)
    return _arrange(mask, best_table(mask))


def kernel():
    """Return the code path of the batches and the bots: "avx2", "sse4", "neon" or "portable".

    It is the best that this machine can run, unless COONCAN_KERNEL names another. All give the same answers.
    """
    return path_name(vector_bits())
