"""A car, and what each card does to a car."""

from libc.stdint cimport uint8_t, uint16_t

from .deck cimport FIRST_SAFETY, MILES_200, miles_of, only

# Bit `card - FIRST_HAZARD` for a hazard, which is bit `card - FIRST_REMEDY` for its remedy.
ctypedef uint8_t Troubles

cdef enum:
    BREAKDOWNS = 0b00111  # out of gas, flat tire, accident
    LIMITED = 0b01000
    STOPPED = 0b10000
    HALTS = 0b10111  # a car has at most one of these, and rolls when it has none

cdef struct PackedCar:  # one word
    uint16_t miles
    Troubles troubles
    uint8_t safeties  # bit `card - FIRST_SAFETY`
    uint16_t two_hundreds
    uint16_t coups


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
