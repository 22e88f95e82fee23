"""Move generation. The legal moves are one word, with a bit for each action.

Each rule is a `Bar`: a set of cards that it keeps from being played. A card is playable when no bar holds it, and
the first bar that holds it is the reason that a player is given.
"""

from libc.stdint cimport uint64_t

from .car cimport HALTS, LIMITED, PackedCar, guarded_by, is_rolling
from .deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, HAZARDS, KINDS, MILEAGE, MILES_200, REMEDIES, SAFETIES, Cards, mileage_up_to, only,
)
from .options cimport Options, rival_of

# Action `card` plays that card: a hazard on the next side, and any other on one's own car. Actions are in the order
# that moves are listed in; `public_actions` gives the numbers that the batches and the environments have for them.
cdef enum:
    FAR_HAZARDS = 19  # + hazard - FIRST_HAZARD: on the side after the next
    FARTHEST_HAZARDS = 24  # the same, on the side after that
    DISCARDS = 29  # + card
    COUP_FOURRE = 48
    PASS = 49
    FINISH = 50
    EXTEND = 51
    DRAW_STOCK = 52
    TAKE_DISCARD = 53
    ACTION_COUNT = 54
    TURN_ACTIONS = 48  # those of phase play come first
    HAZARD_KINDS = 5

ctypedef uint64_t Actions

cdef enum Bar:
    # Of one's own car:
    NOT_ROLLING, PAST_GOAL, OVER_LIMIT, OVER_CAP, NOTHING_TO_MEND
    # Of the car attacked:
    PROTECTED, ALREADY_HALTED, ALREADY_LIMITED
    BAR_COUNT


cdef inline Cards barred(Bar bar, const Options* rules, int goal, const PackedCar* car) noexcept nogil:
    if bar == NOT_ROLLING:
        return 0 if is_rolling(car) else MILEAGE
    if bar == PAST_GOAL:
        return MILEAGE & ~mileage_up_to(goal - car.miles) if rules.exact else 0
    if bar == OVER_LIMIT:
        return MILEAGE & ~mileage_up_to(rules.speed_limit) if car.troubles & LIMITED else 0
    if bar == OVER_CAP:
        return only(MILES_200) if car.two_hundreds >= rules.max_two_hundreds else 0
    if bar == NOTHING_TO_MEND:
        return REMEDIES & ~(<Cards>car.troubles << FIRST_REMEDY)
    if bar == PROTECTED:
        return <Cards>guarded_by(car.safeties) << FIRST_HAZARD
    if bar == ALREADY_HALTED:
        return 0 if is_rolling(car) else HALTS << FIRST_HAZARD
    return <Cards>(car.troubles & LIMITED) << FIRST_HAZARD


cdef inline Cards playable_by(const Options* rules, int goal, const PackedCar* car) noexcept nogil:
    """The cards that a side may play on its own car."""
    return (MILEAGE | REMEDIES | SAFETIES) & ~(
        barred(NOT_ROLLING, rules, goal, car) | barred(PAST_GOAL, rules, goal, car)
        | barred(OVER_LIMIT, rules, goal, car) | barred(OVER_CAP, rules, goal, car)
        | barred(NOTHING_TO_MEND, rules, goal, car)
    )


cdef inline Cards playable_on(const Options* rules, int goal, const PackedCar* car) noexcept nogil:
    """The hazards that other sides may play on a car."""
    return HAZARDS & ~(
        barred(PROTECTED, rules, goal, car) | barred(ALREADY_HALTED, rules, goal, car)
        | barred(ALREADY_LIMITED, rules, goal, car)
    )


cdef inline Actions turn_actions(
    const Options* rules, int goal, const PackedCar* cars, int side, Cards held
) noexcept nogil:
    """Every play and discard of a seat that holds these kinds."""
    cdef Cards near = playable_by(rules, goal, &cars[side]) | playable_on(rules, goal, &cars[rival_of(rules, side, 1)])
    cdef Actions actions = held & near | <Actions>held << DISCARDS
    cdef int steps
    for steps in range(2, rules.sides):
        actions |= (held & playable_on(rules, goal, &cars[rival_of(rules, side, steps)])) << HAZARD_KINDS * (steps - 1)
    return actions


cdef inline int card_of(int action) noexcept nogil:
    """The card that a play or a discard uses."""
    if action >= DISCARDS:
        return action - DISCARDS
    return action if action < KINDS else action - HAZARD_KINDS * (1 + (action >= FARTHEST_HAZARDS))


cdef inline bint is_attack(int action) noexcept nogil:
    return FIRST_HAZARD <= action < DISCARDS


cdef inline int target_of(const Options* rules, int side, int attack) noexcept nogil:
    return rival_of(rules, side, 1 + (attack >= FAR_HAZARDS) + (attack >= FARTHEST_HAZARDS))


cdef inline Actions public_actions(Actions actions, int end) noexcept nogil:
    """Moves the hazards on a fourth car to come after all the other actions below `end`, which were numbered first."""
    cdef Actions ones = 1, farthest = actions >> FARTHEST_HAZARDS & (ones << HAZARD_KINDS) - 1
    cdef Actions between = actions & (ones << end) - (ones << DISCARDS)
    return actions ^ between ^ farthest << FARTHEST_HAZARDS | between >> HAZARD_KINDS | farthest << end - HAZARD_KINDS


cdef inline int numbered_action(int number, int end) noexcept nogil:
    """The action that has this bit in `public_actions`."""
    if number < FARTHEST_HAZARDS or number >= end:
        return number
    return number + HAZARD_KINDS if number < end - HAZARD_KINDS else number - end + DISCARDS
