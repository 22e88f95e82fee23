/* The AVX2 first pass of `batch.can_go_coon_can`: checks the rows, and sifts out nearly all that cannot win. */
#pragma once
#include <stdint.h>
#include <string.h>

#include "common/cpu.h"

#if AVX2_BUILT
#include <immintrin.h>

#define OR _mm256_or_si256
#define UP _mm256_slli_epi64
#define DOWN _mm256_srli_epi64

/* `lonely` of winning.pxd, four rows at a time. */
static inline WITH_AVX2 __m256i lonely_lanes(__m256i cards) {
    __m256i wrapped = OR(cards, UP(cards, 40));
    __m256i neighbours = OR(_mm256_add_epi64(cards, cards), DOWN(cards, 1));
    return _mm256_andnot_si256(OR(neighbours, OR(DOWN(wrapped, 10), DOWN(wrapped, 20))), cards);
}

/* For each four-bit mask, the numbers of its set bits, a byte each. */
static const uint32_t LANES_OF[16] = {
    0, 0, 0x01, 0x0100, 0x02, 0x0200, 0x0201, 0x020100,
    0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100,
};

static inline void fetch_ahead(const uint64_t *rows) {
    _mm_prefetch((const char *)((uintptr_t)rows + 1024), _MM_HINT_T0);
}

/* Lists which of 256 rows may win, and returns how many; or -1 if any row is invalid. */
static WITH_AVX2 int sift_avx2(const uint64_t *holdings, const uint64_t *upcards, int hand_size, uint8_t *hopeful) {
    const __m256i zero = _mm256_setzero_si256(), one = _mm256_set1_epi64x(1);
    __m256i overlaps = zero, all_cards = zero, all_upcards = zero;
    uint64_t miscounts = 0, found = 0;
    for (uint64_t eight = 0; eight < 256; eight += 8) {
        fetch_ahead(holdings + eight);
        fetch_ahead(upcards + eight);
        for (uint64_t row = eight; row < eight + 8; row += 4) {
            __m256i holding = _mm256_loadu_si256((const __m256i *)(holdings + row));
            __m256i upcard = _mm256_loadu_si256((const __m256i *)(upcards + row));
            __m256i taken = _mm256_sllv_epi64(one, upcard), cards = OR(holding, taken);
            overlaps = OR(overlaps, _mm256_and_si256(holding, taken));
            all_cards = OR(all_cards, cards);
            all_upcards = OR(all_upcards, upcard);
            /* Counted on the integer units, which would otherwise stand idle. */
            for (int lane = 0; lane < 4; lane++) miscounts |= _mm_popcnt_u64(holdings[row + lane]) ^ hand_size;

            unsigned passed = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(lonely_lanes(cards), zero)));
            uint32_t rows = LANES_OF[passed] + (uint32_t)row * 0x01010101u;
            memcpy(hopeful + found, &rows, 4);
            found += _mm_popcnt_u32(passed);
        }
    }
    __m256i faults = OR(overlaps, OR(DOWN(all_cards, 40), DOWN(all_upcards, 6)));
    return !miscounts && _mm256_testz_si256(faults, faults) ? (int)found : -1;
}

#undef OR
#undef UP
#undef DOWN

#else
static int sift_avx2(const uint64_t *holdings, const uint64_t *upcards, int hand_size, uint8_t *hopeful) { return -1; }
#endif
