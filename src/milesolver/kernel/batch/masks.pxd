"""Move generation for a block of rows, without a branch. A block with a bad row is left to `rows.pxd`.

The cars come first: tables, made by asking the rules about each car, give the plays that they allow and the cards that
they leave in the deck. Then each hand is checked against the second and crossed with the first.
"""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport count_bits, fetch_ahead
from common.flags cimport write_flags

from ..rules.actions cimport (
    FARTHEST_HAZARDS, FAR_HAZARDS, HAZARD_KINDS, PAST_GOAL, Actions, barred, playable_by, playable_on,
)
from ..rules.car cimport PackedCar
from ..rules.deck cimport DECK_MILES, FIRST_HAZARD, HAND_SIZE, HAZARDS, KINDS, MILES_100, Cards, among, copies
from ..rules.faults cimport count_shown
from ..rules.options cimport Options, laid_at_once, laid_miles
from ..vectors cimport AHEAD, Vectors
from .rows cimport (
    CAR_FIELDS, COUPS, FIRST_DISCARD, IS_LIMITED, MILES, SAFETY_BITS, STATUS, TWO_HUNDREDS, USUAL_COLUMNS, Rows,
    column_count, longest_goal, read_car, row_at,
)

# A count from 0 to 7 for each of the 16 kinds from the 100 on; no hand can hold too many of the three below it.
# Kind `MILES_100 + 4 * k + j` is at bit `16 * j + 4 * k`, so that four words of an int16 row shift into place.
# The top bit of each count's four is a guard: it is set before a subtraction, and lost if the count goes below 0.
ctypedef uint64_t Tally


cdef extern from *:
    const Tally TALLY_ONES "0x1111111111111111ull"
    const Tally TALLY_GUARDS "0x8888888888888888ull"


cdef enum:
    BLOCK = 64  # rows
    LOOKS = 1 << 11  # status (3 bits), limited (1), safeties (4) and 200s (3), from the right
    ODOMETER = 1 << 12  # more than any goal

# A car is judged by the AND of three words: one for its look, one for its miles and one for its coups. The low bits
# are the cards that may be played by it or on it. Above them are two fields of six bits, for the 200s that its miles
# have room for (0 to 4) and for its coups (0 to 4); the sixth bit stands for a number that no car has. The miles and
# the coups each set one bit of their field, and the look sets those that it cannot go with. A bit left is a fault.
ctypedef uint32_t Verdict

cdef enum:
    ROOM_FIELD = 19
    COUP_FIELD = 25
    NO_SUCH = 5

cdef struct CarTables:
    Verdict by_look[LOOKS]
    Verdict by_miles[2][ODOMETER]  # for each of `goals`
    Verdict by_coups[NO_SUCH + 1]
    Tally shown[LOOKS]  # the cards that a car is sure to have on it
    Tally deck
    Tally holdable  # a mask
    int goals[2]  # the rules' own, and the extended one if they have it
    int least_miles[LOOKS]  # what its 200s and its safeties, laid plainly, give a car
    int coup_extras[NO_SUCH + 1]  # and what its coups add to that
    bint safeties_drive


cdef inline Tally _tally(const int* counts) noexcept nogil:
    cdef Tally tally = 0
    cdef int place
    for place in range(KINDS - MILES_100):
        tally |= <Tally>min(counts[MILES_100 + place], 7) << 16 * (place & 3) + (place & 12)
    return tally


cdef inline Verdict _choosing(int field, int number) noexcept nogil:
    return ~(<Verdict>0b111111 << field) | <Verdict>1 << field + number


cdef inline void _study_look(CarTables* tables, int look, const Options* rules) noexcept nogil:
    cdef int16_t fields[CAR_FIELDS]
    cdef int counts[KINDS]
    cdef PackedCar car
    cdef int number
    cdef Verdict verdict = 1 << ROOM_FIELD + NO_SUCH | 1 << COUP_FIELD + NO_SUCH
    fields[STATUS], fields[IS_LIMITED], fields[SAFETY_BITS] = look & 7, look >> 3 & 1, look >> 4 & 15
    fields[TWO_HUNDREDS], fields[MILES], fields[COUPS] = look >> 8, DECK_MILES, 0
    if not read_car(fields, rules, ODOMETER, &car):
        tables.by_look[look], tables.shown[look] = ~<Verdict>0, 0
        return
    verdict |= playable_by(rules, ODOMETER, &car) | playable_on(rules, ODOMETER, &car)
    memset(counts, 0, sizeof(counts))
    count_shown(&car, counts)
    for number in range(NO_SUCH):
        fields[MILES], fields[COUPS] = 200 * number, 0
        verdict |= <Verdict>(not read_car(fields, rules, ODOMETER, &car)) << ROOM_FIELD + number
        fields[MILES], fields[COUPS] = DECK_MILES, number
        verdict |= <Verdict>(not read_car(fields, rules, ODOMETER, &car)) << COUP_FIELD + number
    tables.by_look[look], tables.shown[look] = verdict, _tally(counts)


