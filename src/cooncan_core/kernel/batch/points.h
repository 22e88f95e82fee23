/* `least_points` of points.pxd in vectors. Of ten-card holdings, each pass settles about four in five of its rows. */
#pragma once
#include "cooncan_core/kernel/batch/rows.h"

/* What each four bits count: ace to four, five to jack, and queen and king. */
static const uint8_t POINTS_OF[3][16] = {
    {0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10},
    {0, 5, 6, 11, 7, 12, 13, 18, 10, 15, 16, 21, 17, 22, 23, 28},
    {0, 10, 10, 20},
};

static inline Lanes points_of(int table, Lanes bits) {
    return SHUFFLE(load_halves(POINTS_OF[table], POINTS_OF[table]), bits);
}

static inline Lanes count_points_lanes(Lanes spread_cards) {
    Lanes low = points_of(0, AND(spread_cards, EACH16(15))), middle = points_of(1, AND(DOWN(spread_cards, 4), EACH16(15)));
    return SUM_BYTES(ADD8(ADD8(low, middle), points_of(2, DOWN16(spread_cards, 8))));
}

typedef struct {
    Lanes points;  /* left by the better of sets first and runs first */
    unsigned open; /* a bit for each lane that might do better */
} Trial;

static inline Trial try_both(Lanes cards, Lanes for_runs, Lanes for_sets) {
    Lanes runs = in_runs_lanes(for_runs), sets = in_sets_lanes(for_sets), either = OR(runs, sets);
    Lanes sets_first = OR(sets, in_runs_lanes(WITHOUT(runs, sets)));
    Lanes runs_first = OR(runs, in_sets_lanes(WITHOUT(sets, runs)));
    Lanes loses_nothing = OR(SAME(sets_first, either), SAME(runs_first, either));
    return (Trial){
        MIN16(count_points_lanes(XOR(cards, sets_first)), count_points_lanes(XOR(cards, runs_first))),
        15 ^ lane_bits(OR(loses_nothing, SAME(without_lowest_lanes(AND(runs, sets)), NONE))),
    };
}

/* The passes below each list, in `rows`, those that they leave unsettled, and return the list's end. */

/* Checks the block, and scores it as if no card were disputed. NULL if a row is bad. */
static uint8_t *score_plainly(const uint64_t *holdings, int most, int64_t *points, uint8_t *rows) {
    Checks checks = {NONE, NONE, 0};
    for (uint64_t row = 0; row < 256; row += 4) {
        Lanes cards = spread(load_checked(&checks, holdings + row, most, NONE));
        Lanes runs = in_runs_lanes(cards), sets = in_sets_lanes(cards);
        store_rows(points + row, count_points_lanes(XOR(cards, OR(runs, sets))));
        rows = list_rows(rows, row, 15 ^ lane_bits(SAME(AND(runs, sets), NONE)));
    }
    return checks.shortfalls >= 0 && cards_are_sound(checks) ? rows : NULL;
}

/* Tries sets first and runs first, on four rows at a time. */
static uint8_t *score_disputed(const uint64_t *holdings, int64_t *points, uint8_t *rows, uint8_t *end) {
    uint8_t *kept = rows;
    if (rows < end) memset(end, end[-1], 3); /* the last row fills the spare lanes */
    for (; rows < end; rows += 4) {
        uint8_t row[4] = {rows[0], rows[1], rows[2], rows[3]};
        int64_t scores[4];
        Lanes cards = spread(load_listed(holdings, row));
        Trial trial = try_both(cards, cards, cards);
        store(scores, trial.points);
        for (int lane = 0; lane < 4; lane++) {
            points[row[lane]] = scores[lane];
            *kept = row[lane];
            kept += trial.open >> lane & 1;
        }
    }
    return kept;
}

/* Gives a row all four lanes: one for each way to share its two lowest disputed cards between runs and sets. */
static uint8_t *score_tangled(const uint64_t *holdings, int64_t *points, uint8_t *rows, uint8_t *end) {
    uint8_t *kept = rows;
    for (; rows < end; rows++) {
        Lanes cards = spread(EACH(holdings[*rows])), disputed = AND(in_runs_lanes(cards), in_sets_lanes(cards));
        Lanes later = without_lowest_lanes(disputed), first = XOR(disputed, later);
        Lanes second = XOR(later, without_lowest_lanes(later));
        Lanes to_sets = OR(AND(first, LANES(0, -1, 0, -1)), AND(second, LANES(0, 0, -1, -1)));
        Trial trial = try_both(cards, XOR(cards, to_sets), XOR(XOR(cards, to_sets), OR(first, second)));
        points[*rows] = (int64_t)first_lane(min16_across(trial.points));
        *kept = *rows;
        kept += trial.open != 0;
    }
    return kept;
}

/* Writes each row's points, lists in `open` the few that may be too high, and returns how many; or -1 for a bad row. */
static int score(const uint64_t *holdings, int most, int64_t *points, uint8_t *open) {
    uint8_t *end = score_plainly(holdings, most, points, open);
    if (!end) return -1;
    end = score_disputed(holdings, points, open, end);
    end = score_tangled(holdings, points, open, end);
    return (int)(end - open);
}
