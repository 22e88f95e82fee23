from .kernel.game cimport Position
from .moves cimport Move
from .state cimport View


cdef int tell_outcome(const Position* before, Move move, const Position* after, list events) except -1
cdef list seen_by(list events, View view)
cdef list seen_moves(View view)
