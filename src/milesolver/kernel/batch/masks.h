/* `_hand_masks` of masks.pxd in AVX2: a row to a vector, and a byte to a card. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "common/cpu.h"

#define TALLY_ONES 0x1111111111111111ull
#define TALLY_GUARDS 0x8888888888888888ull

/* Asks for the memory of the next block. A block is worked in two passes, and each would leave the other's idle. */
static inline void fetch_ahead(const void *row) {
#if defined(__GNUC__)
    __builtin_prefetch((const void *)((uintptr_t)row + 3072));
#elif AVX2_BUILT
    _mm_prefetch((const char *)((uintptr_t)row + 3072), _MM_HINT_T0);
#endif
}

#if AVX2_BUILT
#include <immintrin.h>

static WITH_AVX2 int hand_masks_avx2(
    const int16_t *hand, ptrdiff_t step, int count, const uint32_t *allowed, const uint64_t *left, uint8_t *mask
) {
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi8(1);
    /* `counts` has kinds 0 to 15 in its low half and 3 to 18 in its high half, so this keeps each kind once. */
    const __m256i once = _mm256_setr_epi64x(0xFFFFFF, 0, -1, -1);
    /* The card of each play: kinds 0 to 15, then 16 to 18, then the five hazards again for the far side. */
    const __m256i card_of = _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x0F0E0D0C0B0F0E0D, -1);
    /* The byte of `allowed` that holds each play, and its bit there. */
    const __m256i byte_of = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, -1);
    const __m256i bit_of = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    const __m256i tally_shifts = _mm256_setr_epi64x(0, 4, 8, 12), count_bits = _mm256_set1_epi16(7);
    __m256i excess = zero;
    __m128i sizes = _mm_setzero_si128();

    for (int row = 0; row < count; row++, mask += 43) {
        fetch_ahead(hand + row * step);
        fetch_ahead(mask);
        __m256i first = _mm256_loadu_si256((const __m256i *)(hand + row * step));
        __m256i last = _mm256_loadu_si256((const __m256i *)(hand + row * step + 3));
        __m256i most = _mm256_and_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(left[row]), tally_shifts), count_bits);
        excess = _mm256_or_si256(excess, _mm256_subs_epu16(last, most));

        /* A count that is negative or huge becomes a byte of 127 or more, which spoils the size. */
        __m256i counts = _mm256_permute4x64_epi64(_mm256_packs_epi16(first, last), 0xD8);
        __m256i sums = _mm256_sad_epu8(_mm256_and_si256(counts, once), zero);
        __m128i size = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
        size = _mm_add_epi64(size, _mm_unpackhi_epi64(size, size));
        sizes = _mm_max_epu16(sizes, _mm_sub_epi16(size, _mm_set1_epi16(1)));

        __m256i held = _mm256_min_epu8(counts, ones);
        __m256i may = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(allowed[row]), byte_of), bit_of);
        _mm256_storeu_si256((__m256i *)mask, _mm256_min_epu8(_mm256_shuffle_epi8(held, card_of), may));
        _mm_storeu_si128((__m128i *)(mask + 24), _mm256_castsi256_si128(held)); /* the discards */
        _mm_storeu_si128((__m128i *)(mask + 27), _mm256_extracti128_si256(held, 1));
    }
    return _mm256_testz_si256(excess, excess) && _mm_extract_epi16(sizes, 0) < 7; /* 1 to 7 cards, less one */
}

#else
static int hand_masks_avx2(
    const int16_t *hand, ptrdiff_t step, int count, const uint32_t *allowed, const uint64_t *left, uint8_t *mask
) {
    return 0;
}
#endif
