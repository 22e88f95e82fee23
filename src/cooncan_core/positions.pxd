from common.chance cimport Generator

from .kernel.rules.game cimport Position


cdef Position blank_position(object rules) except *
cdef int deal_around(Position* position, object hands, Generator generator) except -1
cdef Position read_opening(object hands, object stock, object dead, object rules) except *
cdef Position read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules) except *
cdef Position read_seen_position(seat, hand, melds, upcard, dead, phase, to_move, giver, rules) except *
cdef object read_history(Position* position, object history)
