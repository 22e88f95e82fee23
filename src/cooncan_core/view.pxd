cimport cython

from .state cimport Situation


@cython.final
cdef class View(Situation):
    cdef readonly int seat
