"""Move generation for rows of positions. `milesolver.batch` documents the layout."""

from libc.stdint cimport int16_t, uint8_t

from common.flags cimport write_flags

from .cars cimport read_rules
from .kernel.actions cimport TURN_ACTIONS, Actions, turn_actions
from .kernel.car cimport EXTENDED_GOAL, LIMITED, MAX_SIDES, Options, PackedCar, laid_at_once
from .kernel.deck cimport DECK_MILES, HAND_SIZE, KINDS, Cards, copies
from .kernel.faults cimport SOUND, car_fault, count_shown, give_way, rules_fault

cdef enum:
    MILES, STATUS, IS_LIMITED, SAFETY_BITS, TWO_HUNDREDS, COUPS
    CAR_FIELDS


def fill_masks(
    const int16_t[:, ::1] hands not None, const int16_t[:, :, ::1] cars not None, const int16_t[::1] goals not None,
    rules, uint8_t[:, ::1] masks not None,
):
    """Write each row's mask. Returns the first row that holds no position, or -1."""
    cdef Options options
    cdef int deck[KINDS]
    cdef int card
    cdef Py_ssize_t row, count = hands.shape[0]
    cdef Actions actions = 1
    read_rules(rules, &options)
    if not (
        cars.shape[0] == goals.shape[0] == masks.shape[0] == count and hands.shape[1] == KINDS
        and cars.shape[1] == options.sides and cars.shape[2] == CAR_FIELDS and masks.shape[1] == TURN_ACTIONS
    ):
        raise ValueError("the arrays have the wrong shapes")
    for card in range(KINDS):
        deck[card] = copies(card, options.short_deck)
    with nogil:
        for row in range(count):
            actions = _row_actions(&hands[row, 0], &cars[row, 0, 0], goals[row], &options, deck)
            if not actions:
                break
            write_flags(&masks[row, 0], actions, TURN_ACTIONS)
    return -1 if actions else row


cdef inline Actions _row_actions(
    const int16_t* hand, const int16_t* fields, int goal, const Options* rules, const int* deck
) noexcept nogil:
    """0 for a bad row: a good one can always discard."""
    cdef PackedCar cars[MAX_SIDES]
    cdef int counts[KINDS]
    cdef int card, side, size = 0, signs = 0
    cdef Cards held = 0
    if goal != rules.goal and not (rules.extension and goal == EXTENDED_GOAL):
        return 0
    for card in range(KINDS):
        counts[card] = hand[card]
        size += hand[card]
        signs |= hand[card]
        held |= <Cards>(hand[card] != 0) << card
    for side in range(rules.sides):
        if not _read_car(fields + side * CAR_FIELDS, &cars[side]) or rules_fault(&cars[side], rules, goal - 1) != SOUND:
            return 0
        count_shown(&cars[side], counts)
    for card in range(KINDS):
        signs |= deck[card] - counts[card]
    if signs < 0 or size > HAND_SIZE + 1 or held & laid_at_once(rules):
        return 0
    return turn_actions(rules, goal, cars, 0, held)


cdef inline bint _within(int value, int most) noexcept nogil:
    return <unsigned int>value <= <unsigned int>most


cdef inline bint _read_car(const int16_t* fields, PackedCar* car) noexcept nogil:
    if not (
        _within(fields[MILES], DECK_MILES) & _within(fields[STATUS], 4) & _within(fields[IS_LIMITED], 1)
        & _within(fields[SAFETY_BITS], 15) & _within(fields[TWO_HUNDREDS], 4) & _within(fields[COUPS], 4)
    ):
        return False
    car.miles, car.safeties = fields[MILES], fields[SAFETY_BITS]
    car.two_hundreds, car.coups = fields[TWO_HUNDREDS], fields[COUPS]
    # Each status's trouble, a byte each from the right: rolling, stopped, out of gas, flat tire, accident.
    car.troubles = 0x0402011000ULL >> 8 * fields[STATUS] & 0xFF | LIMITED * fields[IS_LIMITED]
    give_way(car)
    return car_fault(car) == SOUND
