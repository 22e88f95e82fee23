/* The mileage games' vector kernels, as a table for each width, and what they work on. vectors.pxd explains these. */
#pragma once
#include <stddef.h>

#include "common/cpu.h"
#include "common/network.h"

enum { AHEAD = 3072, WIDE = 64 };
enum { POSITION_FACTS = 14, CARD_FACTS = 4, LEVELS = 16, COLUMNS = 40, ROWS = 1127, UNITS = 32, ONE = 256 };
enum { MOST_CHOICES = 24 };

typedef struct {
    int16_t table[(POSITION_FACTS + CARD_FACTS) * LEVELS][COLUMNS], rows[ROWS][UNITS], outputs[COLUMNS][UNITS];
} PolicyWeights;

typedef struct {
    int16_t rows[1 + CARD_FACTS];
    uint8_t action, column;
    int worth;
} Choice;

typedef struct {
    int16_t rows[POSITION_FACTS + 7];
    int row_count, choice_rows, count;
    Choice choices[MOST_CHOICES];
} Menu;

typedef struct {
    int (*hand_masks)(const int16_t *, ptrdiff_t, int, const uint32_t *, const uint64_t *, uint8_t *, int);
    void (*weigh)(const PolicyWeights *, Menu *);
    RunLayers run_layers;
} Vectors;

extern const Vectors VECTORS_128, VECTORS_256;
