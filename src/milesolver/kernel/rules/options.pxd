"""The rule options, and the seating that follows from them."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from .deck cimport SAFETIES, Cards

cdef enum:
    MAX_SEATS = 6
    MAX_SIDES = 4
    EXTENDED_GOAL = 1000

# Each member but `sides` is filled in from the field of `Rules` that has its name. There is no padding.
cdef struct Options:
    int32_t goal
    int32_t max_turns
    uint16_t speed_limit
    uint16_t safety_miles
    uint16_t coup_miles
    uint16_t players
    uint16_t sides
    uint8_t max_two_hundreds
    uint8_t extension
    uint8_t short_deck
    uint8_t roll_after_remedy
    uint8_t safety_restarts
    uint8_t auto_safeties
    uint8_t reshuffle
    uint8_t scoring
    uint8_t singly
    uint8_t nearest_wins
    uint8_t play_out
    uint8_t exact
    uint8_t draw_discard
    uint8_t discard_cancelled


cdef inline int side_of(const Options* rules, int seat) noexcept nogil:
    return seat - rules.sides if seat >= rules.sides else seat


cdef inline int next_seat(const Options* rules, int seat) noexcept nogil:
    return 0 if seat + 1 == rules.players else seat + 1


cdef inline int rival_of(const Options* rules, int side, int steps) noexcept nogil:
    """The side that lies `steps` places on, in the order of play."""
    return side_of(rules, side + steps)


cdef inline Cards laid_at_once(const Options* rules) noexcept nogil:
    """The cards that are laid as soon as they are dealt or drawn, and so are never in a hand or the discards."""
    return SAFETIES if rules.auto_safeties else 0


cdef inline int laid_miles(const Options* rules, int safeties, int coups) noexcept nogil:
    """The miles that so many safeties give their car, if `coups` of them were laid as coups fourres."""
    return rules.safety_miles * (safeties - coups) + rules.coup_miles * coups
