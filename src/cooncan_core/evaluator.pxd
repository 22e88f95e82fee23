cimport cython

from .kernel.network cimport Network


@cython.final
cdef class Evaluator:
    cdef void* memory
    cdef Network values  # a move's chances
    cdef Network hands  # how well a hidden hand fits what its owner did
