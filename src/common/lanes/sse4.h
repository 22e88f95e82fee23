/* One SSE4.2 register, which is half of `Lanes`. */
#pragma once
#include <immintrin.h>
COMPILE_FOR("sse4.2,popcnt")
#define LANES_BUILT 1

typedef __m128i Half;

#define R_AND _mm_and_si128
#define R_OR _mm_or_si128
#define R_XOR _mm_xor_si128
#define R_WITHOUT(a, b) _mm_andnot_si128(b, a)
#define R_UP _mm_slli_epi64
#define R_DOWN _mm_srli_epi64
#define R_UP16 _mm_slli_epi16
#define R_DOWN16 _mm_srli_epi16
#define R_ADD _mm_add_epi64
#define R_ADD32 _mm_add_epi32
#define R_ADD16 _mm_add_epi16
#define R_ADD8 _mm_add_epi8
#define R_SAME _mm_cmpeq_epi64
#define R_GREATER _mm_cmpgt_epi64
#define R_GREATER32 _mm_cmpgt_epi32
#define R_MIN8 _mm_min_epu8
#define R_MIN16 _mm_min_epu16
#define R_MAX16 _mm_max_epu16
#define R_TIMES _mm_mul_epi32
#define R_TIMES16 _mm_mullo_epi16
#define R_DOT16 _mm_madd_epi16
#define R_PACK16 _mm_packs_epi16
#define R_SHUFFLE _mm_shuffle_epi8
#define R_RECTIFY16(a) _mm_max_epi16(a, _mm_setzero_si128())
#define R_SUM_BYTES(a) _mm_sad_epu8(a, _mm_setzero_si128())

#define ONES _mm_popcnt_u64
#define R_LANES(first, second) _mm_set_epi64x(second, first)
#define R_EACH32 _mm_set1_epi32
#define R_LOAD(place) _mm_loadu_si128((const Half *)(place))
#define R_STORE(place, a) _mm_storeu_si128((Half *)(place), a)
#define R_FIRST_LANE _mm_cvtsi128_si64
#define R_LANE_BITS(low, high) _mm_movemask_ps(_mm_shuffle_ps(_mm_castsi128_ps(low), _mm_castsi128_ps(high), 0x88))
#define R_PART_BITS(low, high) _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(low, high), _mm_setzero_si128()))

/* There is no shift by lane. So each byte looks up its bit, with a number that is below 8 only in the right byte. */
static inline Half R_SINGLE_BIT(Half a) {
    Half copies = R_SHUFFLE(a, R_LANES(0, 0x0808080808080808));
    Half places = R_XOR(copies, _mm_set1_epi64x(0x3830282018100800));
    return R_SHUFFLE(R_LANES((int64_t)0x8040201008040201, 0), _mm_adds_epu8(places, _mm_set1_epi8(0x70)));
}
