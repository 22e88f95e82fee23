"""Sets too large for one word, and sets written out with a byte for each member."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from common.bits cimport bit


cdef extern from "common/flags.h" nogil:
    const uint8_t BYTE_FLAGS[256][8]


cdef inline void flag(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] |= bit(index & 63)


cdef inline bint has_flag(const uint64_t* words, int index) noexcept nogil:
    return words[index >> 6] >> (index & 63) & 1


cdef inline void write_flags(uint8_t* row, uint64_t bits, int count) noexcept nogil:
    """The lowest `count` bits, a byte each. No branch depends on them, which beats visiting only those that are set."""
    cdef int place
    for place in range(count >> 3):
        memcpy(row + 8 * place, BYTE_FLAGS[bits >> 8 * place & 0xFF], 8)
    for place in range(count & ~7, count):
        row[place] = bits >> place & 1
