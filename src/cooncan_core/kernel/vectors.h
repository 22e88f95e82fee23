/* Conquian's vector kernels, as a table for each width. Each has a portable twin, in the .pxd that calls it. */
#pragma once
#include "common/cpu.h"
#include "common/network.h"

enum { FIRST_UNITS = 128, FARTHEST = 5 };

typedef struct {
    int (*sift_wins)(const uint64_t *, const uint64_t *, const uint8_t *, int, uint64_t *, uint8_t *);
    int (*sift_outs)(const uint64_t *, const uint64_t *, int, uint64_t *, uint8_t *);
    int (*has_no_holes)(const uint64_t *);
    void (*sort_suits)(const uint64_t *, const uint8_t *, int, uint64_t *, uint64_t *);
    void (*unsort_suits)(uint64_t *, const uint64_t *, int);
    int (*score)(const uint64_t *, int, int64_t *, uint8_t *);
    void (*survey)(const uint64_t *, int, uint64_t, uint64_t, uint64_t *);
    RunLayers run_layers;
} Vectors;

extern const Vectors VECTORS_128, VECTORS_256;
