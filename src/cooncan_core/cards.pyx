"""`Card` and `CardSet`."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, count_bits, lowest_index, without_lowest
from common.chance cimport scramble

from .kernel.rules.deck cimport DECK, DECK_SIZE, NO_CARD, SUIT_SIZE, Cards
from .kernel.rules.melding cimport is_one_meld
from .kernel.rules.tables cimport Table, first_meld, with_meld, without_meld

from _cardkit import arguments
from _cardkit.arguments import whole_number
from _cardkit.errors import CardError, PositionError
from _cardkit.input.frames import is_missing, not_given

cdef tuple NAMES = tuple([rank + suit for suit in "CDHS" for rank in "A234567JQK"])
cdef Py_ssize_t MAX_TEXT = arguments.MAX_TEXT
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields


cdef object _general_reader():
    """Imported at first need, since its patterns would be most of the time that `import cooncan` takes."""
    from cooncan._text import notation as _notation
    return _notation


@cython.final
cdef class Card:
    """Card(card, *, notation='en')\n--\n
    One of the 40 cards, from text such as `"7C"` or from its index.

    `int(card)` is that index, `10 * suit + rank`, and cards sort by it. Short Spanish codes need `notation="es"`.
    Raises `CardError` for anything that names no card.

    >>> Card("7C") == Card(6) == Card("seven of clubs"), Card("10O", notation="es")
    (True, Card('JD'))
    """

    def __cinit__(self, card, *, notation="en"):
        self.index = read_card(card) if notation == "en" else _general_reader().read_card(card, notation)

    @property
    def rank(self):
        """The card's place in `A234567JQK`, from 0 to 9."""
        return self.index % SUIT_SIZE

    @property
    def suit(self):
        """The place of the card's suit in `CDHS`, from 0 to 3."""
        return self.index // SUIT_SIZE

    def __int__(self):
        return self.index

    def __eq__(self, other):
        return self.index == (<Card>other).index if type(other) is Card else NotImplemented

    def __lt__(self, other):
        return self.index < (<Card>other).index if type(other) is Card else NotImplemented

    def __le__(self, other):
        return self.index <= (<Card>other).index if type(other) is Card else NotImplemented

    def __hash__(self):
        return self.index

    def __str__(self):
        return NAMES[self.index]

    def __format__(self, spec, /):
        return format(str(self), spec)

    def __repr__(self):
        return f"Card('{self}')"

    def _repr_svg_(self):
        from cooncan._pictures import svg
        return svg(self)

    def __reduce__(self):
        return Card, (str(self),)


cdef tuple CARDS = tuple([Card(index) for index in range(DECK_SIZE)])


@cython.final
@cython.freelist(32)
cdef class CardSet:
    """CardSet(cards=(), *, notation='en')\n--\n
    An immutable set of cards, from text such as `"AC 2C"` or any iterable of cards.

    It iterates in index order, and has the operators of a `frozenset`; `~` gives the rest of the deck. Short Spanish
    codes need `notation="es"`. Raises `CardError` for an unknown card, and `PositionError` for one named twice.

    >>> CardSet("2c, A♣") | CardSet(["3C"]), len(~CardSet("KS"))
    (CardSet('AC 2C 3C'), 39)
    """

    def __cinit__(self, cards=(), *, notation="en"):
        if cards is BLANK:
            return
        if not isinstance(cards, (str, list, tuple, CardSet)) and cards is not None and is_missing(cards):
            raise not_given("cards must be given", cards)
        self.mask = read_cards(cards) if notation == "en" else _mask(_general_reader().read_cards(cards, notation))

    @staticmethod
    def from_mask(mask):
        """Return the cards whose bits, `1 << int(card)`, are set in `mask`."""
        return new_cards(whole_number("mask", mask, 0, DECK, error=CardError))

    def __len__(self):
        return count_bits(self.mask)

    def __iter__(self):
        return iter([CARDS[index] for index in _indexes(self.mask)])

    def __contains__(self, card):
        return self.mask & bit(read_card(card)) != 0

    def __or__(self, other):
        return new_cards(self.mask | (<CardSet>other).mask) if type(other) is CardSet else NotImplemented

    def __and__(self, other):
        return new_cards(self.mask & (<CardSet>other).mask) if type(other) is CardSet else NotImplemented

    def __xor__(self, other):
        return new_cards(self.mask ^ (<CardSet>other).mask) if type(other) is CardSet else NotImplemented

    def __sub__(self, other):
        return new_cards(self.mask & ~(<CardSet>other).mask) if type(other) is CardSet else NotImplemented

    def __invert__(self):
        return new_cards(self.mask ^ DECK)

    def __eq__(self, other):
        return self.mask == (<CardSet>other).mask if type(other) is CardSet else NotImplemented

    def __le__(self, other):
        return not self.mask & ~(<CardSet>other).mask if type(other) is CardSet else NotImplemented

    def __lt__(self, other):
        return self <= other and self != other if type(other) is CardSet else NotImplemented

    def __hash__(self):
        return <Py_hash_t>(scramble(self.mask) >> 2)

    def __str__(self):
        return cards_text(self.mask)

    def __repr__(self):
        return f"CardSet('{self}')"

    def _repr_svg_(self):
        from cooncan._pictures import svg
        return svg(self)

    def __reduce__(self):
        return CardSet, (str(self),)


