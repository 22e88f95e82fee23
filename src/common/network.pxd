"""The layers that both games' value networks have. `network.h` has the arithmetic."""

from libc.stdint cimport int16_t, int64_t


cdef extern from "common/network.h" nogil:
    enum: SECOND_UNITS, OUTPUTS

    ctypedef struct Layers:
        pass

    ctypedef void (*RunLayers)(
        const int16_t* rows, const int16_t* chosen, int count, const Layers* layers, int64_t* totals
    ) noexcept nogil

    void lay_out(
        Layers* layers, bint for_vectors, int width, const int16_t* links, const int16_t* biases, int scale,
        const int16_t* last, int outputs,
    ) noexcept
    void run_plainly(
        int width, const int16_t* rows, const int16_t* chosen, int count, const Layers* layers, int64_t* totals
    ) noexcept
