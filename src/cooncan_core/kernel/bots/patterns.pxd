"""A card's surroundings as one number, the same in every suit and with the ranks turned upside down."""

from libc.stdint cimport uint64_t

from common.bits cimport lowest_index, without_lowest

from ..rules.deck cimport ACES, SUIT_SIZE, Cards, above, beneath
from .network cimport Facts, add_fact

cdef enum:
    PATTERNS = 28 * 10  # the two sides of the card in its suit, in either order; then its three peers


cdef inline Cards partners(Cards cards) noexcept nogil:
    """The cards that make two thirds of a run with one of these."""
    cdef Cards up = above(cards), down = beneath(cards)
    return up | down | above(up) | beneath(down)


cdef inline int count_peers(Cards cards, int card) noexcept nogil:
    """How many of `cards` have this card's rank. The product adds up the four suits in the highest."""
    return (cards >> card % SUIT_SIZE & ACES) * ACES >> 30 & 7


cdef inline int _side(Cards held, Cards live, Cards near, Cards far) noexcept nogil:
    """0 if the next card is out of play; or else 1 to 6, for that card live or held and the one beyond it."""
    cdef int beyond = (far & live != 0) + 2 * (far & held != 0)
    return (near & (held | live) != 0) * (1 + 3 * (near & held != 0) + beyond)


cdef inline void note_patterns(Facts* facts, const char* rows, Cards cards, Cards held, Cards live) noexcept nogil:
    """Adds a fact for each of `cards`, among a feature's PATTERNS `rows`. No card is held and live."""
    cdef int card, up, down, kept, peers
    cdef Cards one
    while cards:
        card, cards = lowest_index(cards), without_lowest(cards)
        one = <uint64_t>1 << card
        up = _side(held, live, above(one), above(above(one)))
        down = _side(held, live, beneath(one), beneath(beneath(one)))
        up, down = max(up, down), min(up, down)
        kept, peers = count_peers(held & ~one, card), count_peers((held | live) & ~one, card)
        add_fact(facts, rows + 10 * (up * (up + 1) // 2 + down) + peers * (peers + 1) // 2 + kept)
