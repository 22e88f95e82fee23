"""The Mille Bornes score sheet."""

from common.bits cimport count_bits
from common.returns cimport NOBODY

from .car cimport PackedCar


cdef struct Sheet:
    int miles
    int safeties
    int coups
    int trip
    int delayed
    int safe_trip
    int shutout
    int extension


cdef inline Sheet score_side(
    const PackedCar* cars, int sides, int side, int winner, bint stock_empty, int extended_by
) noexcept nogil:
    cdef const PackedCar* car = &cars[side]
    cdef Sheet sheet = Sheet(car.miles, 100 * count_bits(car.safeties), 300 * car.coups, 0, 0, 0, 0, 0)
    cdef int other
    if car.safeties == 0xF:
        sheet.safeties += 300
    if side == winner:
        sheet.trip = 400
        sheet.delayed = 300 if stock_empty else 0
        sheet.safe_trip = 0 if car.two_hundreds else 300
        for other in range(sides):
            if other != side and cars[other].miles == 0:
                sheet.shutout += 500
    if extended_by != NOBODY and (side == extended_by) == (winner == extended_by):
        sheet.extension = 200
    return sheet


cdef inline int total(Sheet sheet) noexcept nogil:
    return (
        sheet.miles + sheet.safeties + sheet.coups + sheet.trip + sheet.delayed + sheet.safe_trip + sheet.shutout
        + sheet.extension
    )
