/* `_hand_masks` of masks.pxd in vectors: a row to all four lanes, and a byte to a card. */
#pragma once
#include "common/bits.h"
#include "common/lanes.h"

static int hand_masks(
    const int16_t *hand, ptrdiff_t step, int count, const uint32_t *allowed, const uint64_t *left, uint8_t *mask,
    int width
) {
    /* `counts` has kinds 0 to 15 in its low half and 3 to 18 in its high half, so this keeps each kind once. */
    const Lanes once = LANES(0xFFFFFF, 0, -1, -1);
    /* The card of each play: kinds 0 to 18, the five hazards again for the far side, and last for a fourth car. */
    const Lanes card_of = LANES(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x0F0E0D0C0B0F0E0D, 0x0F0E0D0C0B000000);
    /* The byte of `allowed` that holds each play, and its bit there. */
    const Lanes byte_of = LANES(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const int64_t bits = (int64_t)0x8040201008040201;
    const Lanes bit_of = LANES(bits, bits, bits, 0x1008040201000000);
    /* What brings each lane's counts of a `Tally` to the top of their words. */
    const Lanes raise = LANES(0x1000100010001000, 0x0100010001000100, 0x0010001000100010, 0x0001000100010001);
    Lanes excess = NONE, sizes = NONE;

    for (int row = 0; row < count; row++, hand += step, mask += width) {
        fetch_ahead(hand, AHEAD), fetch_ahead(mask, AHEAD);
        Lanes most = DOWN16(TIMES16(EACH((int64_t)left[row]), raise), 12);
        excess = OR(excess, XOR(MAX16(load(hand + 3), most), most));

        /* A count that is negative or huge becomes a byte of 127 or more, which spoils the size. */
        Lanes counts = PACK16(load_halves(hand, hand + 3), load_halves(hand + 8, hand + 11));
        sizes = MAX16(sizes, ADD(add_across(SUM_BYTES(AND(counts, once))), EACH(-1)));

        Lanes held = MIN8(counts, EACH(0x0101010101010101));
        Lanes plays = MIN8(SHUFFLE(held, card_of), AND(SHUFFLE(EACH32((int32_t)allowed[row]), byte_of), bit_of));
        if (width == 48) store(mask + 16, plays); /* only its last five bytes, a fourth car's, are not written over */
        store(mask, plays);
        store_halves(mask + 24, mask + 27, held); /* the discards */
    }
    return !first_lane(or_across(excess)) && first_lane(sizes) < 7; /* 1 to 7 cards, less one */
}
