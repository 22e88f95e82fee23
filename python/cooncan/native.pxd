"""The meld questions for Cython: `from cooncan.native cimport outs`. `help(cooncan.native)` describes them."""

from libc.stdint cimport int64_t, uint64_t


cdef int64_t can_go_coon_can(uint64_t holding, int64_t upcard) noexcept nogil
cdef int64_t outs(uint64_t holding, uint64_t gone) noexcept nogil
cdef int64_t points(uint64_t cards) noexcept nogil
cdef int64_t distance(uint64_t holding, uint64_t table, uint64_t gone) noexcept nogil
cdef int64_t is_meld(uint64_t cards) noexcept nogil
