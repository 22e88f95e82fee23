/* AVX2 code is compiled function by function, and called only if this machine can run it. */
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define WITH_XSAVE __attribute__((target("xsave")))
#else
#define WITH_AVX2
#define WITH_XSAVE
#endif

#if defined(__x86_64__) && defined(__GNUC__)
#define AVX2_BUILT 1
static inline int has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}

/* For the MSVC target, clang before 19 declares no AVX2 unless the whole file is compiled for it. */
#elif defined(_M_X64) && !defined(_M_ARM64EC) && (!defined(__clang__) || __clang_major__ >= 19)
#include <intrin.h>
#define AVX2_BUILT 1
static inline WITH_XSAVE int has_avx2(void) {
    static volatile int known = -1; /* CPUID takes microseconds in a virtual machine */
    if (known < 0) {
        int basic[4], extended[4];
        __cpuid(basic, 1);
        __cpuidex(extended, 7, 0);
        /* Bit 23 is POPCNT, and 27 says that XGETBV can tell whether the system saves the wide registers.
           Of the extended bits, 3, 5 and 8 are BMI, AVX2 and BMI2. */
        known = (basic[2] >> 23 & 1) && (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] & 0x128) == 0x128;
    }
    return known;
}

#else
#define AVX2_BUILT 0
static inline int has_avx2(void) { return 0; }
#endif
