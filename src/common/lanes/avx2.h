/* `Lanes` as one AVX2 register. halves.h says what the functions do. */
#pragma once
#include <immintrin.h>
COMPILE_FOR("avx2,bmi,bmi2,popcnt")
#define LANES_BUILT 1

typedef __m256i Lanes;

#define R_AND _mm256_and_si256
#define R_OR _mm256_or_si256
#define R_XOR _mm256_xor_si256
#define R_WITHOUT(a, b) _mm256_andnot_si256(b, a)
#define R_UP _mm256_slli_epi64
#define R_DOWN _mm256_srli_epi64
#define R_UP16 _mm256_slli_epi16
#define R_DOWN16 _mm256_srli_epi16
#define R_ADD _mm256_add_epi64
#define R_ADD32 _mm256_add_epi32
#define R_ADD16 _mm256_add_epi16
#define R_ADD8 _mm256_add_epi8
#define R_SAME _mm256_cmpeq_epi64
#define R_GREATER _mm256_cmpgt_epi64
#define R_GREATER32 _mm256_cmpgt_epi32
#define R_MIN8 _mm256_min_epu8
#define R_MIN16 _mm256_min_epu16
#define R_MAX16 _mm256_max_epu16
#define R_TIMES _mm256_mul_epi32
#define R_TIMES16 _mm256_mullo_epi16
#define R_DOT16 _mm256_madd_epi16
#define R_PACK16 _mm256_packs_epi16
#define R_SHUFFLE _mm256_shuffle_epi8
#define R_RECTIFY16(a) _mm256_max_epi16(a, _mm256_setzero_si256())
#define R_SUM_BYTES(a) _mm256_sad_epu8(a, _mm256_setzero_si256())
#define R_SINGLE_BIT(a) _mm256_sllv_epi64(EACH(1), a)

#define ONES _mm_popcnt_u64
#define LANES _mm256_setr_epi64x
#define EACH _mm256_set1_epi64x
#define EACH32 _mm256_set1_epi32
#define load(place) _mm256_loadu_si256((const Lanes *)(place))
#define store(place, a) _mm256_storeu_si256((Lanes *)(place), a)
#define load_bytes(place) _mm256_cvtepu8_epi64(_mm_loadu_si32(place))
#define load_halves(low, high) _mm256_loadu2_m128i((const __m128i *)(high), (const __m128i *)(low))
#define store_halves(low, high, a) _mm256_storeu2_m128i((__m128i *)(high), (__m128i *)(low), a)
#define swap_halves(a) _mm256_permute4x64_epi64(a, 0x4E)
#define first_lane(a) ((uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(a)))
#define lane_bits(truths) ((unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(truths)))
#define part_bits(truths) ((unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(truths)))
