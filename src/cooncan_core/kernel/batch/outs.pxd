"""A table of the holdings that have an out, made from the winning sets.

The rules treat all suits alike, so it keeps only holdings whose suits are in order. That is 21,632 of the 297,564
with ten cards: few enough to stay in the processor's cache.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from common.bits cimport lowest, without_lowest

from ..rules.deck cimport CLUBS, DECK, Cards, in_melds
from ..rules.melding cimport find_outs
from .perfect_hash cimport BUCKETS, SLOTS, Placing, add_key, choose_shifts, product_of, slot_of, stamp_of
from .winning cimport Wins, cards_of_way

# For one hand size: 544 KB.
cdef struct Outs:
    uint16_t[BUCKETS] shifts
    uint64_t[SLOTS] slots  # stamp (24 bits) | outs (40 bits)

# Suits in rising order. Each is: its cards (10 bits) | where they were in the mask (6 bits).
cdef struct Suits:
    uint32_t first, second, third, fourth


cdef inline bint may_have_outs(Cards holding) noexcept nogil:
    """The cards in no meld must all go in the out's: so they are two at most, or lie within five ranks of one suit."""
    cdef Cards loose = holding & ~in_melds(holding)
    return (without_lowest(without_lowest(loose)) == 0) | (loose >> 5 < lowest(loose))


cdef inline uint32_t _suit_at(Cards cards, int start) noexcept nogil:
    return (cards >> start & CLUBS) << 6 | start


cdef inline void _order(uint32_t* low, uint32_t* high) noexcept nogil:
    cdef uint32_t least = min(low[0], high[0])
    low[0], high[0] = least, low[0] ^ high[0] ^ least


cdef inline Suits _sort_suits(Cards cards) noexcept nogil:
    cdef Suits suits = Suits(_suit_at(cards, 0), _suit_at(cards, 10), _suit_at(cards, 20), _suit_at(cards, 30))
    _order(&suits.first, &suits.second)
    _order(&suits.third, &suits.fourth)
    _order(&suits.first, &suits.third)
    _order(&suits.second, &suits.fourth)
    _order(&suits.second, &suits.third)
    return suits


cdef inline Cards _sorted_cards(Suits suits) noexcept nogil:
    return suits.first >> 6 | suits.second >> 6 << 10 | suits.third >> 6 << 20 | <Cards>(suits.fourth >> 6) << 30


cdef inline Cards look_up_sorted(const Outs* outs, Cards holding) noexcept nogil:
    cdef uint64_t product = product_of(holding)
    cdef uint64_t found = outs.slots[slot_of(outs.shifts, product)] ^ stamp_of(product) << 40
    return found & (0 - <uint64_t>(found <= DECK))  # a branch here would be a guess


cdef inline Cards look_up_outs(const Outs* outs, Cards holding) noexcept nogil:
    cdef Suits suits = _sort_suits(holding)
    cdef Cards found = look_up_sorted(outs, _sorted_cards(suits))
    return (
        (found & CLUBS) << (suits.first & 63) | (found >> 10 & CLUBS) << (suits.second & 63)
        | (found >> 20 & CLUBS) << (suits.third & 63) | found >> 30 << (suits.fourth & 63)
    )


cdef inline void make_outs(Outs* outs, Placing* placing, const Wins* wins) noexcept nogil:
    """Goes twice through the winning sets less each card: to find each holding a slot, and then to fill it."""
    cdef Cards cards, rest, holding
    cdef uint64_t product
    cdef int way, placed
    for placed in range(2):
        for way in range(wins.starts[<int>SLOTS]):
            cards = cards_of_way(wins, wins.ways[way])
            rest = cards if cards == _sorted_cards(_sort_suits(cards)) else 0
            while rest:
                holding, rest = _sorted_cards(_sort_suits(cards ^ lowest(rest))), without_lowest(rest)
                product = product_of(holding)
                if placed:
                    outs.slots[slot_of(outs.shifts, product)] = stamp_of(product) << 40 | find_outs(holding, 0)
                else:
                    add_key(placing, product)
        if not placed:
            choose_shifts(placing, outs.shifts)
