/* A small neural network in whole numbers, so that every machine gets the same answer from it.

   facts -> 128 units -> 32 units -> 2 outputs, with each unit clipped at 0 from below. A fact is the number of a row,
   and the first layer is the sum of those rows. Rows and units count in 1/1024ths, and all else in 1/4096ths. */
#pragma once
#include <stdint.h>

#include "common/cpu.h"

enum { FIRST_UNITS = 128, SECOND_UNITS = 32, OUTPUTS = 2, MAX_FACTS = 64 };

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

typedef struct {
    int16_t second[SECOND_UNITS][FIRST_UNITS], second_bias[SECOND_UNITS];
    int16_t last[OUTPUTS][SECOND_UNITS], last_bias[SECOND_UNITS]; /* padded, to keep the rows after it aligned */
} Layers;

typedef struct {
    const Layers *layers;
    const int16_t *rows;
    int avx2;
} Network;

/* Sums are unsigned, so that they wrap as the vector instructions do, whatever the weights. */
static inline void sum_units_portable(const Network *network, const Facts *facts, int32_t *sums) {
    int16_t units[FIRST_UNITS] = {0};
    for (int fact = 0; fact < facts->count; fact++) {
        const int16_t *row = network->rows + FIRST_UNITS * facts->rows[fact];
        for (int i = 0; i < FIRST_UNITS; i++) units[i] = (int16_t)(units[i] + row[i]);
    }
    for (int i = 0; i < FIRST_UNITS; i++) units[i] = units[i] > 0 ? units[i] : 0;
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        uint32_t sum = 0;
        for (int i = 0; i < FIRST_UNITS; i++) sum += (uint32_t)(units[i] * network->layers->second[unit][i]);
        sums[unit] = (int32_t)sum;
    }
}

#if AVX2_BUILT
#include <immintrin.h>

#define EACH_PART(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) /* 16 units a part, each kept in a register */
#define LOAD(part) _mm256_loadu_si256((const __m256i *)row + part)
#define CLEAR(part) __m256i units##part = _mm256_setzero_si256();
#define ADD(part) units##part = _mm256_add_epi16(units##part, LOAD(part));
#define CLIP(part) units##part = _mm256_max_epi16(units##part, _mm256_setzero_si256());
#define WEIGH(part) sum = _mm256_add_epi32(sum, _mm256_madd_epi16(units##part, LOAD(part)));

static inline WITH_AVX2 void sum_units_avx2(const Network *network, const Facts *facts, int32_t *sums) {
    EACH_PART(CLEAR)
    for (int fact = 0; fact < facts->count; fact++) {
        const int16_t *row = network->rows + FIRST_UNITS * facts->rows[fact];
        EACH_PART(ADD)
    }
    EACH_PART(CLIP)
    for (int unit = 0; unit < SECOND_UNITS; unit += 4) {
        __m256i four[4];
        for (int i = 0; i < 4; i++) {
            const int16_t *row = network->layers->second[unit + i];
            __m256i sum = _mm256_setzero_si256();
            EACH_PART(WEIGH)
            four[i] = sum;
        }
        __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(four[0], four[1]), _mm256_hadd_epi32(four[2], four[3]));
        __m128i whole = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        _mm_storeu_si128((__m128i *)(sums + unit), whole);
    }
}

#undef EACH_PART
#undef LOAD
#undef CLEAR
#undef ADD
#undef CLIP
#undef WEIGH

#else
#define sum_units_avx2 sum_units_portable
#endif

static inline void run_network(const Network *network, const Facts *facts, int *outputs) {
    const Layers *layers = network->layers;
    int32_t sums[SECOND_UNITS];
    int64_t totals[OUTPUTS] = {0};
    if (network->avx2) sum_units_avx2(network, facts, sums);
    else sum_units_portable(network, facts, sums);
    for (int unit = 0; unit < SECOND_UNITS; unit++) {
        int64_t level = sums[unit] + (int64_t)1024 * layers->second_bias[unit];
        level = level > 0 ? level : 0;
        totals[0] += level * layers->last[0][unit];
        totals[1] += level * layers->last[1][unit];
    }
    for (int i = 0; i < OUTPUTS; i++) outputs[i] = (int)(totals[i] / (1024 * 4096)) + layers->last_bias[i];
}
