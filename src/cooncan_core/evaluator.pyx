"""The two networks that the bots judge by, and the moves that they choose without search."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int16_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from common.chance cimport Generator
from common.cpu cimport uses_avx2
from common.levels cimport BEGINNER, GREEDY

from .kernel.clues cimport CLUE_ROWS
from .kernel.features cimport VALUE_ROWS, Outlook, look
from .kernel.network cimport FIRST_UNITS, Chances, Layers
from .kernel.policy cimport WIN, Shortlist, chances_after, choose_play, rank_moves, worth_of
from .moves cimport Move, new_move
from .state cimport View

cdef enum:
    CACHE_LINE = 64


cdef size_t _size(int rows) noexcept:
    return sizeof(Layers) + rows * FIRST_UNITS * sizeof(int16_t)


cdef Network _network(const char* start) except *:
    return Network(<const Layers*>start, <const int16_t*>(start + sizeof(Layers)), uses_avx2())


cdef int _check_mover(View view) except -1:
    if view.position.to_move != view.seat:
        raise ValueError("this seat is not to move")
    return 0


@cython.final
cdef class Evaluator:
    """A set of weights. It never changes, so threads may share it."""

    def __cinit__(self, bytes weights not None):
        """For the value network and then the hand network: its `Layers` and its rows, in this machine's byte order."""
        cdef size_t size = _size(VALUE_ROWS) + _size(CLUE_ROWS)
        if <size_t>len(weights) != size:
            raise ValueError(f"the weights must take {size} bytes, not {len(weights)}")
        self.memory = PyMem_Malloc(size + CACHE_LINE)
        if self.memory == NULL:
            raise MemoryError
        cdef char* start = <char*>self.memory + (CACHE_LINE - <uintptr_t>self.memory % CACHE_LINE)
        memcpy(start, <const char*>weights, size)
        self.values, self.hands = _network(start), _network(start + _size(VALUE_ROWS))

    def __dealloc__(self):
        PyMem_Free(self.memory)

    def choose(self, View view not None, int level=GREEDY, uint64_t seed=0):
        """The move of `beginner`, `casual` or `greedy`, which are levels 1 to 3."""
        cdef Generator generator = seed
        _check_mover(view)
        if not BEGINNER <= level <= GREEDY:
            raise ValueError(f"level must be from {BEGINNER} to {GREEDY}, not {level}")
        return new_move(choose_play(&view.position, &self.values, level, &generator, NULL))

    def shortlist(self, View view not None):
        """The moves that `greedy` thinks best, in order, with their expected returns; or none, if it sees no choice."""
        cdef Shortlist best
        cdef int i
        _check_mover(view)
        rank_moves(&view.position, &self.values, &best)
        return {new_move(best.options[i].play): best.options[i].worth / <double>WIN for i in range(best.count)}

    def worths(self, View view not None):
        """The expected return of each legal move."""
        cdef list moves = view.legal_moves()
        cdef Outlook outlook
        cdef Chances chances
        cdef dict worths = {}
        if moves:
            look(&outlook, &view.position)
        for move in moves:
            chances = chances_after(&outlook, &self.values, (<Move>move).play)
            worths[move] = worth_of(&view.position, chances) / <double>WIN
        return worths
