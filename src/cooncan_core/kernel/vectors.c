/* Fills the table of vectors.h for one LANES_BITS. */
#include "common/lanes.h"
#include "cooncan_core/kernel/vectors.h"

#ifdef LANES_BUILT
#include "cooncan_core/kernel/batch/outs.h"
#include "cooncan_core/kernel/batch/points.h"
#include "cooncan_core/kernel/batch/sift.h"
#include "cooncan_core/kernel/bots/goals.h"

static void run_layers(const int16_t *rows, const int16_t *chosen, int count, const Layers *layers, int64_t *totals) {
    run_in_lanes(FIRST_UNITS, rows, chosen, count, layers, totals);
}

const Vectors VECTORS = {sift_wins, sift_outs, has_no_holes, sort_suits, unsort_suits, score, survey, run_layers};
END_OF_LANES
#else
const Vectors VECTORS = {0};
#endif
