from .kernel.rules.game cimport Position
from .kernel.rules.options cimport Options


cdef class Move:
    cdef int _kind  # its place in `MoveKind`
    cdef int _card  # or NO_CARD
    cdef int _target  # or NOBODY


cdef Move read_move(object move)
cdef Move move_of(const Position* position, int action)
cdef list list_moves(const Position* position)
cdef int action_of(const Options* rules, int side, Move move) noexcept
cdef int legal_action(const Position* position, Move move) except -1
