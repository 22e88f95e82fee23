/* `_weigh_plainly` of policy.pxd in vectors. */
#pragma once
#include "common/lanes.h"

static void weigh(const PolicyWeights *weights, Menu *menu) {
    Lanes first = NONE, second = NONE, sums[3] = {NONE, NONE, NONE};
    int16_t columns[48]; /* the last eight are of the next row, and unused */
    for (int i = 0; i < POSITION_FACTS; i++) {
        const int16_t *table = &weights->table[0][0] + COLUMNS * menu->rows[i];
        for (int part = 0; part < 3; part++) sums[part] = ADD16(sums[part], load(table + 16 * part));
    }
    for (int part = 0; part < 3; part++) store(columns + 16 * part, sums[part]);
    for (int i = 0; i < menu->row_count; i++) {
        const int16_t *row = weights->rows[menu->rows[i]];
        first = ADD16(first, load(row)), second = ADD16(second, load(row + 16));
    }
    for (Choice *choice = menu->choices; choice < menu->choices + menu->count; choice++) {
        const int16_t *outputs = weights->outputs[choice->column];
        Lanes low = first, high = second;
        for (int i = 0; i < menu->choice_rows; i++) {
            const int16_t *row = weights->rows[choice->rows[i]];
            low = ADD16(low, load(row)), high = ADD16(high, load(row + 16));
        }
        Lanes products = ADD32(DOT16(RECTIFY16(low), load(outputs)), DOT16(RECTIFY16(high), load(outputs + 16)));
        uint64_t two = first_lane(add32_across(products));
        choice->worth += columns[choice->column] + (int32_t)(uint32_t)(two + (two >> 32)) / ONE;
    }
}
