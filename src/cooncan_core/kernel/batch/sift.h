/* The vectors' first passes of the batch questions whose answer is nearly always "no".

   A sift checks a block, lists in `candidates` the rows that need a closer look, and returns how many there are, or -1 if
   any row is bad. The portable twins are in blocks.pxd. */
#pragma once
#include "cooncan_core/kernel/batch/rows.h"

static inline int verdict(Checks checks, int64_t found) {
    return !checks.shortfalls && cards_are_sound(checks) ? (int)found : -1;
}

/* Keeps the rows in which no card is `lonely`, as winning.pxd has it. `kept` gets their cards, and 0 for the rest.
   The upcards are read from `bytes`, unless that is NULL. */
static int sift_wins(
    const uint64_t *holdings, const uint64_t *upcards, const uint8_t *bytes, int size, uint64_t *kept, uint8_t *candidates
) {
    Checks checks = {NONE, NONE, 0};
    Lanes all_upcards = NONE;
    uint8_t *end = candidates;
    for (uint64_t row = 0; row < 256; row += 4) {
        Lanes upcard = bytes ? load_bytes(bytes + row) : load_rows(upcards + row);
        Lanes taken = SINGLE_BIT(upcard);
        Lanes cards = OR(load_checked(&checks, holdings + row, size, taken), taken), ring = OR(cards, UP(cards, 40));
        Lanes company = OR(OR(ADD(cards, cards), DOWN(cards, 1)), OR(DOWN(ring, 10), DOWN(ring, 20)));
        Lanes passed = SAME(WITHOUT(cards, company), NONE);
        store_rows(kept + row, AND(cards, passed));
        end = list_rows(end, row, lane_bits(passed));
        all_upcards = OR(all_upcards, upcard);
    }
    checks.overlaps = OR(checks.overlaps, DOWN(all_upcards, 6)); /* 64 or more is no shift */
    return verdict(checks, end - candidates);
}

/* Keeps the rows that `may_have_outs`, as outs.pxd has it, and clears `outs`. */
static int sift_outs(
    const uint64_t *holdings, const uint64_t *gone, int size, uint64_t *outs, uint8_t *candidates
) {
    Checks checks = {NONE, NONE, 0};
    uint8_t *end = candidates;
    for (uint64_t row = 0; row < 256; row += 4) {
        Lanes cards = spread(load_checked(&checks, holdings + row, size, load_rows(gone + row)));
        Lanes loose = WITHOUT(cards, OR(in_runs_lanes(cards), in_sets_lanes(cards)));
        Lanes later = without_lowest_lanes(loose), close = GREATER(XOR(loose, later), DOWN(loose, 5));
        end = list_rows(end, row, lane_bits(OR(close, SAME(without_lowest_lanes(later), NONE))));
        store_rows(outs + row, NONE);
    }
    return verdict(checks, end - candidates);
}

/* Whether every row is good, and none has its ten bits side by side, as a whole suit would. */
static int has_no_holes(const uint64_t *holdings) {
    Checks checks = {NONE, NONE, 0};
    Lanes unbroken = NONE;
    for (uint64_t row = 0; row < 256; row += 4) {
        Lanes cards = load_checked(&checks, holdings + row, 10, NONE);
        unbroken = OR(unbroken, SAME(without_lowest_lanes(WITHOUT(cards, DOWN(cards, 1))), NONE));
    }
    return verdict(checks, lane_bits(unbroken)) == 0;
}
