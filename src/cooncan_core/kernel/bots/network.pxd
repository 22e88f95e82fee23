"""What goes into a network, and what comes out. `network.h` has the arithmetic."""

from libc.stdint cimport int16_t, int64_t

from common.network cimport OUTPUTS, Layers

from ..vectors cimport Vectors


cdef extern from "cooncan_core/kernel/bots/network.h" nogil:
    enum: FIRST_UNITS, MAX_FACTS

    ctypedef struct Facts:
        int count
        int16_t[MAX_FACTS] rows

    ctypedef struct Head:
        pass

    ctypedef struct Network:
        const Vectors* vectors

    const char* ROW_ZERO
    void add_fact(Facts* facts, const char* row) noexcept
    void note(Facts* facts, const void* feature, int count) noexcept
    void note_pair(Facts* facts, const void* feature, int one, int other) noexcept
    Network open_network(const Head* head, Layers* room, const Vectors* vectors) noexcept
    void run_network(const Network* network, const Facts* facts, int* outputs) noexcept

cdef enum:
    DOUBLING = 4096  # an output is a logarithm: greater by this much means twice as likely
    CERTAIN = 1 << 15

# One seat's, out of CERTAIN. What is left is the chance of a tableau.
cdef struct Chances:
    int win, lose


cdef inline int64_t odds(int shortfall) noexcept nogil:
    """CERTAIN, halved for each DOUBLING of `shortfall`. Between whole ones, a cubic is within 0.02%."""
    cdef int64_t part = shortfall % DOUBLING
    cdef int64_t fall = part * (22660 - part * (7560 - part * 1284 // DOUBLING) // DOUBLING) // DOUBLING
    return (CERTAIN - fall) >> min(shortfall // DOUBLING, 16)


cdef inline Chances judge(const Network* network, const Facts* facts) noexcept nogil:
    """The outputs are the odds of a win and of a loss, each against a tableau."""
    cdef int[OUTPUTS] outputs
    run_network(network, facts, outputs)
    cdef int most = max(outputs[0], outputs[1], 0)
    cdef int64_t win = odds(most - outputs[0]), lose = odds(most - outputs[1]), total = win + lose + odds(most)
    return Chances(win * CERTAIN // total, lose * CERTAIN // total)
