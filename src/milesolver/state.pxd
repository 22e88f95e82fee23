from .table cimport Table


cdef class State(Table):
    pass


cdef State new_state(object rules, tuple past)
