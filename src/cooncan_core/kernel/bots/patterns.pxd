"""A card's surroundings as one number, the same in every suit and with the ranks turned upside down."""

from libc.stdint cimport uint8_t, uint64_t

from common.bits cimport lowest_index, without_lowest

from ..rules.deck cimport ACES, SUIT_SIZE, Cards, above, beneath
from .network cimport Facts, add_fact


cdef extern from "cooncan_core/kernel/bots/patterns.h" nogil:
    const uint8_t ABOVE[4][4]
    const uint8_t BENEATH[4][4]
    const uint8_t BOTH_SIDES[7][8]
    const uint8_t PEERS[13]

cdef enum:
    PATTERNS = 28 * 10  # the two sides of the card in its suit, in either order; then its three peers


cdef inline Cards partners(Cards cards) noexcept nogil:
    """The cards that make two thirds of a run with one of these."""
    cdef Cards up = above(cards), down = beneath(cards)
    return up | down | above(up) | beneath(down)


cdef inline int count_peers(Cards cards, int card) noexcept nogil:
    """How many of `cards` have this card's rank. The product adds up the four suits in the highest."""
    return (cards >> card % SUIT_SIZE & ACES) * ACES >> 30 & 7


cdef inline uint64_t _spread(Cards cards) noexcept nogil:
    """Sixteen bits to a suit, so that nothing lies beside an ace or a king."""
    cards = cards & 0xFFFFF | cards >> 20 << 32
    return cards & 0x000003FF000003FFULL | cards << 6 & 0x03FF000003FF0000ULL


cdef inline uint64_t _rotated(uint64_t word, int places) noexcept nogil:
    return word >> places | word << (-places & 63)


cdef inline void note_patterns(Facts* facts, const char* rows, Cards cards, Cards held, Cards live) noexcept nogil:
    """Adds a fact for each of `cards`, among a feature's PATTERNS `rows`. No card is held and live."""
    cdef uint64_t others = 0x0004000400040000ULL, mine, free
    cdef int sides, peers
    cards, held, live = _spread(cards), _spread(held) << 2, _spread(live) << 2
    while cards:
        # The card is now bit 2, and its peers are `others`, which the product adds up.
        mine, free = _rotated(held, lowest_index(cards)), _rotated(live, lowest_index(cards))
        sides = BOTH_SIDES[ABOVE[mine >> 3 & 3][free >> 3 & 3]][BENEATH[mine & 3][free & 3]]
        peers = PEERS[((mine & others) + 4 * (free & others)) * 0x0000000100010001ULL >> 50]
        add_fact(facts, rows + 10 * sides + peers)
        cards = without_lowest(cards)
