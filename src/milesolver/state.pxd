from .kernel.rules.game cimport Position
from .knowledge cimport Knowledge


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    """The `Rules` of this hand."""
    cdef readonly object series
    """The game as it stood before this hand, if `Series.deal` dealt it; else None. It is no part of `==`."""
    cdef tuple past  # None, or (the past before it, seat, move)
    # The two halves of its `_cardkit.history.origin.Origin`, which may hold hidden cards. Only `_origin_of` reads them.
    cdef Situation source  # kept apart, so that a move or a view need not make an origin
    cdef object origin  # if there is no source; None if nothing is known but the history

    cdef bytes key(self)


cdef class State(Situation):
    pass


cdef class View(Situation):
    cdef readonly int seat
    """The seat whose view this is."""
    cdef readonly tuple _guessed  # the cards of `played` that `from_table` was not told; or None
    cdef object known  # its `Knowledge`, once that has been asked for, or False if it has none

    cdef bytes key(self)
    cdef Knowledge knowledge(self)


cdef State new_state(object rules, object series, tuple past)
