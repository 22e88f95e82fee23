from .kernel.bots.lookahead cimport Weights


cdef class Evaluator:
    cdef Weights weights
