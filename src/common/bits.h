/* Bit counting and prefetching that need nothing beyond the baseline instruction set. */
#pragma once
#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
static inline int lowest_index(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int highest_index(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#else
static inline int lowest_index(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_index(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#endif

static inline int count_bits(uint64_t bits) {
#if defined(__GNUC__) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(bits);
#else
#if defined(__GNUC__) && defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) /* the checked build tests the rest */
    /* Baseline x86-64 has no POPCNT, so the builtin is a library call. A branch that never changes costs far less. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
#endif
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

/* Asks for the memory so many bytes on, which need not exist. */
static inline void fetch_ahead(const void *place, int bytes) {
#if defined(__GNUC__)
    __builtin_prefetch((const void *)((uintptr_t)place + bytes));
#elif defined(_M_X64)
    _mm_prefetch((const char *)((uintptr_t)place + bytes), _MM_HINT_T0);
#endif
}
