/* `_survey_plainly` of goals.pxd in vectors, a goal to a lane. */
#pragma once
#include "common/lanes.h"

/* The goals that lack one number of cards. Sums are of 16 bits, so that nothing carries into the weight on top. */
typedef struct {
    Lanes sums, cards;
} Prospect;

static inline Prospect with_goals(Prospect prospect, Lanes goals, Lanes marks, uint64_t mark) {
    goals = AND(goals, SAME(marks, EACH(mark)));
    return (Prospect){ADD16(prospect.sums, goals), OR(prospect.cards, goals)};
}

static inline uint64_t in_one_word(Prospect prospect) {
    return first_lane(OR(UP(add_across(DOWN(prospect.sums, 48)), 48), DOWN(UP(or_across(prospect.cards), 24), 24)));
}

/* The list is padded with zeros to a multiple of four. An array of the five prospects would not stay in registers. */
static void survey(const uint64_t *goals, int count, uint64_t laid, uint64_t given, uint64_t *prospects) {
    const uint64_t step = 1ull << 40;
    Prospect one = {NONE, NONE}, two = one, three = one, four = one, five = one;
    for (int first = 0; first < count; first += 4) {
        Lanes some = load(goals + first), marks = XOR(AND(some, EACH(255 * step | laid | given)), EACH(laid));
        one = with_goals(one, some, marks, step), two = with_goals(two, some, marks, 2 * step);
        three = with_goals(three, some, marks, 3 * step), four = with_goals(four, some, marks, 4 * step);
        five = with_goals(five, some, marks, 5 * step);
    }
    prospects[1] = in_one_word(one), prospects[2] = in_one_word(two), prospects[3] = in_one_word(three);
    prospects[4] = in_one_word(four), prospects[FARTHEST] = in_one_word(five);
}
