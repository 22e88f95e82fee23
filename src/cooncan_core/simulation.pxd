cimport cython

from .kernel.heuristic cimport Weights


@cython.final
cdef class Heuristic:
    cdef Weights weights
