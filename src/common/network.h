/* The arithmetic of both games' value networks, in whole numbers so that every machine gets the same answer.

   The first layer is the sum of some rows of `width` units. The second has 32 units, and the last two outputs. Each unit
   is clipped at 0 from below, and its sum wraps as the vector instructions do, whatever the weights. */
#pragma once
#include <stdint.h>

enum { WIDEST_LAYER = 128, SECOND_UNITS = 32, OUTPUTS = 2 };

/* The layers after the first, laid out for one code path. */
typedef struct {
    int16_t links[SECOND_UNITS * WIDEST_LAYER]; /* [unit][input]; for vectors, [input / 2][unit][input % 2] */
    int32_t biases[SECOND_UNITS], last[OUTPUTS][SECOND_UNITS];
} Layers;

typedef void (*RunLayers)(const int16_t *rows, const int16_t *chosen, int count, const Layers *layers, int64_t *totals);

/* Fills `layers`, which are zeros, from weights as they are stored. A bias counts for `scale`. */
static inline void lay_out(
    Layers *layers, int for_vectors, int width, const int16_t *links, const int16_t *biases, int scale,
    const int16_t *last, int outputs
) {
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        for (int i = 0; i < width; i++)
            layers->links[for_vectors ? (i / 2 * SECOND_UNITS + unit) * 2 + i % 2 : unit * width + i] = *links++;
        layers->biases[unit] = scale * biases[unit];
        for (int i = 0; i < outputs; i++) layers->last[i][unit] = last[i * SECOND_UNITS + unit];
    }
}

static inline void run_plainly(
    int width, const int16_t *rows, const int16_t *chosen, int count, const Layers *layers, int64_t *totals
) {
    int16_t units[WIDEST_LAYER] = {0};
    for (int fact = 0; fact < count; fact++) {
        const int16_t *row = rows + width * chosen[fact];
        for (int i = 0; i < width; i++) units[i] = (int16_t)(units[i] + row[i]);
    }
    for (int i = 0; i < width; i++) units[i] = units[i] > 0 ? units[i] : 0;
    int64_t first = 0, second = 0;
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        uint32_t sum = (uint32_t)layers->biases[unit];
        for (int i = 0; i < width; i++) sum += (uint32_t)(units[i] * layers->links[unit * width + i]);
        int64_t level = (int32_t)sum > 0 ? sum : 0;
        first += level * layers->last[0][unit], second += level * layers->last[1][unit];
    }
    totals[0] = first, totals[1] = second;
}

#ifdef LANES_BUILT
#include "common/bits.h"

static inline void run_in_lanes(
    const int width, const int16_t *rows, const int16_t *chosen, int count, const Layers *layers, int64_t *totals
) {
    enum { ROOM = LANES_BITS / 32 }; /* how many sums of 16 units stay in registers */
    const int parts = width / 16 < ROOM ? width / 16 : ROOM;
    int32_t pairs[WIDEST_LAYER / 2];
    uint64_t live = 0; /* the pairs of units that are not both 0 */
    for (int first = 0; first < width; first += 16 * parts) {
        Lanes units[ROOM];
        for (int i = 0; i < parts; i++) units[i] = NONE;
        for (int fact = 0; fact < count; fact++) {
            const int16_t *row = rows + width * chosen[fact] + first;
            for (int i = 0; i < parts; i++) units[i] = ADD16(units[i], load(row + 16 * i));
        }
        for (int i = 0; i < parts; i++) {
            store(pairs + first / 2 + 8 * i, RECTIFY16(units[i]));
            live |= (uint64_t)part_bits(GREATER32(RECTIFY16(units[i]), NONE)) << (first / 2 + 8 * i);
        }
    }
    Lanes sums[4];
    for (int i = 0; i < 4; i++) sums[i] = load(layers->biases + 8 * i);
    for (; live; live &= live - 1) {
        const int16_t *link = layers->links + 2 * SECOND_UNITS * lowest_index(live);
        Lanes pair = EACH32(pairs[lowest_index(live)]);
        for (int i = 0; i < 4; i++) sums[i] = ADD32(sums[i], DOT16(pair, load(link + 16 * i)));
    }
    for (int output = 0; output < OUTPUTS; output++) {
        Lanes total = NONE;
        for (int i = 0; i < 4; i++) {
            Lanes levels = AND(sums[i], GREATER32(sums[i], NONE)), last = load(layers->last[output] + 8 * i);
            total = ADD(total, ADD(TIMES(levels, last), TIMES(DOWN(levels, 32), DOWN(last, 32))));
        }
        totals[output] = (int64_t)first_lane(add_across(total));
    }
}
#endif
