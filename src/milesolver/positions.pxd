from .game cimport Game


cdef int set_opening(Game* game, object rules, object hands, object stock, object seed) except -1
cdef int set_position(Game* game, object rules, dict fields) except -1
