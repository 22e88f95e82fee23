from .situation cimport Situation


cdef class State(Situation):
    pass


cdef State new_state(object rules, tuple past)
