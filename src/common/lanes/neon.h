/* One NEON register, which is half of `Lanes`. */
#pragma once
#include <arm_neon.h>
#define LANES_BUILT 1

typedef uint64x2_t Half;

/* Casts between vector types cost nothing. */
#define AS(type, operation, a, b) ((Half)operation((type)(a), (type)(b)))

#define R_AND vandq_u64
#define R_OR vorrq_u64
#define R_XOR veorq_u64
#define R_WITHOUT vbicq_u64
#define R_UP(a, bits) ((a) << (bits))
#define R_DOWN(a, bits) ((a) >> (bits))
#define R_UP16(a, bits) ((Half)((uint16x8_t)(a) << (bits)))
#define R_DOWN16(a, bits) ((Half)((uint16x8_t)(a) >> (bits)))
#define R_ADD vaddq_u64
#define R_ADD32(a, b) AS(uint32x4_t, vaddq_u32, a, b)
#define R_ADD16(a, b) AS(uint16x8_t, vaddq_u16, a, b)
#define R_ADD8(a, b) AS(uint8x16_t, vaddq_u8, a, b)
#define R_SAME vceqq_u64
#define R_GREATER(a, b) AS(int64x2_t, vcgtq_s64, a, b)
#define R_GREATER32(a, b) AS(int32x4_t, vcgtq_s32, a, b)
#define R_MIN8(a, b) AS(uint8x16_t, vminq_u8, a, b)
#define R_MIN16(a, b) AS(uint16x8_t, vminq_u16, a, b)
#define R_MAX16(a, b) AS(uint16x8_t, vmaxq_u16, a, b)
#define R_TIMES(a, b) ((Half)vmull_s32((int32x2_t)vmovn_u64(a), (int32x2_t)vmovn_u64(b)))
#define R_TIMES16(a, b) AS(uint16x8_t, vmulq_u16, a, b)
#define R_PACK16(a, b) ((Half)vqmovn_high_s16(vqmovn_s16((int16x8_t)(a)), (int16x8_t)(b)))
#define R_SHUFFLE(a, b) AS(uint8x16_t, vqtbl1q_u8, a, b)
#define R_RECTIFY16(a) AS(int16x8_t, vmaxq_s16, a, vdupq_n_s16(0))
#define R_SUM_BYTES(a) vpaddlq_u32(vpaddlq_u16(vpaddlq_u8((uint8x16_t)(a))))
#define R_SINGLE_BIT(a) vshlq_u64(vdupq_n_u64(1), (int64x2_t)(a))

#define ONES __builtin_popcountll
#define R_LANES(first, second) ((Half){(uint64_t)(first), (uint64_t)(second)})
#define R_EACH32(number) ((Half)vdupq_n_s32(number))
#define R_LOAD(place) ((Half)vld1q_u8((const uint8_t *)(place)))
#define R_STORE(place, a) vst1q_u8((uint8_t *)(place), (uint8x16_t)(a))
#define R_FIRST_LANE(a) vgetq_lane_u64(a, 0)
#define R_LANE_BITS(low, high) vaddvq_u32((uint32x4_t)AS(uint32x4_t, vuzp1q_u32, low, high) & (uint32x4_t){1, 2, 4, 8})
#define R_PART_BITS(low, high) \
    vaddvq_u16((uint16x8_t)AS(uint16x8_t, vuzp1q_u16, low, high) & (uint16x8_t){1, 2, 4, 8, 16, 32, 64, 128})

static inline Half R_DOT16(Half one, Half other) {
    int16x8_t a = (int16x8_t)one, b = (int16x8_t)other;
    return (Half)vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}
