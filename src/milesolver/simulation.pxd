from .kernel.bots.game_chances cimport ChanceTable
from .kernel.bots.lookahead cimport Networks, Weights


cdef class Evaluator:
    cdef bytearray memory
    cdef const Weights* weights
    cdef Networks networks


cdef class GameChances:
    cdef ChanceTable table
