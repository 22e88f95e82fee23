"""The vector kernels of the path in use, and what they work on. Each has a portable twin in the file that calls it."""

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t

from common.network cimport RunLayers


cdef extern from "milesolver/kernel/vectors.h" nogil:
    enum:
        AHEAD  # bytes to fetch, for the next block: a block is worked in two passes, and each leaves the other's idle
        WIDE  # units in the critic's first layer
        POSITION_FACTS, CARD_FACTS, LEVELS, COLUMNS, ROWS, UNITS  # the shape of the policy
        ONE  # in training, a worth greater by this much makes a move e times as likely
        MOST_CHOICES  # seven discards, and seven cards that are played, five of them on up to three sides

    ctypedef struct PolicyWeights:
        int16_t table[288][COLUMNS]  # LEVELS * fact + level: the position's facts, and then the card's
        int16_t rows[ROWS][UNITS]
        int16_t outputs[COLUMNS][UNITS]

    ctypedef struct Choice:
        int16_t rows[5]  # its column's, and then those of its card's facts
        uint8_t action, column
        int worth

    ctypedef struct Menu:  # the moves that the policy weighs in one position
        int16_t rows[21]  # the position's facts, which number the table's rows too, and then the cards in hand
        int row_count, choice_rows, count
        Choice choices[MOST_CHOICES]

    ctypedef struct Vectors:
        bint hand_masks(
            const int16_t* hands, Py_ssize_t step, int count, const uint32_t* allowed, const uint64_t* left,
            uint8_t* masks, int width,
        ) noexcept nogil
        void weigh(const PolicyWeights* weights, Menu* menu) noexcept nogil
        RunLayers run_layers

    const Vectors* vectors_of "VECTORS_OF"(int bits) noexcept  # NULL for the portable path
