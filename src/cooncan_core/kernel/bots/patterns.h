/* The tables of `note_patterns`. An entry that cannot be, since no card is both held and live, is 0. */
#pragma once
#include <stdint.h>

/* One side of a card in its suit, by which of the two cards there are held, and which are live. It is 0 if the next card
   is out of play; or else 1 to 6, for that card live or held, and the one beyond it. */
static const uint8_t ABOVE[4][4] = {{0, 1, 0, 2}, {4, 0, 5, 0}, {0, 3, 0, 0}, {6, 0, 0, 0}};
static const uint8_t BENEATH[4][4] = {{0, 0, 1, 2}, {0, 0, 3, 0}, {4, 5, 0, 0}, {6, 0, 0, 0}};

/* The 28 pairs of sides, in either order. */
static const uint8_t BOTH_SIDES[7][8] = {
    {0, 1, 3, 6, 10, 15, 21},     {1, 2, 4, 7, 11, 16, 22},     {3, 4, 5, 8, 12, 17, 23},    {6, 7, 8, 9, 13, 18, 24},
    {10, 11, 12, 13, 14, 19, 25}, {15, 16, 17, 18, 19, 20, 26}, {21, 22, 23, 24, 25, 26, 27},
};

/* The ten ways for a card's three peers to be, by four times the number that are live, plus the number held. */
static const uint8_t PEERS[13] = {0, 2, 5, 9, 1, 4, 8, 0, 3, 7, 0, 0, 6};
