/* Vector arithmetic that names no instruction set. `Lanes` is always four 64-bit lanes: one register of 256 bits, or two
   of 128. The file that includes this is compiled once for each LANES_BITS, and ends with END_OF_LANES. */
#pragma once
#include <stdint.h>
#include <string.h>

#include "common/cpu.h"

#define PRAGMA(words) _Pragma(#words)
#if defined(X86_BUILT) && defined(__clang__)
#define COMPILE_FOR(features) PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define END_OF_LANES PRAGMA(clang attribute pop)
#elif defined(X86_BUILT) && defined(__GNUC__)
#define COMPILE_FOR(features) PRAGMA(GCC target(features))
#define END_OF_LANES
#else
#define COMPILE_FOR(features)
#define END_OF_LANES
#endif

#if defined(X86_BUILT) && LANES_BITS == 256
#include "common/lanes/avx2.h"
#elif defined(X86_BUILT)
#include "common/lanes/sse4.h"
#elif defined(NEON_BUILT) && LANES_BITS == 128
#include "common/lanes/neon.h"
#endif

#ifdef LANES_BUILT
#if LANES_BITS == 256
#define VECTORS VECTORS_256
#define UNARY(name) static inline Lanes name(Lanes a) { return R_##name(a); }
#define BINARY(name) static inline Lanes name(Lanes a, Lanes b) { return R_##name(a, b); }
#define SHIFT(name) static inline Lanes name(Lanes a, int bits) { return R_##name(a, bits); }
#else
#include "common/lanes/halves.h"
#endif

/* A number in a name is the width of the parts that it works on; with none, they are the four lanes. */
BINARY(AND) BINARY(OR) BINARY(XOR) BINARY(WITHOUT)
SHIFT(UP) SHIFT(DOWN) SHIFT(UP16) SHIFT(DOWN16)
BINARY(ADD) BINARY(ADD32) BINARY(ADD16) BINARY(ADD8)
BINARY(SAME) BINARY(GREATER) BINARY(GREATER32) /* signed, and all ones where true */
BINARY(MIN8) BINARY(MIN16) BINARY(MAX16)       /* unsigned */
BINARY(TIMES16)
BINARY(TIMES)   /* of the low 32 bits, signed */
BINARY(DOT16)   /* the signed products, with neighbours added into 32 bits */
BINARY(PACK16)  /* in each half, the parts of a and then of b, clamped to signed bytes */
BINARY(SHUFFLE) /* in each half, the bytes of a that b numbers; 0 for a number with its top bit set */
UNARY(RECTIFY16) /* 0 in place of what is negative */
UNARY(SUM_BYTES)
UNARY(SINGLE_BIT) /* 1 << a, which may be anything if a is 64 or more */

#define NONE EACH(0)
#define EACH16(number) EACH((int64_t)((uint16_t)(number) * 0x0001000100010001ull))
/* Moves the bytes within each lane: byte i of `order` is where byte i comes from. */
#define REORDER(a, order) SHUFFLE(a, LANES(order, order + 0x0808080808080808, order, order + 0x0808080808080808))

/* In each half, the other lane. */
static inline Lanes swap_lanes(Lanes a) {
    return SHUFFLE(a, LANES(0x0F0E0D0C0B0A0908, 0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x0706050403020100));
}

/* Each lane gets all four lanes of `a`, joined by an operation. */
#define ACROSS(name, JOIN) \
    static inline Lanes name(Lanes a) { a = JOIN(a, swap_halves(a)); return JOIN(a, swap_lanes(a)); }
ACROSS(add_across, ADD) ACROSS(add32_across, ADD32) ACROSS(or_across, OR) ACROSS(min16_across, MIN16)

#elif LANES_BITS == 256
#define VECTORS VECTORS_256
#else
#define VECTORS VECTORS_128
#endif
