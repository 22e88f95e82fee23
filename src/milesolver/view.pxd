from .situation cimport Situation


cdef class View(Situation):
    cdef readonly int seat

    cdef bytes position(self)
