"""What cannot be on a table. These run without the GIL, so that a batch is checked by the same code as one position."""

from common.bits cimport count_bits

from .car cimport BREAKDOWNS, LIMITED, STOPPED, PackedCar, guarded_by
from .deck cimport FIRST_HAZARD, FIRST_SAFETY, MILES_200, STOP
from .options cimport Options, laid_miles

cdef enum Fault:
    SOUND
    # Of any car:
    ODD_MILES, TOO_FEW_MILES, GUARDED_HAZARD, TOO_MANY_COUPS
    # Under given rules:
    BEYOND_GOAL, TOO_MANY_200S, AUTOMATIC_COUP, SAFETIES_UNCOUNTED


cdef inline void give_way(PackedCar* car) noexcept nogil:
    """Let right of way cancel a stop and a limit in a car that a user describes."""
    car.troubles &= ~(guarded_by(car.safeties) & (LIMITED | STOPPED))


cdef inline Fault car_fault(const PackedCar* car) noexcept nogil:
    if car.miles % 25:
        return ODD_MILES
    if car.miles < 200 * car.two_hundreds:
        return TOO_FEW_MILES
    if car.troubles & car.safeties & BREAKDOWNS:
        return GUARDED_HAZARD
    return TOO_MANY_COUPS if car.coups and car.coups > count_bits(car.safeties) else SOUND


cdef inline int driven_miles(const PackedCar* car, const Options* rules) noexcept nogil:
    """Those of a car's miles that mileage cards gave."""
    return car.miles - laid_miles(rules, count_bits(car.safeties), car.coups)


cdef inline Fault rules_fault(const PackedCar* car, const Options* rules, int most_miles) noexcept nogil:
    if car.miles > most_miles:
        return BEYOND_GOAL
    if car.two_hundreds > rules.max_two_hundreds:
        return TOO_MANY_200S
    if not rules.exact and driven_miles(car, rules) < 200 * car.two_hundreds:
        return SAFETIES_UNCOUNTED
    return AUTOMATIC_COUP if car.coups and rules.auto_safeties else SOUND


cdef inline void count_shown(const PackedCar* car, int* counts) noexcept nogil:
    """Add the cards that a car is sure to have on it. A stopped car may never have met a stop."""
    cdef int place
    counts[MILES_200] += car.two_hundreds
    for place in range(STOP - FIRST_HAZARD):
        counts[FIRST_SAFETY + place] += car.safeties >> place & 1
        counts[FIRST_HAZARD + place] += car.troubles >> place & 1
