/* The suit sorting of outs.pxd in vectors, for the candidate rows of a block. */
#pragma once
#include "cooncan_core/kernel/batch/rows.h"

/* Puts the greater of each two 16-bit numbers in the places that `higher` marks, and the lesser in the rest. */
static inline Lanes order(Lanes suits, Lanes others, uint64_t higher) {
    return MIN16(MAX16(suits, others), OR(MIN16(suits, others), EACH((int64_t)higher)));
}

/* Sorts the four 16-bit numbers of each lane. */
static inline Lanes sorted_suits(Lanes suits) {
    suits = order(suits, swap_partners(suits), 0xFFFF0000FFFF0000);
    suits = order(suits, swap_pairs(suits), 0xFFFFFFFF00000000);
    return order(suits, REORDER(suits, 0x0706030205040100), 0x0000FFFF00000000);
}

/* Undoes `spread`. */
static inline Lanes close_up(Lanes suits) {
    Lanes halves = DOT16(suits, EACH32(1024 << 16 | 1));
    return OR(AND(halves, EACH(0xFFFFF)), UP(DOWN(halves, 32), 20));
}

/* Writes the listed rows' holdings with their suits sorted, and in `homes` the place that each suit came from. */
static void sort_suits(const uint64_t *holdings, const uint8_t *rows, int count, uint64_t *sorted, uint64_t *homes) {
    for (int i = 0; i < count; i += 4) {
        Lanes suits = sorted_suits(OR(UP(spread(load_listed(holdings, rows + i)), 2), EACH(0x0003000200010000)));
        store(sorted + i, close_up(DOWN16(suits, 2)));
        store(homes + i, UP16(suits, 14));
    }
}

/* Sends each suit of `cards` home, by sorting on that. */
static void unsort_suits(uint64_t *cards, const uint64_t *homes, int count) {
    for (int i = 0; i < count; i += 4)
        store(cards + i, close_up(AND(sorted_suits(OR(spread(load(cards + i)), load(homes + i))), EACH16(1023))));
}
