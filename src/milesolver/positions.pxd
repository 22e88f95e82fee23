from common.chance cimport Generator

from .kernel.rules.game cimport Position


cdef bytes set_deal(Position* position, rules, hands, Generator generator, first)
cdef bytes set_opening(Position* position, rules, hands, stock, seed, first)
cdef int set_position(Position* position, object rules, dict fields) except -1
cdef int set_seen_position(Position* position, object rules, dict fields) except -1
cdef int set_series(Position* position, object series) except -1
cdef tuple set_table(Position* position, rules, hand, cars, discards, played, stock_size, goal, extended_by, phase)
cdef object turn_phase(object phase)
