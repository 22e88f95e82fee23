from .kernel.game cimport Position
from .state cimport View


cdef int count_drawn(const Position* before, int action, const Position* after) noexcept nogil
cdef list seen_by(list events, View view)
cdef list seen_moves(View view)
