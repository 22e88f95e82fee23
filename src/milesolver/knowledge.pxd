from common.chance cimport Generator

from .kernel.rules.trail cimport Trail


cdef class Knowledge:
    cdef Trail trail
    cdef bytearray memory
    cdef readonly bint fits

    cdef bint _follow(self, list piles, list trail, Generator generator) except -1
    cdef void _point(self) noexcept
    cdef Knowledge copy(self)
