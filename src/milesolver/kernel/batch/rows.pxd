"""One row of a batch, checked and answered by the rules themselves. `milesolver.batch` documents the layout."""

from libc.stdint cimport int16_t

from ..rules.actions cimport FARTHEST_HAZARDS, HAZARD_KINDS, TURN_ACTIONS, Actions, public_actions, turn_actions
from ..rules.car cimport HALTS, LIMITED, STOPPED, PackedCar
from ..rules.deck cimport DECK_MILES, HAND_SIZE, KINDS, Cards, copies
from ..rules.faults cimport SOUND, car_fault, count_shown, give_way, rules_fault
from ..rules.options cimport EXTENDED_GOAL, MAX_SIDES, Options, laid_at_once

cdef enum:
    MILES, STATUS, IS_LIMITED, SAFETY_BITS, TWO_HUNDREDS, COUPS
    CAR_FIELDS

cdef enum:  # a mask's columns
    FIRST_DISCARD = FARTHEST_HAZARDS
    USUAL_COLUMNS = TURN_ACTIONS - HAZARD_KINDS

cdef struct Rows:  # the numbers of a row are side by side
    const int16_t* first
    Py_ssize_t step  # from one row to the next, in numbers


cdef inline const int16_t* row_at(Rows rows, Py_ssize_t row) noexcept nogil:
    return rows.first + row * rows.step


cdef inline int column_count(int sides) noexcept nogil:
    return TURN_ACTIONS - HAZARD_KINDS * (sides < MAX_SIDES)


cdef inline int longest_goal(const Options* rules) noexcept nogil:
    return <int>EXTENDED_GOAL if rules.extension else rules.goal


cdef inline bint _within(int value, int most) noexcept nogil:
    return <unsigned int>value <= <unsigned int>most


cdef inline bint read_car(const int16_t* fields, const Options* rules, int goal, PackedCar* car) noexcept nogil:
    """Whether the fields make a car that these rules can produce, short of the goal."""
    if not (
        _within(fields[MILES], DECK_MILES) & _within(fields[STATUS], 4) & _within(fields[IS_LIMITED], 1)
        & _within(fields[SAFETY_BITS], 15) & _within(fields[TWO_HUNDREDS], 4) & _within(fields[COUPS], 4)
    ):
        return False
    car.miles, car.safeties = fields[MILES], fields[SAFETY_BITS]
    car.two_hundreds, car.coups = fields[TWO_HUNDREDS], fields[COUPS]
    # Each status's trouble, a byte each from the right: rolling, stopped, out of gas, flat tire, accident.
    car.troubles = 0x0402011000ULL >> 8 * (fields[STATUS] & 7) & 0xFF | LIMITED * fields[IS_LIMITED]
    give_way(car)
    return car_fault(car) == SOUND and rules_fault(car, rules, goal - 1) == SOUND


cdef inline void write_car(const PackedCar* car, int16_t* fields) noexcept nogil:
    cdef int halt = car.troubles & HALTS
    fields[MILES], fields[IS_LIMITED], fields[SAFETY_BITS] = car.miles, car.troubles & LIMITED != 0, car.safeties
    fields[TWO_HUNDREDS], fields[COUPS] = car.two_hundreds, car.coups
    fields[STATUS] = 0 if not halt else 1 if halt == STOPPED else 2 + (halt >> 1)


cdef inline Actions row_actions(
    const int16_t* hand, const int16_t* fields, int goal, const Options* rules
) noexcept nogil:
    """A row's legal actions, a bit to a column; or 0 for a bad row: a good one can always discard."""
    cdef PackedCar cars[MAX_SIDES]
    cdef int counts[KINDS]
    cdef int card, side, size = 0, signs = 0
    cdef Cards held = 0
    if goal != rules.goal and goal != longest_goal(rules):
        return 0
    for card in range(KINDS):
        counts[card] = hand[card]
        size += hand[card]
        signs |= hand[card]
        held |= <Cards>(hand[card] != 0) << card
    for side in range(rules.sides):
        if not read_car(fields + side * CAR_FIELDS, rules, goal, &cars[side]):
            return 0
        count_shown(&cars[side], counts)
    for card in range(KINDS):
        signs |= copies(card, rules.short_deck) - counts[card]
    if signs < 0 or size > HAND_SIZE + 1 or held & laid_at_once(rules):
        return 0
    return public_actions(turn_actions(rules, goal, cars, 0, held), TURN_ACTIONS)
