/* `Lanes` as two registers of 128 bits. */
#pragma once

typedef struct {
    Half low, high;
} Lanes;

#define VECTORS VECTORS_128
#define UNARY(name) static inline Lanes name(Lanes a) { return (Lanes){R_##name(a.low), R_##name(a.high)}; }
#define BINARY(name) \
    static inline Lanes name(Lanes a, Lanes b) { return (Lanes){R_##name(a.low, b.low), R_##name(a.high, b.high)}; }
#define SHIFT(name) \
    static inline Lanes name(Lanes a, int bits) { return (Lanes){R_##name(a.low, bits), R_##name(a.high, bits)}; }

static inline Lanes LANES(int64_t a, int64_t b, int64_t c, int64_t d) { return (Lanes){R_LANES(a, b), R_LANES(c, d)}; }
static inline Lanes EACH(int64_t number) { return LANES(number, number, number, number); }
static inline Lanes EACH32(int32_t number) { return (Lanes){R_EACH32(number), R_EACH32(number)}; }

/* No place need be aligned. Where the halves overlap, the high one is stored last. */
static inline Lanes load_halves(const void *low, const void *high) { return (Lanes){R_LOAD(low), R_LOAD(high)}; }
static inline void store_halves(void *low, void *high, Lanes a) { R_STORE(low, a.low), R_STORE(high, a.high); }
static inline Lanes load(const void *place) { return load_halves(place, (const char *)place + 16); }
static inline void store(void *place, Lanes a) { store_halves(place, (char *)place + 16, a); }

/* A byte to a lane. */
static inline Lanes load_bytes(const uint8_t *place) {
    int32_t four;
    memcpy(&four, place, 4);
    return (Lanes){R_SHUFFLE(R_EACH32(four), R_LANES(-256, -255)), R_SHUFFLE(R_EACH32(four), R_LANES(-254, -253))};
}

static inline Lanes swap_halves(Lanes a) { return (Lanes){a.high, a.low}; }
static inline uint64_t first_lane(Lanes a) { return (uint64_t)R_FIRST_LANE(a.low); }

/* Of what a comparison gave: a bit for each lane, or for each 32-bit part. */
static inline unsigned lane_bits(Lanes truths) { return (unsigned)R_LANE_BITS(truths.low, truths.high); }
static inline unsigned part_bits(Lanes truths) { return (unsigned)R_PART_BITS(truths.low, truths.high); }
