"""The rule options."""

from libc.stdint cimport int8_t

# Each member is filled in from the field of `Rules` that has its name.
cdef struct Options:
    int8_t hand_size, players, exchange, force_drawn
