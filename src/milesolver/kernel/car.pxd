"""The rule options, a car, and what each card does to a car."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from .deck cimport FIRST_SAFETY, MILES_200, SAFETIES, Cards, miles_of, only

cdef enum:
    MAX_SEATS = 6
    MAX_SIDES = 3
    EXTENDED_GOAL = 1000

# Bit `card - FIRST_HAZARD` for a hazard, which is bit `card - FIRST_REMEDY` for its remedy.
ctypedef uint8_t Troubles

cdef enum:
    BREAKDOWNS = 0b00111  # out of gas, flat tire, accident
    LIMITED = 0b01000
    STOPPED = 0b10000
    HALTS = 0b10111  # a car has at most one of these, and rolls when it has none

# No struct of a position has padding, so positions compare as bytes.
cdef struct Options:
    int32_t goal
    int32_t speed_limit
    int32_t max_turns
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

cdef struct PackedCar:  # one word
    uint16_t miles
    Troubles troubles
    uint8_t safeties  # bit `card - FIRST_SAFETY`
    uint16_t two_hundreds
    uint16_t coups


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


cdef inline Troubles guarded_by(int safeties) noexcept nogil:
    """The troubles that these safeties prevent. Right of way prevents both the limit and the stop."""
    return safeties | (safeties & LIMITED) << 1


cdef inline bint is_rolling(const PackedCar* car) noexcept nogil:
    return not car.troubles & HALTS


cdef inline void drive(PackedCar* car, int card) noexcept nogil:
    car.miles += miles_of(card)
    car.two_hundreds += card == MILES_200


cdef inline void mend(PackedCar* car, Troubles troubles, bint needs_roll) noexcept nogil:
    if needs_roll and car.troubles & troubles & BREAKDOWNS:
        car.troubles |= STOPPED
    car.troubles &= ~(troubles | guarded_by(car.safeties))


cdef inline void protect(PackedCar* car, int safety, bint needs_roll) noexcept nogil:
    car.safeties |= only(safety - FIRST_SAFETY)
    mend(car, guarded_by(car.safeties), needs_roll)
