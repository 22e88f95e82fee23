cimport cython

from .kernel.game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    """The `Rules` of this deal."""
    cdef object past  # the moves after any exchange, as nested (earlier past, seat, move), so that play is O(1)
    # Whence its events are worked out. It may hold hidden cards, so nothing but `common/past.pxi` reads it:
    #   a State       for a state, the one that its moves were played from; for a view, the one that it shows
    #   a str         "dealt" or "built": it is the start
    #   (situation,)  the view that it was sampled from, or the state whose stock was stacked
    #   a list        its events, as told or stored; or a function that gives them
    #   None          nothing is known but its history
    cdef object origin

    cdef list list_legal_moves(self)
    cdef bytes key(self)


@cython.final
cdef class State(Situation):
    pass


@cython.final
cdef class View(Situation):
    cdef readonly int seat
    """The seat whose view this is."""


cdef State new_state(const Position* position, object rules, object past)
