cimport cython

from .kernel.rules.game cimport Play, Position


@cython.final
cdef class Move:
    cdef Play play

    cdef str _text(self)


cdef Move new_move(Play play)
cdef Move legal_move(const Position* position, object move)
cdef int word_index(tuple words, object word, str name, object error) except -1
