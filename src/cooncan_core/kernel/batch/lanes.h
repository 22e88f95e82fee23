/* What the AVX2 kernels share. Each takes a block of 256 rows, four at a time: a row to a 64-bit lane. */
#pragma once
#include <stdint.h>
#include <string.h>

#include "common/cpu.h"

#if AVX2_BUILT
#include <immintrin.h>

typedef __m256i Lanes;

#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define XOR _mm256_xor_si256
#define WITHOUT(bits, others) _mm256_andnot_si256(others, bits)
#define UP _mm256_slli_epi64
#define DOWN _mm256_srli_epi64
#define SAME _mm256_cmpeq_epi64
#define EACH _mm256_set1_epi64x
#define NONE _mm256_setzero_si256()
/* The same eight byte numbers in each lane, for `_mm256_shuffle_epi8`. */
#define BYTE_ORDER_OF(order) _mm256_setr_epi64x(order, order + 0x0808080808080808, order, order + 0x0808080808080808)

/* Asks for the same rows of the next block, so that memory is kept busy through the later passes of this one. */
static inline void fetch_ahead(const void *rows) { _mm_prefetch((const char *)((uintptr_t)rows + 2048), _MM_HINT_T0); }

static inline WITH_AVX2 Lanes load_rows(const uint64_t *rows) {
    fetch_ahead(rows);
    return _mm256_loadu_si256((const Lanes *)rows);
}

static inline WITH_AVX2 Lanes load_bytes(const uint8_t *rows) {
    int32_t four;
    memcpy(&four, rows, 4);
    return _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four));
}

static inline WITH_AVX2 void store_rows(void *rows, Lanes values) {
    fetch_ahead(rows);
    _mm256_storeu_si256((Lanes *)rows, values);
}

static inline WITH_AVX2 Lanes without_lowest_lanes(Lanes cards) {
    return AND(cards, _mm256_add_epi64(cards, EACH(-1)));
}

/* Row checks. They only gather evidence, so that a block is judged once; the portable kernel then finds the bad row. */

typedef struct {
    Lanes cards, overlaps;
    int64_t shortfalls; /* 0 if every holding has just so many cards, and negative if any has more */
} Checks;

/* `beside` has cards that must not be in the holding. */
static inline WITH_AVX2 Lanes load_checked(Checks *checks, const uint64_t *holdings, int64_t size, Lanes beside) {
    Lanes holding = load_rows(holdings);
    checks->cards = OR(checks->cards, OR(holding, beside));
    checks->overlaps = OR(checks->overlaps, AND(holding, beside));
    /* Counted on the integer units, which would otherwise stand idle. */
    for (int lane = 0; lane < 4; lane++) checks->shortfalls |= size - _mm_popcnt_u64(holdings[lane]);
    return holding;
}

static inline WITH_AVX2 int cards_are_sound(Checks checks) {
    Lanes faults = OR(checks.overlaps, DOWN(checks.cards, 40));
    return _mm256_testz_si256(faults, faults);
}

/* Lists of rows, a byte each. */

/* For each four-bit mask, the numbers of its set bits. */
static const uint32_t LANES_OF[16] = {
    0, 0, 0x01, 0x0100, 0x02, 0x0200, 0x0201, 0x020100,
    0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100,
};

static inline WITH_AVX2 unsigned lane_bits(Lanes truths) { return _mm256_movemask_pd(_mm256_castsi256_pd(truths)); }

/* Appends the chosen of the four rows from `row`, and returns the list's new end. */
static inline WITH_AVX2 uint8_t *list_rows(uint8_t *end, uint32_t row, unsigned chosen) {
    uint32_t rows = LANES_OF[chosen] + row * 0x01010101u;
    memcpy(end, &rows, 4);
    return end + _mm_popcnt_u32(chosen);
}

/* Four rows of a list. Past its end, any byte is still a row of the block. */
static inline WITH_AVX2 Lanes load_listed(const uint64_t *holdings, const uint8_t *rows) {
    return _mm256_setr_epi64x(holdings[rows[0]], holdings[rows[1]], holdings[rows[2]], holdings[rows[3]]);
}

/* Spread cards have 16 bits to a suit: ace to king, and six empty. So no run can leak into the next suit, and a
   byte shuffle brings each card beside its peers. */

static inline WITH_AVX2 Lanes spread(Lanes cards) {
    Lanes suits = _mm256_shuffle_epi8(cards, BYTE_ORDER_OF(0x0403030202010100)); /* the two bytes that hold each */
    return _mm256_srli_epi16(_mm256_mullo_epi16(suits, EACH(0x0001000400100040)), 6);
}

static inline WITH_AVX2 Lanes in_runs_lanes(Lanes cards) {
    Lanes middles = AND(cards, AND(UP(cards, 1), DOWN(cards, 1)));
    return OR(middles, OR(UP(middles, 1), DOWN(middles, 1)));
}

/* A card is in a set with both suits of the other pair, or with its partner suit and either of those. */
static inline WITH_AVX2 Lanes in_sets_lanes(Lanes cards) {
    Lanes partners = _mm256_shuffle_epi8(cards, BYTE_ORDER_OF(0x0504070601000302));
    Lanes both = _mm256_shuffle_epi32(AND(cards, partners), 0xB1);
    Lanes either = _mm256_shuffle_epi32(OR(cards, partners), 0xB1);
    return AND(cards, OR(both, AND(partners, either)));
}
#endif
