from .game cimport Game


cdef class Move:
    cdef int _kind  # its place in `MoveKind`
    cdef int _card  # or NO_CARD
    cdef int _target  # or NOBODY


cdef Move read_move(object move)
cdef Move move_of(const Game* game, int action)
cdef list list_moves(const Game* game)
cdef int legal_action(const Game* game, Move move) except -1
