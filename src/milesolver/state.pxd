from .kernel.game cimport Position


cdef class Situation:
    cdef Position position
    cdef readonly object rules
    """The `Rules` of this hand."""
    cdef tuple past  # None, or (the past before it, seat, move)
    # Whence its events are worked out. It may hold hidden cards, so nothing but `common/past.pxi` reads it:
    #   a State       for a state, the one that its moves were played from; for a view, the one that it shows
    #   bytes, a str  the deck as dealt, or "built": it is the start
    #   (situation,)  the view that it was sampled from, or the state whose stock was stacked
    #   a list        its events, as told or stored; or a function that gives them
    #   None          nothing is known but its history
    cdef object origin

    cdef bytes key(self)


cdef class State(Situation):
    pass


cdef class View(Situation):
    cdef readonly int seat
    """The seat whose view this is."""

    cdef bytes key(self)


cdef State new_state(object rules, tuple past)
