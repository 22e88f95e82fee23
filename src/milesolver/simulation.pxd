from .kernel.lookahead cimport Weights


cdef class Evaluator:
    cdef Weights weights
