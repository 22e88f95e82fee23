cimport cython

from .game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    cdef object chain  # the moves after any exchange, as nested (earlier chain, seat, move), so that play is O(1)

    cdef list list_legal_moves(self)
    cdef bytes key(self)


@cython.final
cdef class State(Situation):
    pass


cdef State new_state(const Position* position, object rules, object chain)
cdef int check_gift(const Position* position, int seat, bint possible) except -1
