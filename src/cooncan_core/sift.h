/* The AVX2 first pass of `batch.can_go_coon_can`: checks 64 rows, and sifts out nearly all that cannot win. */
#pragma once
#include <stdint.h>

#include "common/cpu.h"

#if AVX2_BUILT
#include <immintrin.h>

#define AND _mm256_and_si256
#define OR _mm256_or_si256
#define WITHOUT(cards, others) _mm256_andnot_si256(others, cards)
#define UP _mm256_slli_epi64
#define DOWN _mm256_srli_epi64

static inline WITH_AVX2 __m256i count_lanes(__m256i cards) {
    const __m256i nibbles = _mm256_set1_epi8(15);
    const __m256i counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_shuffle_epi8(counts, AND(cards, nibbles));
    __m256i high = _mm256_shuffle_epi8(counts, AND(DOWN(cards, 4), nibbles));
    return _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}

/* `lonely` of winning.pxd, four rows at a time. */
static inline WITH_AVX2 __m256i lonely_lanes(__m256i cards) {
    __m256i wrapped = OR(cards, UP(cards, 40));
    return WITHOUT(cards, OR(OR(UP(cards, 1), DOWN(cards, 1)), OR(DOWN(wrapped, 10), DOWN(wrapped, 20))));
}

/* Sets a bit in `hopeful` for each row that may win. Returns 0 if any row is invalid. */
static WITH_AVX2 int sift_avx2(const uint64_t *holdings, const uint64_t *upcards, int hand_size, uint64_t *hopeful) {
    const __m256i zero = _mm256_setzero_si256(), one = _mm256_set1_epi64x(1), size = _mm256_set1_epi64x(hand_size);
    __m256i faults = zero, all_cards = zero, all_upcards = zero;
    uint64_t rows = 0;
    for (int row = 0; row < 64; row += 4) {
        __m256i holding = _mm256_loadu_si256((const __m256i *)(holdings + row));
        __m256i upcard = _mm256_loadu_si256((const __m256i *)(upcards + row));
        __m256i taken = _mm256_sllv_epi64(one, upcard), cards = OR(holding, taken);
        faults = OR(faults, OR(AND(holding, taken), _mm256_xor_si256(count_lanes(holding), size)));
        all_cards = OR(all_cards, cards);
        all_upcards = OR(all_upcards, upcard);
        __m256i passed = _mm256_cmpeq_epi64(lonely_lanes(cards), zero);
        rows |= (uint64_t)_mm256_movemask_pd(_mm256_castsi256_pd(passed)) << row;
    }
    *hopeful = rows;
    faults = OR(faults, OR(DOWN(all_cards, 40), DOWN(all_upcards, 6)));
    return _mm256_testz_si256(faults, faults);
}

#undef AND
#undef OR
#undef WITHOUT
#undef UP
#undef DOWN

#else
static int sift_avx2(const uint64_t *holdings, const uint64_t *upcards, int hand_size, uint64_t *hopeful) { return 0; }
#endif
