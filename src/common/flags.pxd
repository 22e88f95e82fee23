"""Sets too large for one word, and sets written out with a byte for each member."""

from libc.stdint cimport uint8_t, uint64_t

from common.bits cimport bit, lowest_index, without_lowest


cdef inline void flag(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] |= bit(index & 63)


cdef inline bint has_flag(const uint64_t* words, int index) noexcept nogil:
    return words[index >> 6] >> (index & 63) & 1


cdef inline void raise_flags(uint8_t* row, uint64_t bits) noexcept nogil:
    """Write a 1 for each bit that is set, and leave the other bytes alone."""
    while bits:
        row[lowest_index(bits)] = 1
        bits = without_lowest(bits)
