from .table cimport Table


cdef class View(Table):
    cdef readonly int seat

    cdef bytes position(self)
