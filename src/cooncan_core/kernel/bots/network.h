/* A small neural network in whole numbers. `common/network.h` has the arithmetic.

   facts -> 128 units -> 32 units -> 2 outputs, with each unit clipped at 0 from below. A fact is the number of a row,
   and the first layer is the sum of those rows. Rows and units count in 1/1024ths, and all else in 1/4096ths. */
#pragma once
#include <stdint.h>

#include "cooncan_core/kernel/vectors.h"

enum { MAX_FACTS = 64 };

typedef struct {
    int count;
    int16_t rows[MAX_FACTS];
} Facts;

/* A network's rows are laid out by a struct of `char` arrays: a member for each feature, and a byte for each row. The
   struct is laid over ROW_ZERO, which is never read, so that the compiler works out each feature's place and size. */
static const char ROW_ZERO[4096] = {0};

static inline void add_fact(Facts *facts, const char *row) { facts->rows[facts->count++] = (int16_t)(row - ROW_ZERO); }
static inline int capped(int count, int counts) { return count < counts ? count : counts - 1; }

/* A feature has a row for each count, or each pair of counts. The last serves for all higher counts. */
#define ENTRY(feature, count) (feature)[capped((count), (int)(sizeof(feature) / sizeof *(feature)))]
#define note(facts, feature, count) add_fact((facts), &ENTRY(feature, count))
#define note_pair(facts, feature, one, other) note(facts, ENTRY(feature, one), other)

/* A network is stored as this, and then its rows. */
typedef struct {
    int16_t second[SECOND_UNITS * FIRST_UNITS], second_bias[SECOND_UNITS];
    int16_t last[OUTPUTS * SECOND_UNITS], last_bias[SECOND_UNITS]; /* padded, to keep the rows after it aligned */
} Head;

typedef struct {
    const Head *head;
    const Layers *layers;
    const Vectors *vectors;
} Network;

static inline Network open_network(const Head *head, Layers *room, const Vectors *vectors) {
    lay_out(room, vectors != 0, FIRST_UNITS, head->second, head->second_bias, 1024, head->last, OUTPUTS);
    return (Network){head, room, vectors};
}

static inline void run_network(const Network *network, const Facts *facts, int *outputs) {
    const int16_t *rows = (const int16_t *)(network->head + 1);
    int64_t totals[OUTPUTS];
    if (network->vectors) network->vectors->run_layers(rows, facts->rows, facts->count, network->layers, totals);
    else run_plainly(FIRST_UNITS, rows, facts->rows, facts->count, network->layers, totals);
    for (int i = 0; i < OUTPUTS; i++) outputs[i] = (int)(totals[i] / (1024 * 4096)) + network->head->last_bias[i];
}
