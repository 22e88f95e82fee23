"""Move generation for a block of rows, without a branch. A block with a bad row is left to `rows.pxd`.

The cars come first: tables, made by asking the rules about each car, give the plays that they allow and the cards that
they leave in the deck. Then each hand is checked against the second and crossed with the first.
"""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.flags cimport write_flags

from .actions cimport DISCARDS, FAR_HAZARDS, PAST_GOAL, TURN_ACTIONS, Actions, barred, playable_by, playable_on
from .car cimport Options, PackedCar, laid_at_once
from .deck cimport DECK_MILES, FIRST_HAZARD, HAND_SIZE, KINDS, MILES_100, Cards, among, copies
from .faults cimport count_shown
from .rows cimport (
    CAR_FIELDS, COUPS, IS_LIMITED, MILES, SAFETY_BITS, STATUS, TWO_HUNDREDS, Rows, longest_goal, read_car, row_at,
)

# A count from 0 to 7 for each of the 16 kinds from the 100 on; no hand can hold too many of the three below it.
# Kind `MILES_100 + 4 * k + j` is at bit `16 * j + 4 * k`, so that four words of an int16 row shift into place.
# The top bit of each count's four is a guard: it is set before a subtraction, and lost if the count goes below 0.
ctypedef uint64_t Tally


cdef extern from "milesolver/kernel/masks.h" nogil:
    const Tally TALLY_ONES, TALLY_GUARDS
    bint hand_masks_avx2(
        const int16_t* hands, Py_ssize_t step, int count, const uint32_t* allowed, const Tally* left, uint8_t* masks
    ) noexcept


cdef enum:
    BLOCK = 64  # rows
    LOOKS = 1 << 11  # status (3 bits), limited (1), safeties (4) and 200s (3), from the right
    ODOMETER = 1 << 12  # more than any goal

cdef struct Look:  # what follows from all of a car but its miles and coups
    Tally shown
    uint16_t plays  # of its own side, if the goal is far off
    uint16_t attacks  # on it, from FIRST_HAZARD
    int16_t least_miles
    int16_t most_coups  # -1 if there is no such car

cdef struct CarTables:
    Look looks[LOOKS]
    int8_t past_goal[2][ODOMETER]  # by goal and miles: the cards that would overshoot, or -1 if there is no such car
    int goals[2]  # the rules' own, and the extended one if they have it
    Tally deck
    Tally holdable  # a mask


cdef inline Tally _tally(const int* counts) noexcept nogil:
    cdef Tally tally = 0
    cdef int place
    for place in range(KINDS - MILES_100):
        tally |= <Tally>min(counts[MILES_100 + place], 7) << 16 * (place & 3) + (place & 12)
    return tally


cdef inline void _study_look(Look* look, int key, const Options* rules) noexcept nogil:
    cdef int16_t fields[CAR_FIELDS]
    cdef int counts[KINDS]
    cdef PackedCar car
    fields[STATUS], fields[IS_LIMITED], fields[SAFETY_BITS] = key & 7, key >> 3 & 1, key >> 4 & 15
    fields[TWO_HUNDREDS], fields[MILES], fields[COUPS] = key >> 8, DECK_MILES, 4
    while fields[COUPS] >= 0 and not read_car(fields, rules, ODOMETER, &car):
        fields[COUPS] -= 1
    look.most_coups = fields[COUPS]
    if look.most_coups < 0:
        return
    fields[MILES] = 0
    while not read_car(fields, rules, ODOMETER, &car):
        fields[MILES] += 25
    look.least_miles = fields[MILES]
    look.plays, look.attacks = playable_by(rules, ODOMETER, &car), playable_on(rules, ODOMETER, &car) >> FIRST_HAZARD
    memset(counts, 0, sizeof(counts))
    count_shown(&car, counts)
    look.shown = _tally(counts)


cdef inline void make_tables(CarTables* tables, const Options* rules) noexcept nogil:
    cdef int16_t fields[CAR_FIELDS]
    cdef int counts[KINDS]
    cdef PackedCar car
    cdef int key, trip, miles, card, goal
    memset(tables, 0, sizeof(CarTables))
    for key in range(LOOKS):
        _study_look(&tables.looks[key], key, rules)
    memset(fields, 0, sizeof(fields))
    tables.goals[0], tables.goals[1] = rules.goal, longest_goal(rules)
    for trip in range(2):
        goal = tables.goals[trip]
        for miles in range(ODOMETER):
            fields[MILES] = miles
            tables.past_goal[trip][miles] = -1
            if read_car(fields, rules, goal, &car):
                tables.past_goal[trip][miles] = barred(PAST_GOAL, rules, goal, &car)
    for card in range(KINDS):
        counts[card] = copies(card, rules.short_deck)
    tables.deck = _tally(counts)
    for card in range(KINDS):
        counts[card] = 0 if among(card, laid_at_once(rules)) else 7
    tables.holdable = _tally(counts)


