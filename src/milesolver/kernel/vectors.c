/* Fills the table of vectors.h for one LANES_BITS. */
#include "common/lanes.h"
#include "milesolver/kernel/vectors.h"

#ifdef LANES_BUILT
#include "milesolver/kernel/batch/masks.h"
#include "milesolver/kernel/bots/policy.h"

static void run_layers(const int16_t *rows, const int16_t *chosen, int count, const Layers *layers, int64_t *totals) {
    run_in_lanes(WIDE, rows, chosen, count, layers, totals);
}

const Vectors VECTORS = {hand_masks, weigh, run_layers};
END_OF_LANES
#else
const Vectors VECTORS = {0};
#endif
