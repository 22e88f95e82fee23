"""What goes into a network, and what comes out. `network.h` has the arithmetic."""

from libc.stdint cimport int16_t, int64_t


cdef extern from "cooncan_core/kernel/network.h" nogil:
    enum: FIRST_UNITS, SECOND_UNITS, OUTPUTS, MAX_FACTS

    ctypedef struct Facts:
        int count
        int16_t[MAX_FACTS] rows

    ctypedef struct Layers:
        pass

    ctypedef struct Network:
        const Layers* layers
        const int16_t* rows
        bint avx2

    void run_network(const Network* network, const Facts* facts, int* outputs) noexcept

cdef enum:
    DOUBLING = 4096  # an output is a logarithm: greater by this much means twice as likely
    CERTAIN = 1 << 15

# One seat's, out of CERTAIN. What is left is the chance of a tableau.
cdef struct Chances:
    int win, lose


cdef inline void add_fact(Facts* facts, int row) noexcept nogil:
    facts.rows[facts.count] = row
    facts.count += 1


cdef inline int note(Facts* facts, int row, int count, int counts) noexcept nogil:
    """Notes a count in the block of rows that starts at `row`, and returns where the next block starts.

    The block has `counts` rows, and its last serves for all higher counts.
    """
    add_fact(facts, row + min(count, counts - 1))
    return row + counts


cdef inline int note_pair(Facts* facts, int row, int one, int ones, int other, int others) noexcept nogil:
    """As `note`, with a row for each pair of counts."""
    return note(facts, row, min(one, ones - 1) * others + min(other, others - 1), ones * others)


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
