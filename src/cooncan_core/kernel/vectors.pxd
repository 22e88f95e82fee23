"""The vector kernels of the path in use. `vectors.c` lists the files that have them."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from .rules.deck cimport Cards


cdef extern from "cooncan_core/kernel/vectors.h" nogil:
    enum: FARTHEST  # cards missing from a goal

    ctypedef struct Vectors:
        int sift_wins(
            const Cards* holdings, const uint64_t* upcards, const uint8_t* bytes, int size, Cards* kept, uint8_t* rows
        ) noexcept nogil
        int sift_outs(const Cards* holdings, const Cards* gone, int size, Cards* outs, uint8_t* rows) noexcept nogil
        bint has_no_holes(const Cards* holdings) noexcept nogil
        void sort_suits(
            const Cards* holdings, const uint8_t* rows, int count, Cards* sorted, uint64_t* homes
        ) noexcept nogil
        void unsort_suits(Cards* cards, const uint64_t* homes, int count) noexcept nogil
        int score(const Cards* holdings, int most, int64_t* points, uint8_t* rows) noexcept nogil
        void survey(const uint64_t* goals, int count, Cards laid, Cards given, uint64_t* prospects) noexcept nogil

    const Vectors* vectors_of "VECTORS_OF"(int bits) noexcept  # NULL for the portable path
