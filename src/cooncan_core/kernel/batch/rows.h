/* What the vector kernels of the batches share. Each takes a block of 256 rows, four at a time: a row to a lane. */
#pragma once
#include "common/bits.h"
#include "common/lanes.h"

/* These ask for the same rows of the next block, so that memory is kept busy through the later passes of this one. */
static inline Lanes load_rows(const uint64_t *rows) { return fetch_ahead(rows, 2048), load(rows); }
static inline void store_rows(void *rows, Lanes values) { fetch_ahead(rows, 2048), store(rows, values); }

static inline Lanes without_lowest_lanes(Lanes cards) { return AND(cards, ADD(cards, EACH(-1))); }

/* Row checks. They only gather evidence, so that a block is judged once; the portable kernel then finds the bad row. */

typedef struct {
    Lanes cards, overlaps;
    int64_t shortfalls; /* 0 if every holding has just so many cards, and negative if any has more */
} Checks;

/* `beside` has cards that must not be in the holding. */
static inline Lanes load_checked(Checks *checks, const uint64_t *holdings, int64_t size, Lanes beside) {
    Lanes holding = load_rows(holdings);
    checks->cards = OR(checks->cards, OR(holding, beside));
    checks->overlaps = OR(checks->overlaps, AND(holding, beside));
    /* Counted on the integer units, which would otherwise stand idle. */
    for (int lane = 0; lane < 4; lane++) checks->shortfalls |= size - (int64_t)ONES(holdings[lane]);
    return holding;
}

static inline int cards_are_sound(Checks checks) {
    return !first_lane(or_across(OR(checks.overlaps, DOWN(checks.cards, 40))));
}

/* Lists of rows, a byte each. */

/* For each four-bit mask, the numbers of its set bits. */
static const uint32_t LANES_OF[16] = {
    0, 0, 0x01, 0x0100, 0x02, 0x0200, 0x0201, 0x020100,
    0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100,
};

/* Appends the chosen of the four rows from `row`, and returns the list's new end. */
static inline uint8_t *list_rows(uint8_t *end, uint32_t row, unsigned chosen) {
    uint32_t rows = LANES_OF[chosen] + row * 0x01010101u;
    memcpy(end, &rows, 4);
    return end + ONES(chosen);
}

/* Four rows of a list. Past its end, any byte is still a row of the block. */
static inline Lanes load_listed(const uint64_t *holdings, const uint8_t *rows) {
    return LANES(holdings[rows[0]], holdings[rows[1]], holdings[rows[2]], holdings[rows[3]]);
}

/* Spread cards have 16 bits to a suit: ace to king, and six empty. So no run can leak into the next suit, and a
   byte shuffle brings each card beside its peers. */

static inline Lanes spread(Lanes cards) {
    Lanes suits = REORDER(cards, 0x0403030202010100); /* the two bytes that hold each */
    return DOWN16(TIMES16(suits, EACH(0x0001000400100040)), 6);
}

/* The suits are two pairs of partners. */
static inline Lanes swap_partners(Lanes suits) { return REORDER(suits, 0x0504070601000302); }
static inline Lanes swap_pairs(Lanes suits) { return REORDER(suits, 0x0302010007060504); }

static inline Lanes in_runs_lanes(Lanes cards) {
    Lanes middles = AND(cards, AND(UP(cards, 1), DOWN(cards, 1)));
    return OR(middles, OR(UP(middles, 1), DOWN(middles, 1)));
}

/* A card is in a set with both suits of the other pair, or with its partner suit and either of those. */
static inline Lanes in_sets_lanes(Lanes cards) {
    Lanes partners = swap_partners(cards);
    return AND(cards, OR(swap_pairs(AND(cards, partners)), AND(partners, swap_pairs(OR(cards, partners)))));
}
