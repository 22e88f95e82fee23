cimport cython

from common.chance cimport Generator

from .kernel.bots.network cimport Network
from .kernel.rules.game cimport Play, Position


@cython.final
cdef class Evaluator:
    cdef void* memory
    cdef Network values  # a move's chances
    cdef Network hands  # how well a hidden hand fits what its owner did


cdef Play choose_by_level(
    const Position* position, const Network* network, int level, Generator* generator, Play* room
) noexcept nogil
