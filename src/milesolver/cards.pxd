from .kernel.rules.deck cimport Hand


cdef class Card:
    cdef readonly int _index


cdef Card card_at(int index)
cdef int read_card(object card) except -1
cdef bytes read_cards(object cards)
cdef tuple cards_of(Hand hand)
cdef str name_of(int card)
