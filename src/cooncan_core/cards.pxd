"""Cards as Python objects, and arguments as masks. The usual forms are read here; `notation.py` reads the rest."""

cimport cython

from .kernel.rules.deck cimport Cards
from .kernel.rules.tables cimport Table


@cython.final
cdef class Card:
    cdef int index


@cython.final
cdef class CardSet:
    cdef readonly Cards mask
    """The set as a number, with bit `int(card)` set for each card."""


cdef enum:
    NOT_PLAIN = -1


cdef object card_or_none(int index)
cdef CardSet new_cards(Cards mask)
cdef tuple new_melds(Table table)
cdef list card_names(Cards mask)
cdef list meld_names(Table table)
cdef str cards_text(Cards mask)
cdef str table_text(Table table)

cdef int plain_card(object card) except -2
cdef Cards plain_cards(object cards) except? 0
cdef Cards plain_bytes(const unsigned char* letters, size_t size) noexcept
cdef list read_sequence(object cards)
cdef int _read_any_card(object card) except -1
cdef Cards _read_any_cards(object cards) except? 0
cdef Table read_table(object melds) except *
cdef int refuse_repeats(Cards repeated) except -1


cdef inline int read_card(object card) except -1:
    return (<Card>card).index if type(card) is Card else _read_any_card(card)


cdef inline Cards read_cards(object cards) except? 0:
    return (<CardSet>cards).mask if type(cards) is CardSet else _read_any_cards(cards)


cdef inline Cards read_optional_cards(object cards) except? 0:
    return 0 if cards is None else read_cards(cards)


cdef inline Cards joined(Cards cards, Cards more) except? 0:
    """The union of cards that must not overlap."""
    if cards & more:
        refuse_repeats(cards & more)
    return cards | more
