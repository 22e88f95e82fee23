/* AVX2 code is compiled function by function, and called only if this machine can run it. */
#pragma once

#if defined(__x86_64__) && defined(__GNUC__)
#define AVX2_BUILT 1
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
static inline int has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

#elif defined(_M_X64) && !defined(_M_ARM64EC)
#include <intrin.h>
#define AVX2_BUILT 1
#define WITH_AVX2
static inline int has_avx2(void) {
    static volatile int known = -1; /* CPUID takes microseconds in a virtual machine */
    if (known < 0) {
        int basic[4], extended[4];
        __cpuid(basic, 1);
        __cpuidex(extended, 7, 0);
        /* The system must save the wide registers too. Bits 3, 5 and 8 are BMI, AVX2 and BMI2. */
        known = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] & 0x128) == 0x128;
    }
    return known;
}

#else
#define AVX2_BUILT 0
static inline int has_avx2(void) { return 0; }
#endif
