from .game cimport Game


cdef class Situation:
    cdef Game game
    cdef readonly object rules
    cdef tuple past  # None, or (the past before it, seat, move)

    cdef bytes position(self)


cdef object core_key()
