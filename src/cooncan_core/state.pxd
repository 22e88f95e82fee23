cimport cython

from .kernel.rules.game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    """The `Rules` of this deal."""
    cdef object past  # the moves after any exchange, as nested (earlier past, seat, move), so that play is O(1)
    # The two halves of its `_cardkit.history.origin.Origin`, which may hold hidden cards. Only `_origin_of` reads them.
    cdef Situation source  # kept apart, so that a move or a view need not make an origin
    cdef object origin  # if there is no source; None if nothing is known but the history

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