cdef inline Verdict _study_miles(int miles, int goal, const Options* rules) noexcept nogil:
    cdef int16_t fields[CAR_FIELDS]
    cdef PackedCar car
    memset(fields, 0, sizeof(fields))
    fields[MILES] = miles
    if not read_car(fields, rules, goal, &car):
        return _choosing(ROOM_FIELD, NO_SUCH)
    return _choosing(ROOM_FIELD, min(miles // 200, 4)) & ~barred(PAST_GOAL, rules, goal, &car)


cdef inline void make_tables(CarTables* tables, const Options* rules) noexcept nogil:
    cdef int counts[KINDS]
    cdef int number, trip, card
    cdef Options plain = rules[0]
    plain.safety_miles = plain.coup_miles = 0
    for number in range(LOOKS):
        _study_look(tables, number, &plain)
        tables.least_miles[number] = 200 * (number >> 8) + laid_miles(rules, count_bits(number >> 4 & 15), 0)
    tables.safeties_drive = rules.safety_miles or rules.coup_miles
    tables.goals[0], tables.goals[1] = rules.goal, longest_goal(rules)
    for trip in range(2):
        for number in range(ODOMETER):
            tables.by_miles[trip][number] = _study_miles(number, tables.goals[trip], rules)
    for number in range(NO_SUCH + 1):
        tables.by_coups[number] = _choosing(COUP_FIELD, number)
        tables.coup_extras[number] = laid_miles(rules, 0, number)
    for card in range(KINDS):
        counts[card] = copies(card, rules.short_deck)
    tables.deck = _tally(counts) | TALLY_GUARDS
    for card in range(KINDS):
        counts[card] = 0 if among(card, laid_at_once(rules)) else 7
    tables.holdable = _tally(counts)


cdef inline uint64_t _four(const int16_t* numbers) noexcept nogil:
    """Four numbers in a word, the first lowest on a little-endian machine."""
    cdef uint64_t word = 0
    memcpy(&word, numbers, 8)
    return word


cdef inline bint _read_cars(
    const CarTables* tables, Rows cars, Rows goals, int count, int sides, bint safeties_drive, uint32_t* allowed,
    Tally* left,
) noexcept nogil:
    """Each row's plays, as `Actions`, and the most that its hand may hold. False if any row is bad."""
    cdef uint64_t all_looks = 0, word, look
    cdef Tally guards = TALLY_GUARDS, rest
    cdef Verdict faults = 0, verdict, plays = 0
    cdef const uint16_t* fields
    cdef const Verdict* by_miles = NULL
    cdef Py_ssize_t row, side
    cdef size_t miles, coups
    cdef int goal, trip, odd_goals = 0, spare_miles = 0
    for row in range(count):
        if goals.step or not row:
            goal = row_at(goals, row)[0]
            trip = goal != tables.goals[0]
            by_miles = tables.by_miles[trip]
            odd_goals |= goal ^ tables.goals[trip]
        fetch_ahead(row_at(cars, row), AHEAD)
        rest = tables.deck
        for side in range(sides):
            fields = <const uint16_t*>row_at(cars, row) + side * CAR_FIELDS
            word = _four(<const int16_t*>fields + STATUS)
            all_looks |= word
            look = word * 0x0020010002002000ULL >> 53  # brings the four fields together
            rest -= tables.shown[look]
            miles, coups = min(<size_t>fields[MILES], <size_t>ODOMETER - 1), min(<size_t>fields[COUPS], <size_t>NO_SUCH)
            verdict = tables.by_look[look] & by_miles[miles] & tables.by_coups[coups]
            faults |= verdict
            if safeties_drive:
                spare_miles |= <int>miles - tables.least_miles[look] - tables.coup_extras[coups]
            if side == 0:
                plays = verdict & ~HAZARDS
            else:
                plays |= (verdict & HAZARDS) << HAZARD_KINDS * (side - 1)
        guards &= rest
        allowed[row], left[row] = plays, rest & tables.holdable
    all_looks &= ~0x0007000F00010007ULL
    return guards == TALLY_GUARDS and spare_miles >= 0 and not (faults >> ROOM_FIELD or all_looks or odd_goals)


cdef inline bint _hand_masks(
    Rows hands, int count, const uint32_t* allowed, const Tally* left, uint8_t* masks, int width
) noexcept nogil:
    """Write each row's mask, four counts to a word. False if any hand is bad."""
    cdef uint64_t lanes = 0x0001000100010001ULL, all_counts = 0, sizes = 0, low, a, b, c, d
    cdef Tally guards = TALLY_GUARDS, tally
    cdef Actions actions, held
    cdef const int16_t* hand
    cdef int row
    for row in range(count):
        hand = row_at(hands, row)
        fetch_ahead(hand, AHEAD)
        fetch_ahead(masks, AHEAD)
        low, a, b, c, d = _four(hand) << 16, _four(hand + 3), _four(hand + 7), _four(hand + 11), _four(hand + 15)
        all_counts |= low | a | b | c | d
        sizes |= ((low + a + b + c + d) * lanes >> 48) - 1 | (low + a + b + c + d) * lanes >> 48
        tally = a | b << 4 | c << 8 | d << 12
        guards &= (left[row] | TALLY_GUARDS) - tally
        held = _nonzero(low) >> 1 | _nonzero(tally) << MILES_100
        actions = (held | held >> FIRST_HAZARD << FAR_HAZARDS) & allowed[row] | held << FIRST_DISCARD
        if width > USUAL_COLUMNS:  # a fourth car's hazards come last; the three bytes before them are written over
            write_flags(masks + width - 8, (held >> FIRST_HAZARD & allowed[row] >> FARTHEST_HAZARDS) << 3, 8)
        write_flags(masks, actions, 40)
        write_flags(masks + USUAL_COLUMNS - 8, actions >> USUAL_COLUMNS - 8, 8)
        masks += width
    return guards == TALLY_GUARDS and not all_counts & ~(7 * lanes) and sizes <= HAND_SIZE + 1


cdef inline Cards _nonzero(Tally tally) noexcept nogil:
    """Bit `4 * k + j` for each count that is not 0."""
    return ((tally + 7 * TALLY_ONES) >> 3 & TALLY_ONES) * 0x0001000200040008ULL >> 48


cdef inline bint _read_sides(
    const CarTables* tables, Rows cars, Rows goals, int count, int sides, bint safeties_drive, uint32_t* allowed,
    Tally* left,
) noexcept nogil:
    """Constants let the compiler unroll the loop over the sides."""
    if sides == 2:
        return _read_cars(tables, cars, goals, count, 2, safeties_drive, allowed, left)
    if sides == 3:
        return _read_cars(tables, cars, goals, count, 3, safeties_drive, allowed, left)
    return _read_cars(tables, cars, goals, count, 4, safeties_drive, allowed, left)


cdef inline bint block_masks(
    const CarTables* tables, int sides, Rows hands, Rows cars, Rows goals, int count, const Vectors* vectors,
    uint8_t* masks,
) noexcept nogil:
    """Write the masks of up to BLOCK rows. False if any row is bad."""
    cdef uint32_t allowed[BLOCK]
    cdef Tally left[BLOCK]
    cdef int width = column_count(sides)
    cdef bint sound
    if tables.safeties_drive:
        sound = _read_sides(tables, cars, goals, count, sides, True, allowed, left)
    elif goals.step:
        sound = _read_sides(tables, cars, goals, count, sides, False, allowed, left)
    else:  # a constant step, so that a goal for all rows is read only once
        sound = _read_sides(tables, cars, Rows(goals.first, 0), count, sides, False, allowed, left)
    if sound and vectors:
        sound = vectors.hand_masks(hands.first, hands.step, count, allowed, left, masks, width)
    elif sound:
        sound = _hand_masks(hands, count, allowed, left, masks, width)
    return sound
