"""`Card`, and the passage between users' cards and card indexes."""

cimport cython

from .kernel.rules.deck cimport (
    DECK_SIZE, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAND_SIZE, KINDS, Hand, count_in, miles_of, safety_against,
)

from milesolver._kinds import CardKind
from milesolver._text import notation as _notation

cdef tuple NAMES = _notation.CARD_NAMES, CARD_KINDS = tuple(CardKind)
cdef dict INDEXES = {name: index for index, name in enumerate(NAMES)}


@cython.final
cdef class Card:
    """Card(card, /)\n--\n
    A kind of card, from its English or French name, or from its miles.

    Case, accents and separators do not matter. Cards sort as mileage, remedies, safeties and hazards. Raises
    `CardError` for anything that names no card.

    >>> Card("Feu Vert"), Card("Panne d'essence"), Card("100 km"), Card(100)
    (Card('roll'), Card('out_of_gas'), Card('100'), Card('100'))
    """

    def __cinit__(self, card, /):
        self._index = read_card(card)

    @property
    def kind(self):
        """Its `CardKind`: `mileage`, `hazard`, `remedy` or `safety`."""
        return CARD_KINDS[(self._index >= FIRST_REMEDY) + (self._index >= FIRST_SAFETY) + (self._index >= FIRST_HAZARD)]

    @property
    def miles(self):
        """What it drives, which is 0 for all but mileage."""
        return miles_of(self._index) if self._index < FIRST_REMEDY else 0

    @property
    def remedy(self):
        """The card that mends this hazard. None for any other kind of card."""
        return card_at(self._index - FIRST_HAZARD + FIRST_REMEDY) if self._index >= FIRST_HAZARD else None

    @property
    def safety(self):
        """The card that prevents this hazard. None for any other kind of card."""
        return card_at(safety_against(self._index)) if self._index >= FIRST_HAZARD else None

    def __str__(self):
        return NAMES[self._index]

    def __repr__(self):
        return f"Card({str(self)!r})"

    def __format__(self, spec):
        return format(str(self), spec)

    def __eq__(self, other):
        return self._index == (<Card>other)._index if isinstance(other, Card) else NotImplemented

    def __lt__(self, other):
        return self._index < (<Card>other)._index if isinstance(other, Card) else NotImplemented

    def __le__(self, other):
        return self._index <= (<Card>other)._index if isinstance(other, Card) else NotImplemented

    def __hash__(self):
        return self._index

    def _repr_svg_(self):
        from milesolver._pictures import svg
        return svg(self)

    def __reduce__(self):
        return Card, (str(self),)


cdef tuple CARDS = tuple([Card(name) for name in NAMES])


cdef Card card_at(int index):
    """The card, or None for NO_CARD."""
    return None if index < 0 else <Card>CARDS[index]


cdef str name_of(int card):
    return NAMES[card]


cdef int read_card(object card) except -1:
    if isinstance(card, Card):
        return (<Card>card)._index
    if type(card) is str and card in INDEXES:
        return INDEXES[card]
    return INDEXES[_notation.card_name(card)]


cdef bytes read_cards(object cards):
    """Card indexes in the order given, and never more than a deck of them."""
    cdef char indexes[DECK_SIZE]
    cdef Py_ssize_t place
    cdef tuple items = _plain_items(cards)
    if items is None:
        return bytes([read_card(card) for card in _notation.listed_cards(cards)])
    for place in range(len(items)):
        card = items[place]
        indexes[place] = (<Card>card)._index if type(card) is Card else read_card(card)
    return indexes[:len(items)]


cdef tuple _plain_items(object cards):
    """The items of a short list or tuple, or of text that has only canonical names. Otherwise None."""
    cdef tuple items = None
    if type(cards) is tuple:
        items = <tuple>cards
    elif type(cards) is list and len(<list>cards) <= DECK_SIZE:
        items = tuple(<list>cards)
    elif type(cards) is str and len(<str>cards) <= 16 * (HAND_SIZE + 1):
        items = tuple((<str>cards).replace(", ", ",").split(","))
        for name in items:
            if name not in INDEXES:
                return None
    return items if items is not None and len(items) <= DECK_SIZE else None


cdef tuple cards_of(Hand hand):
    cdef int card
    return tuple([CARDS[card] for card in range(KINDS) for _ in range(count_in(hand, card))])


def to_cards(cards):
    """Reads any accepted form of several cards as a tuple in the order given."""
    return tuple([CARDS[card] for card in read_cards(cards)])
