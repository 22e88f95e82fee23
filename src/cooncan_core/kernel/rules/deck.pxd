"""Sets of cards as 40-bit masks.

    bit   39 ..... 30   29 ..... 20   19 ..... 10   9 ...... 0
    card  KS ..... AS   KH ..... AH   KD ..... AD   KC ..... AC

A shift by one steps along a suit, and a shift by ten steps to the same rank in the next suit.
"""

from libc.stdint cimport uint64_t

from common.bits cimport lowest

ctypedef uint64_t Cards
ctypedef uint64_t Ranks  # ten bits, laid out like the clubs

cdef enum:
    DECK_SIZE = 40
    SUIT_SIZE = 10
    NO_CARD = -1
    MIN_HAND_SIZE = 7
    MAX_HAND_SIZE = 10

cdef extern from * nogil:
    """
    #define DECK 0xFFFFFFFFFFULL
    #define CLUBS 0x3FFULL
    #define ACES 0x40100401ULL
    #define KINGS (ACES << 9)
    #define RUN_STARTS (ACES * 0xFF)
    """
    const Cards DECK, CLUBS, ACES, KINGS
    const Cards RUN_STARTS  # ace to jack


cdef inline Ranks ranks_of(Cards cards) noexcept nogil:
    cards |= cards >> 20
    return (cards | cards >> 10) & CLUBS


cdef inline Cards of_ranks(Ranks ranks) noexcept nogil:
    return ranks * ACES


cdef inline Cards of_lowest_rank(Cards cards) noexcept nogil:
    """All four cards of the lowest rank among `cards`."""
    return of_ranks(lowest(ranks_of(cards)))


cdef inline Cards above(Cards cards) noexcept nogil:
    return (cards & ~KINGS) << 1


cdef inline Cards beneath(Cards cards) noexcept nogil:
    return (cards & ~ACES) >> 1


cdef inline Cards in_runs(Cards cards) noexcept nogil:
    """The cards that lie in some run of three or more."""
    cdef Cards starts = cards & (cards >> 1) & (cards >> 2) & RUN_STARTS
    return starts | (starts << 1) | (starts << 2)


cdef inline Cards in_sets(Cards cards) noexcept nogil:
    """The cards whose rank is there three or four times: in both suits of one pair, and either of the other."""
    cdef Cards both = cards & (cards >> 20), either = cards | (cards >> 20)
    return cards & of_ranks(((both & (either >> 10)) | (either & (both >> 10))) & CLUBS)


cdef inline Cards in_melds(Cards cards) noexcept nogil:
    return in_runs(cards) | in_sets(cards)


cdef inline Cards completers(Cards cards) noexcept nogil:
    """The other cards that would make a meld with two of these."""
    cdef Cards up = above(cards), down = beneath(cards)
    cdef Cards both = cards & (cards >> 20), either = cards | (cards >> 20)
    cdef Ranks pairs = (both | (both >> 10) | (either & (either >> 10))) & CLUBS
    return ((up & down) | above(up & cards) | beneath(down & cards) | of_ranks(pairs)) & ~cards


cdef inline Cards least_renaming(Cards cards) noexcept nogil:
    """The same cards with the suits renamed so that the mask is least: sorted, with the greatest as clubs."""
    cdef Ranks a = cards & CLUBS, b = cards >> 10 & CLUBS, c = cards >> 20 & CLUBS, d = cards >> 30
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, b, c, d = max(a, c), max(b, d), min(a, c), min(b, d)
    return a | max(b, c) << 10 | min(b, c) << 20 | d << 30
