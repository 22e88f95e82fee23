/* The suit sorting of outs.pxd with AVX2, for the candidate rows of a block. */
#pragma once
#include "cooncan_core/kernel/batch/lanes.h"

#if AVX2_BUILT

/* Puts the greater of each pair of 16-bit numbers in the places that `higher` marks. */
#define ORDER(suits, partners, higher) \
    _mm256_blend_epi16(_mm256_min_epu16(suits, partners), _mm256_max_epu16(suits, partners), higher)

/* Sorts the four 16-bit numbers of each lane. */
static inline WITH_AVX2 Lanes sort_suits(Lanes suits) {
    suits = ORDER(suits, _mm256_shuffle_epi8(suits, BYTE_ORDER_OF(0x0504070601000302)), 0xAA);
    suits = ORDER(suits, _mm256_shuffle_epi32(suits, 0xB1), 0xCC);
    return ORDER(suits, _mm256_shuffle_epi8(suits, BYTE_ORDER_OF(0x0706030205040100)), 0x44);
}

/* Undoes `spread`. */
static inline WITH_AVX2 Lanes close_up(Lanes suits) {
    Lanes halves = _mm256_madd_epi16(suits, _mm256_set1_epi32(1024 << 16 | 1));
    return OR(AND(halves, EACH(0xFFFFF)), UP(DOWN(halves, 32), 20));
}

/* Writes the listed rows' holdings with their suits sorted, and in `homes` the place that each suit came from. */
static WITH_AVX2 void sort_suits_avx2(
    const uint64_t *holdings, const uint8_t *rows, int count, uint64_t *sorted, uint64_t *homes
) {
    for (int i = 0; i < count; i += 4) {
        Lanes suits = sort_suits(OR(UP(spread(load_listed(holdings, rows + i)), 2), EACH(0x0003000200010000)));
        _mm256_storeu_si256((Lanes *)(sorted + i), close_up(_mm256_srli_epi16(suits, 2)));
        _mm256_storeu_si256((Lanes *)(homes + i), _mm256_slli_epi16(suits, 14));
    }
}

/* Sends each suit of `cards` home, by sorting on that. */
static WITH_AVX2 void unsort_suits_avx2(uint64_t *cards, const uint64_t *homes, int count) {
    for (int i = 0; i < count; i += 4) {
        Lanes suits = spread(_mm256_loadu_si256((const Lanes *)(cards + i)));
        suits = OR(suits, _mm256_loadu_si256((const Lanes *)(homes + i)));
        _mm256_storeu_si256((Lanes *)(cards + i), close_up(AND(sort_suits(suits), _mm256_set1_epi16(1023))));
    }
}

#else
#define sort_suits_avx2(holdings, rows, count, sorted, homes) ((void)0)
#define unsort_suits_avx2(cards, homes, count) ((void)0)
#endif
