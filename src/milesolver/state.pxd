from .kernel.game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    cdef tuple past  # None, or (the past before it, seat, move)

    cdef bytes key(self)


cdef class State(Situation):
    pass


cdef class View(Situation):
    cdef readonly int seat

    cdef bytes key(self)


cdef State new_state(object rules, tuple past)
