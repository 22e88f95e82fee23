"""A perfect hash of the sets of cards that go out, made from the rules at first use.

Multiplying by an odd number permutes the 40-bit masks. The product splits into

    bucket (14 bits) | middle (16 bits) | low (10 bits)

A set lives in slot `middle ^ shifts[bucket]`, which stores the product without its middle. The slot's number gives
the middle back, so a match is a match of all 40 bits. Both arrays together take 288 KB.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from .deck cimport DECK, Cards

cdef struct Lookup:
    uint64_t multiplier
    uint16_t[1 << 14] shifts
    uint32_t[1 << 16] slots


cdef inline Cards lonely(Cards cards) noexcept nogil:
    """Cards with no neighbour, and no peer in the next two suits round. None of them can be melded."""
    cdef Cards wrapped = cards | (cards << 40)
    return cards & ~((cards << 1) | (cards >> 1) | (wrapped >> 10) | (wrapped >> 20))


cdef inline uint32_t stamp(uint64_t product) noexcept nogil:
    return <uint32_t>((product >> 26) << 10 | (product & 1023))


cdef inline bint is_winning(const Lookup* lookup, Cards cards) noexcept nogil:
    cdef uint64_t product = (cards * lookup.multiplier) & DECK
    return lookup.slots[<uint16_t>(product >> 10) ^ lookup.shifts[product >> 26]] == stamp(product)
