"""Whole numbers of 128 bits, which MSVC has no type for."""

from libc.stdint cimport uint32_t, uint64_t

cdef struct Wide:
    uint64_t low, high


cdef inline Wide wide_sum(Wide one, Wide other) noexcept nogil:
    cdef uint64_t low = one.low + other.low
    return Wide(low, one.high + other.high + (low < one.low))


cdef inline Wide wide_times(Wide number, uint32_t factor) noexcept nogil:
    cdef uint64_t carry = ((number.low >> 32) * factor + (<uint64_t><uint32_t>number.low * factor >> 32)) >> 32
    return Wide(number.low * factor, number.high * factor + carry)


cdef inline Wide wide_max(Wide one, Wide other) noexcept nogil:
    return one if (one.high > other.high) | (one.high == other.high) & (one.low > other.low) else other


cdef inline double roughly(Wide number) noexcept nogil:
    return <double>number.high * 18446744073709551616.0 + <double>number.low
