"""Words as sets of bits."""

from libc.stdint cimport uint64_t


cdef extern from "common/bits.h" nogil:
    int count_bits(uint64_t bits) noexcept
    int lowest_index(uint64_t bits) noexcept  # undefined for 0
    int highest_index(uint64_t bits) noexcept  # the same
    void fetch_ahead(const void* place, int bytes) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t lowest(uint64_t bits) noexcept nogil:
    return bits & (0 - bits)


cdef inline uint64_t without_lowest(uint64_t bits) noexcept nogil:
    return bits & (bits - 1)


cdef inline int nth_index(uint64_t bits, int n) noexcept nogil:
    """The index of the set bit that has `n` set bits below it."""
    for _ in range(n):
        bits = without_lowest(bits)
    return lowest_index(bits)