cdef inline uint64_t _four(const int16_t* numbers) noexcept nogil:
    """Four numbers in a word, the first lowest on a little-endian machine."""
    cdef uint64_t word = 0
    memcpy(&word, numbers, 8)
    return word


cdef inline bint _read_cars(
    const CarTables* tables, Rows cars, Rows goals, int count, int sides, uint32_t* allowed, Tally* left
) noexcept nogil:
    """Each row's plays, as `Actions`, and the most that its hand may hold. False if any row is bad."""
    cdef uint64_t look_bits = 0x0007000F00010007ULL, all_looks = 0, word
    cdef Tally guards = TALLY_GUARDS, deck = tables.deck | TALLY_GUARDS, holdable = tables.holdable, rest
    cdef int row, side, trip, miles, coups, overshoot, signs = 0, all_miles = 0, odd_goals = 0
    cdef uint32_t plays = 0
    cdef const int16_t* fields
    cdef const Look* look
    for row in range(count):
        trip = row_at(goals, row)[0] != tables.goals[0]
        odd_goals |= row_at(goals, row)[0] ^ tables.goals[trip]
        rest = deck
        for side in range(sides):
            fields = row_at(cars, row) + side * CAR_FIELDS
            word, miles, coups = _four(fields + STATUS), fields[MILES], fields[COUPS]
            look = &tables.looks[(word & look_bits) * 0x0020010002002000ULL >> 53]  # brings the four fields together
            overshoot = tables.past_goal[trip][miles & ODOMETER - 1]
            all_looks |= word
            all_miles |= miles | coups
            signs |= overshoot | miles - look.least_miles | look.most_coups - coups
            rest -= look.shown
            guards &= rest
            if side == 0:
                plays = look.plays & ~overshoot
            else:
                plays |= look.attacks << (<int>FIRST_HAZARD if side == 1 else <int>FAR_HAZARDS)
        allowed[row], left[row] = plays, rest & holdable
    return signs >= 0 and guards == TALLY_GUARDS and not (all_looks & ~look_bits or all_miles & -ODOMETER or odd_goals)


cdef inline bint _hand_masks(
    Rows hands, int count, const uint32_t* allowed, const Tally* left, uint8_t* masks
) noexcept nogil:
    """Write each row's mask, four counts to a word. False if any hand is bad."""
    cdef uint64_t lanes = 0x0001000100010001ULL, all_counts = 0, sizes = 0, low, a, b, c, d
    cdef Tally guards = TALLY_GUARDS, tally
    cdef Actions actions, held
    cdef const int16_t* hand
    cdef int row
    for row in range(count):
        hand = row_at(hands, row)
        low, a, b, c, d = _four(hand) << 16, _four(hand + 3), _four(hand + 7), _four(hand + 11), _four(hand + 15)
        all_counts |= low | a | b | c | d
        sizes |= ((low + a + b + c + d) * lanes >> 48) - 1 | (low + a + b + c + d) * lanes >> 48
        tally = a | b << 4 | c << 8 | d << 12
        guards &= (left[row] | TALLY_GUARDS) - tally
        held = _nonzero(low) >> 1 | _nonzero(tally) << MILES_100
        actions = (held | held >> FIRST_HAZARD << FAR_HAZARDS) & allowed[row] | held << DISCARDS
        write_flags(masks, actions, 40)
        write_flags(masks + TURN_ACTIONS - 8, actions >> TURN_ACTIONS - 8, 8)
        masks += TURN_ACTIONS
    return guards == TALLY_GUARDS and not all_counts & ~(7 * lanes) and sizes <= HAND_SIZE + 1


cdef inline Cards _nonzero(Tally tally) noexcept nogil:
    """Bit `4 * k + j` for each count that is not 0."""
    return ((tally + 7 * TALLY_ONES) >> 3 & TALLY_ONES) * 0x0001000200040008ULL >> 48


cdef inline bint block_masks(
    const CarTables* tables, int sides, Rows hands, Rows cars, Rows goals, int count, bint avx2, uint8_t* masks
) noexcept nogil:
    """Write the masks of up to BLOCK rows. False if any row is bad."""
    cdef uint32_t allowed[BLOCK]
    cdef Tally left[BLOCK]
    # With a constant number of sides, the compiler unrolls the loop over them.
    if not (
        _read_cars(tables, cars, goals, count, 2, allowed, left) if sides == 2
        else _read_cars(tables, cars, goals, count, 3, allowed, left)
    ):
        return False
    if avx2:
        return hand_masks_avx2(hands.first, hands.step, count, allowed, left, masks)
    return _hand_masks(hands, count, allowed, left, masks)
