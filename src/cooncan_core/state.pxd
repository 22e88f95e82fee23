cimport cython

from .kernel.game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    cdef object past  # the moves after any exchange, as nested (earlier past, seat, move), so that play is O(1)

    cdef list list_legal_moves(self)
    cdef bytes key(self)


@cython.final
cdef class State(Situation):
    pass


@cython.final
cdef class View(Situation):
    cdef readonly int seat


cdef State new_state(const Position* position, object rules, object past)
