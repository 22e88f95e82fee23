/* `least_points` of points.pxd with AVX2. Of ten-card holdings, each pass settles about four in five of its rows. */
#pragma once
#include "cooncan_core/kernel/batch/lanes.h"

#if AVX2_BUILT

#define TABLE(...) _mm256_broadcastsi128_si256(_mm_setr_epi8(__VA_ARGS__))

/* Of spread cards: one table for ace to four, one for five to jack, and one for queen and king. */
static inline WITH_AVX2 Lanes count_points_lanes(Lanes cards) {
    const Lanes low = TABLE(0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10);
    const Lanes middle = TABLE(0, 5, 6, 11, 7, 12, 13, 18, 10, 15, 16, 21, 17, 22, 23, 28);
    const Lanes high = _mm256_set1_epi32(0x140A0A00), nibble = _mm256_set1_epi16(15);
    Lanes points = _mm256_add_epi8(
        _mm256_shuffle_epi8(low, AND(cards, nibble)), _mm256_shuffle_epi8(middle, AND(DOWN(cards, 4), nibble)));
    return _mm256_sad_epu8(_mm256_add_epi8(points, _mm256_shuffle_epi8(high, _mm256_srli_epi16(cards, 8))), NONE);
}

typedef struct {
    Lanes points;  /* left by the better of sets first and runs first */
    unsigned open; /* a bit for each lane that might do better */
} Trial;

static inline WITH_AVX2 Trial try_both(Lanes cards, Lanes for_runs, Lanes for_sets) {
    Lanes runs = in_runs_lanes(for_runs), sets = in_sets_lanes(for_sets), either = OR(runs, sets);
    Lanes sets_first = OR(sets, in_runs_lanes(WITHOUT(runs, sets)));
    Lanes runs_first = OR(runs, in_sets_lanes(WITHOUT(sets, runs)));
    Lanes loses_nothing = OR(SAME(sets_first, either), SAME(runs_first, either));
    return (Trial){
        _mm256_min_epu32(count_points_lanes(XOR(cards, sets_first)), count_points_lanes(XOR(cards, runs_first))),
        15 ^ lane_bits(OR(loses_nothing, SAME(without_lowest_lanes(AND(runs, sets)), NONE))),
    };
}

/* The passes below each list, in `rows`, those that they leave unsettled, and return the list's end. */

/* Checks the block, and scores it as if no card were disputed. NULL if a row is bad. */
static WITH_AVX2 uint8_t *score_plainly(const uint64_t *holdings, int most, int64_t *points, uint8_t *rows) {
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
static WITH_AVX2 uint8_t *score_disputed(const uint64_t *holdings, int64_t *points, uint8_t *rows, uint8_t *end) {
    uint8_t *kept = rows;
    if (rows < end) memset(end, end[-1], 3); /* the last row fills the spare lanes */
    for (; rows < end; rows += 4) {
        uint8_t row[4] = {rows[0], rows[1], rows[2], rows[3]};
        int64_t scores[4];
        Lanes cards = spread(load_listed(holdings, row));
        Trial trial = try_both(cards, cards, cards);
        _mm256_storeu_si256((Lanes *)scores, trial.points);
        for (int lane = 0; lane < 4; lane++) {
            points[row[lane]] = scores[lane];
            *kept = row[lane];
            kept += trial.open >> lane & 1;
        }
    }
    return kept;
}

/* Gives a row all four lanes: one for each way to share its two lowest disputed cards between runs and sets. */
static WITH_AVX2 uint8_t *score_tangled(const uint64_t *holdings, int64_t *points, uint8_t *rows, uint8_t *end) {
    uint8_t *kept = rows;
    for (; rows < end; rows++) {
        Lanes cards = spread(EACH(holdings[*rows])), disputed = AND(in_runs_lanes(cards), in_sets_lanes(cards));
        Lanes later = without_lowest_lanes(disputed), first = XOR(disputed, later);
        Lanes second = XOR(later, without_lowest_lanes(later));
        Lanes to_sets = OR(AND(first, _mm256_setr_epi64x(0, -1, 0, -1)), AND(second, _mm256_setr_epi64x(0, 0, -1, -1)));
        Trial trial = try_both(cards, XOR(cards, to_sets), XOR(XOR(cards, to_sets), OR(first, second)));
        __m128i least = _mm_min_epu32(_mm256_castsi256_si128(trial.points), _mm256_extracti128_si256(trial.points, 1));
        points[*rows] = _mm_cvtsi128_si32(_mm_min_epu32(least, _mm_srli_si128(least, 8)));
        *kept = *rows;
        kept += trial.open != 0;
    }
    return kept;
}

/* Writes each row's points, lists in `open` the few that may be too high, and returns how many; or -1 for a bad row. */
static WITH_AVX2 int score_avx2(const uint64_t *holdings, int most, int64_t *points, uint8_t *open) {
    uint8_t *end = score_plainly(holdings, most, points, open);
    if (!end) return -1;
    end = score_disputed(holdings, points, open, end);
    end = score_tangled(holdings, points, open, end);
    return (int)(end - open);
}
#else
#define score_avx2(holdings, most, points, open) (-1)
#endif
