from .kernel.game cimport Position


cdef int set_opening(Position* position, object rules, object hands, object stock, object seed) except -1
cdef int set_position(Position* position, object rules, dict fields) except -1
cdef int set_seen_position(Position* position, object rules, dict fields) except -1
cdef int set_table(Position* position, rules, hand, cars, discards, played, goal, extended_by) except -1
