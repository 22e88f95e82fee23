from .kernel.bots.game_chances cimport ChanceTable
from .kernel.bots.lookahead cimport Weights


cdef class Evaluator:
    cdef Weights weights


cdef class GameChances:
    cdef ChanceTable table