cdef object card_or_none(int index):
    return None if index == NO_CARD else CARDS[index]


cdef CardSet new_cards(Cards mask):
    cdef CardSet cards = CardSet.__new__(CardSet, BLANK)
    cards.mask = mask
    return cards


cdef tuple new_melds(Table table):
    cdef list melds = []
    cdef Cards meld
    while table.cards:
        meld = first_meld(table)
        melds.append(new_cards(meld))
        table = without_meld(table, meld)
    return tuple(melds)


cdef list _indexes(Cards mask):
    cdef list indexes = []
    while mask:
        indexes.append(lowest_index(mask))
        mask = without_lowest(mask)
    return indexes


cdef Cards _mask(list indexes) except? 0:
    cdef Cards mask = 0
    for index in indexes:
        mask |= bit(index)
    return mask


cdef list card_names(Cards mask):
    cdef list names = []
    while mask:
        names.append(NAMES[lowest_index(mask)])
        mask = without_lowest(mask)
    return names


cdef list meld_names(Table table):
    cdef list melds = []
    while table.cards:
        melds.append(card_names(first_meld(table)))
        table = without_meld(table, first_meld(table))
    return melds


cdef char* _write_codes(char* end, Cards mask) noexcept:
    """Writes each card's code and a space."""
    cdef int card
    while mask:
        card, mask = lowest_index(mask), without_lowest(mask)
        end[0], end[1] = (<const char*>"A234567JQK")[card % SUIT_SIZE], (<const char*>"CDHS")[card // SUIT_SIZE]
        end[2], end = c" ", end + 3
    return end


cdef str cards_text(Cards mask):
    cdef char[3 * DECK_SIZE] text
    return text[:max(_write_codes(text, mask) - text - 1, 0)].decode("ascii")


cdef str table_text(Table table):
    cdef char[5 * DECK_SIZE] text
    cdef char* end = text
    while table.cards:
        end, table = _write_codes(end, first_meld(table)), without_meld(table, first_meld(table))
        end[0], end[1], end = c"/", c" ", end + 2
    return text[:max(end - text - 3, 0)].decode("ascii")


cdef int refuse_repeats(Cards repeated) except -1:
    raise PositionError(f"{NAMES[lowest_index(repeated)]} appears twice")


# Plain codes, such as `AC 2c,3♣ / 4D 4H 4S`, are read in C. Any surprise sends the whole text to `notation.py`.

cdef int8_t[256] RANK_OF, SUIT_OF
memset(RANK_OF, -1, sizeof(RANK_OF))
memset(SUIT_OF, -1, sizeof(SUIT_OF))
for _index in range(DECK_SIZE):
    for _name in (NAMES[_index], NAMES[_index].lower()):
        RANK_OF[ord(_name[0])], SUIT_OF[ord(_name[1])] = _index % SUIT_SIZE, _index // SUIT_SIZE

cdef enum:
    LONGEST_COPY = 200
    EMOJI_MARK = 0xFE0F

cdef struct Text:
    const uint8_t* next
    const uint8_t* end
    uint8_t[LONGEST_COPY + 1] copy  # of text with suit symbols, which has letters in their place


cdef bint _copy_text(str value, Text* text) noexcept:
    cdef Py_ssize_t place, size = 0
    cdef unsigned int letter
    if len(value) > LONGEST_COPY:
        return False
    for place in range(len(value)):
        letter = PyUnicode_READ(PyUnicode_KIND(value), PyUnicode_DATA(value), place)
        if 0x2660 <= letter < 0x2668:  # ♠♡♢♣♤♥♦♧
            letter = (<const char*>"SHDC")[letter & 3]
        text.copy[size] = min(letter, 0xFF)
        size += letter != EMOJI_MARK
    text.copy[size], text.next, text.end = 0, text.copy, text.copy + size
    return True


cdef inline bint _open_text(object value, Text* text) noexcept:
    if type(value) is not str or PyUnicode_GET_LENGTH(value) > MAX_TEXT:
        return False
    if PyUnicode_KIND(value) != 1:
        return _copy_text(<str>value, text)
    text.next = <const uint8_t*>PyUnicode_DATA(value)
    text.end = text.next + PyUnicode_GET_LENGTH(value)
    return True


cdef inline int _code_at(const uint8_t* letters) noexcept:
    """The card that two letters name, or NO_CARD. The second may be the zero that ends every string."""
    cdef int rank = RANK_OF[letters[0]], suit = SUIT_OF[letters[1]]
    return NO_CARD if rank | suit < 0 else SUIT_SIZE * suit + rank


cdef inline Cards _scan_codes(Text* text) noexcept:
    """Reads up to the first thing that is neither a separator nor a new card."""
    cdef const uint8_t* place = text.next
    cdef Cards cards = 0
    cdef int card
    while place < text.end:
        if place[0] == c' ' or place[0] == c',':
            place += 1
            continue
        card = _code_at(place)
        if card == NO_CARD or cards & bit(card):
            break
        cards |= bit(card)
        place += 2
        if place[0] == c' ':
            place += 1
    text.next = place
    return cards


cdef int plain_card(object card) except -2:
    """A Card, a code or an index; anything else is NO_CARD."""
    cdef Text text
    if type(card) is Card:
        return (<Card>card).index
    if _open_text(card, &text) and text.end - text.next == 2:
        return _code_at(text.next)
    if type(card) is int and 0 <= card < DECK_SIZE:
        return card
    return NO_CARD


cdef int _read_any_card(object card) except -1:
    cdef int index = plain_card(card)
    if index == NO_CARD:
        return _general_reader().read_card(card)
    return index


cdef Cards plain_cards(object cards) except? 0:
    """A CardSet, plain codes, or a list of plain cards with none twice; anything else is NOT_PLAIN."""
    cdef Text text
    cdef Cards mask = 0
    cdef int index
    if type(cards) is CardSet:
        return (<CardSet>cards).mask
    if _open_text(cards, &text):
        mask = _scan_codes(&text)
        if text.next == text.end:
            return mask
    elif type(cards) is list or type(cards) is tuple:
        for card in cards:
            index = plain_card(card)
            if index == NO_CARD or mask & bit(index):
                break
            mask |= bit(index)
        else:
            return mask
    return <Cards>NOT_PLAIN


cdef Cards plain_bytes(const uint8_t* letters, size_t size) noexcept:
    """The same for text in UTF-8."""
    cdef Text text
    if size > LONGEST_COPY:
        return <Cards>NOT_PLAIN
    memcpy(text.copy, letters, size)
    text.copy[size], text.next, text.end = 0, text.copy, text.copy + size
    cdef Cards mask = _scan_codes(&text)
    return mask if text.next == text.end else <Cards>NOT_PLAIN


cdef Cards _read_any_cards(object cards) except? 0:
    cdef Cards mask = plain_cards(cards)
    return _mask(_general_reader().read_cards(cards)) if mask == <Cards>NOT_PLAIN else mask


cdef list read_sequence(object cards):
    """The indexes in the order given."""
    if plain_cards(cards) != <Cards>NOT_PLAIN:
        indexes = [plain_card(card) for card in (cards.split() if type(cards) is str else cards)]
        if NO_CARD not in indexes:
            return indexes
    return _general_reader().read_cards(cards)


cdef Table read_table(object melds) except *:
    cdef Table table = Table(0, 0)
    cdef Text text
    cdef Cards meld
    if melds is None:
        return table
    if _open_text(melds, &text):
        while True:
            meld = _scan_codes(&text)
            if meld & table.cards or (meld and not is_one_meld(meld)):
                break
            table = with_meld(table, meld)
            if text.next == text.end:
                return table
            if text.next[0] != c'/' and text.next[0] != c'|':
                break
            text.next += 1
        table = Table(0, 0)
    for cards in melds if type(melds) is tuple or type(melds) is list else _general_reader().split_melds(melds):
        meld = read_cards(cards)
        joined(table.cards, meld)
        if not is_one_meld(meld):
            raise PositionError(f"{cards_text(meld) or 'an empty group'} is not a meld: {_meld_fault(meld)}")
        table = with_meld(table, meld)
    return table


cdef str _meld_fault(Cards cards):
    if count_bits(cards) < 3:
        return "a meld has at least three cards"
    if len({card.suit for card in new_cards(cards)}) == 1:
        return "a run has no gaps (A 2 3 4 5 6 7 J Q K, with the ace low)"
    return "a set has one rank and a run has one suit; write / between melds"
