/* Which vector code is built, and which of it this machine can run. A path goes by the bits in its registers. */
#pragma once

#if defined(__x86_64__) && defined(__GNUC__)
#define X86_BUILT 1
static inline int widest_vectors(void) {
    if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt")) return 0;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") ? 256 : 128;
}

/* For the MSVC target, clang before 19 declares no AVX2 unless the whole file is compiled for it. */
#elif defined(_M_X64) && !defined(_M_ARM64EC) && (!defined(__clang__) || __clang_major__ >= 19)
#include <intrin.h>
#define X86_BUILT 1
#ifdef __clang__
__attribute__((target("xsave")))
#endif
static inline int widest_vectors(void) {
    static volatile int known = -1; /* CPUID takes microseconds in a virtual machine */
    if (known < 0) {
        int basic[4], extended[4];
        __cpuid(basic, 1);
        __cpuidex(extended, 7, 0);
        /* Bits 20 and 23 are SSE4.2 and POPCNT, and 27 says that XGETBV can tell whether the system saves the wide
           registers. Of the extended bits, 3, 5 and 8 are BMI, AVX2 and BMI2. */
        int wide = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] & 0x128) == 0x128;
        known = (basic[2] >> 20 & basic[2] >> 23 & 1) ? 128 << wide : 0;
    }
    return known;
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define NEON_BUILT 1
static inline int widest_vectors(void) { return 128; }

#else
static inline int widest_vectors(void) { return 0; }
#endif

#ifdef NEON_BUILT
#define NARROW_NAME "neon"
#else
#define NARROW_NAME "sse4"
#endif

/* A game's `vectors.c` is compiled for each width, and fills the table of that name. The portable path has none. */
#define VECTORS_OF(bits) ((bits) == 256 ? &VECTORS_256 : (bits) ? &VECTORS_128 : (const Vectors *)0)
