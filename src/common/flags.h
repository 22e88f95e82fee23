/* Each byte's bits, one to a byte, lowest first. */
#pragma once
#include <stdint.h>

#define FLAGS_1(n) {n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3 & 1, n >> 4 & 1, n >> 5 & 1, n >> 6 & 1, n >> 7}
#define FLAGS_4(n) FLAGS_1((n)), FLAGS_1((n + 1)), FLAGS_1((n + 2)), FLAGS_1((n + 3))
#define FLAGS_16(n) FLAGS_4(n), FLAGS_4(n + 4), FLAGS_4(n + 8), FLAGS_4(n + 12)
#define FLAGS_64(n) FLAGS_16(n), FLAGS_16(n + 16), FLAGS_16(n + 32), FLAGS_16(n + 48)

static const uint8_t BYTE_FLAGS[256][8] = {FLAGS_64(0), FLAGS_64(64), FLAGS_64(128), FLAGS_64(192)};
