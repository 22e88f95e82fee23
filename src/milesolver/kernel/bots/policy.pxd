"""The policy: which move to make, from the mover's hand and what is public. It is `greedy`, and plays simulations.

A position is boiled down to a few facts, each a number under 16. A move's worth is the sum of one weight for each
fact, from the move's own column of a table, and of some rectified units that see the facts and the hand together.
"""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from common.bits cimport lowest_index, without_lowest

from ..rules.actions cimport (
    COUP_FOURRE, DISCARDS, EXTEND, Actions, card_of, is_attack, playable_by, playable_on, target_of,
)
from ..rules.car cimport BREAKDOWNS, HALTS, LIMITED, STOPPED, PackedCar, Troubles, guarded_by, is_rolling
from ..rules.deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAZARDS, KINDS, MILES_200, REMEDIES, ROLL, SAFETIES, SPEED_LIMIT, STOP,
    Cards, Hand, among, count_among, count_in, kinds_in, miles_of, only, safety_against,
)
from ..rules.game cimport Position, adds_up, mover_side
from ..rules.hidden cimport unseen
from .prospects cimport dead_cards, leading_rival, may_extend, miles_left, sensible_actions

cdef enum:
    # Of the position:
    OWN_ROAD, RIVAL_ROAD, OWN_CAR, RIVAL_CAR, STOCK, MILEAGE_HELD, SHORTFALL, BONUSES, SLACK, OTHERS_HELD, THREATS
    RACE, TRAFFIC, RESCUES
    POSITION_FACTS

cdef enum:
    # Of the card that a move uses:
    COPIES_HELD, COPIES_UNSEEN, PROSPECT, FIT
    CARD_FACTS

cdef enum:
    FACTS = 18
    ONE = 256  # in training, a worth greater by this much makes a move e times as likely
    LEVELS = 16
    # A column for each card played, then for each card discarded, then these:
    EXTEND_COLUMN = 38
    FINISH_COLUMN = 39
    COLUMNS = 40

# Where each group of the units' inputs starts.
cdef enum:
    POSITION_ROWS = 0  # LEVELS * fact + level
    HAND_ROWS = 224  # 3 * card + copies - 1, up to 2
    COLUMN_ROWS = 281
    CARD_ROWS = 321  # LEVELS * (CARD_FACTS * group + fact) + level, for four groups of card played and four discarded
    ROWS = 833
    UNITS = 32
    MOST_ROWS = 26  # of one move

cdef struct Policy:
    int16_t position[POSITION_FACTS][LEVELS][COLUMNS]
    int16_t card[CARD_FACTS][LEVELS][COLUMNS]
    int16_t rows[ROWS][UNITS]
    int16_t outputs[COLUMNS][UNITS]

cdef struct Outlook:
    int16_t units[UNITS]  # the sum of the position's rows
    int16_t move_units[UNITS]  # with those of the move last appraised, and rectified
    int16_t rows[MOST_ROWS]  # the position's, and then that move's
    int position_rows, row_count
    uint8_t facts[POSITION_FACTS]
    uint8_t mileage[FIRST_REMEDY]  # the mileage cards in hand that are not dead
    uint8_t card_facts[CARD_FACTS]  # of the move last appraised
    bint can_finish  # they can make exactly the goal
    Cards playable
    int rival


cdef inline int column_of(int action) noexcept nogil:
    if action >= COUP_FOURRE:
        return EXTEND_COLUMN if action == EXTEND else FINISH_COLUMN
    return card_of(action) + (KINDS if action >= DISCARDS else 0)


cdef inline int road_level(int miles) noexcept nogil:
    """A distance: exact up to 200 miles, then ever more roughly."""
    cdef int steps = miles // 25
    if steps <= 8:
        return steps
    return 9 + (steps > 10) + (steps > 12) + (steps > 16) + (steps > 20) + (steps > 26) + (steps > 33)


cdef inline int condition_of(const PackedCar* car) noexcept nogil:
    """0 to 5: rolling, stopped or broken down, and whether limited."""
    cdef int halt = 2 if car.troubles & BREAKDOWNS else 1 if car.troubles & STOPPED else 0
    return 2 * halt + (car.troubles & LIMITED != 0)


cdef inline int stock_level(int size) noexcept nogil:
    return size if size <= 4 else 5 + (size > 7) + (size > 11) + min(size // 16, 4)


cdef inline int _two_hundreds_left(const Position* position) noexcept nogil:
    return position.rules.max_two_hundreds - position.cars[mover_side(position)].two_hundreds


cdef inline int _rescues(const Position* position, const PackedCar* car) noexcept nogil:
    """0 to 3: none, one, a few or many of the remedy that a halted car needs are unseen. A rolling car counts as 3."""
    if is_rolling(car):
        return 3
    cdef int copies = unseen(position, position.to_move, FIRST_REMEDY + lowest_index(car.troubles & HALTS))
    return (copies > 0) + (copies > 1) + (copies > 3)


cdef inline void _add_row(const Policy* policy, int row, Outlook* outlook, int16_t* units) noexcept nogil:
    cdef int unit
    outlook.rows[outlook.row_count] = row
    outlook.row_count += 1
    for unit in range(UNITS):
        units[unit] += policy.rows[row][unit]


cdef inline void survey(const Position* position, const Policy* policy, Cards dead, Outlook* outlook) noexcept nogil:
    cdef int card, fact, seat = position.to_move, side = mover_side(position), left = miles_left(position, side)
    cdef int miles_held = 0, mileage_cards = 0, threats = 0
    cdef Hand hand = position.hands[seat]
    cdef Cards held = kinds_in(hand)
    cdef const PackedCar* car = &position.cars[side]
    outlook.rival = leading_rival(position, side)
    cdef const PackedCar* rival = &position.cars[outlook.rival]
    outlook.playable = playable_by(&position.rules, position.goal, car)
    outlook.playable |= playable_on(&position.rules, position.goal, rival)
    for card in range(FIRST_REMEDY):
        outlook.mileage[card] = count_in(hand, card) * (not among(card, dead))
        mileage_cards += outlook.mileage[card]
        miles_held += outlook.mileage[card] * miles_of(card)
    outlook.can_finish = miles_held >= left and adds_up(left, outlook.mileage, _two_hundreds_left(position))
    for card in range(FIRST_HAZARD, KINDS):
        if card != SPEED_LIMIT:
            threats += unseen(position, seat, card) * (not among(card - FIRST_HAZARD, guarded_by(car.safeties)))

    cdef uint8_t* facts = outlook.facts
    facts[OWN_ROAD] = road_level(left)
    facts[RIVAL_ROAD] = road_level(miles_left(position, outlook.rival))
    facts[OWN_CAR] = condition_of(car) + 6 * (held >> FIRST_REMEDY & car.troubles & HALTS != 0)
    facts[RIVAL_CAR] = condition_of(rival) + 6 * (rival.miles == 0)
    facts[STOCK] = stock_level(position.stock_size)
    facts[MILEAGE_HELD] = min(mileage_cards, 7) + 8 * (car.miles == 0)
    if left:
        facts[SHORTFALL] = 0 if outlook.can_finish else min(1 + road_level(max(left - miles_held, 0)), 15)
    else:  # the choice to extend, where the question is how far the hand goes towards the new goal
        facts[SHORTFALL] = road_level(miles_held)
    facts[BONUSES] = min(car.two_hundreds, 2) + 3 * may_extend(position) + 6 * (guarded_by(car.safeties) & STOPPED != 0)
    facts[SLACK] = min(count_among(hand, dead), 3) + 4 * min(count_among(hand, SAFETIES), 2)
    facts[OTHERS_HELD] = min(count_among(hand, HAZARDS & ~dead), 3) + 4 * min(count_among(hand, REMEDIES & ~dead), 3)
    facts[THREATS] = min(threats, 15)
    facts[RACE] = facts[OWN_ROAD] // 4 + 4 * (facts[RIVAL_ROAD] // 4)
    facts[TRAFFIC] = is_rolling(car) + 2 * is_rolling(rival) + 4 * (facts[STOCK] // 3)
    facts[RESCUES] = _rescues(position, car) + 4 * _rescues(position, rival)

    cdef int16_t units[UNITS]
    memset(units, 0, sizeof(units))
    outlook.row_count = 0
    for fact in range(POSITION_FACTS):
        _add_row(policy, POSITION_ROWS + LEVELS * fact + facts[fact], outlook, units)
    while held:
        card, held = lowest_index(held), without_lowest(held)
        _add_row(policy, HAND_ROWS + 3 * card + min(count_in(hand, card) - 1, 2), outlook, units)
    outlook.units, outlook.position_rows = units, outlook.row_count


cdef inline int _finishing_part(const Position* position, Outlook* outlook, int card) noexcept nogil:
    """0 when the hand cannot finish the trip. Else 1, + 1 if it can with this card, + 2 if it can without it."""
    if not (outlook.can_finish and outlook.mileage[card]):
        return 0
    cdef int left = miles_left(position, mover_side(position)), cap = _two_hundreds_left(position), part = 1
    outlook.mileage[card] -= 1
    if miles_of(card) <= left:
        part += adds_up(left - miles_of(card), outlook.mileage, cap - (card == MILES_200))
    part += 2 * adds_up(left, outlook.mileage, cap)
    outlook.mileage[card] += 1
    return part


cdef inline void describe(const Position* position, Outlook* outlook, int action, uint8_t* facts) noexcept nogil:
    """The facts of the card that a play or a discard uses. PROSPECT and FIT mean something else for each group."""
    cdef int seat = position.to_move, side = mover_side(position), card = card_of(action), hazard, target
    cdef Hand hand = position.hands[seat]
    cdef int held = count_in(hand, card)
    cdef Troubles troubles = position.cars[side].troubles
    cdef Cards rival_needs = position.cars[outlook.rival].troubles << FIRST_REMEDY
    facts[COPIES_HELD] = min(held, 4) - 1 + 4 * among(card, outlook.playable) + 8 * among(card, rival_needs)
    facts[COPIES_UNSEEN] = min(unseen(position, seat, card), 15)
    if card < FIRST_REMEDY:
        facts[PROSPECT] = _closers(position, card)
        facts[FIT] = _finishing_part(position, outlook, card) + 5 * min(_larger_held(outlook, card), 2)
    elif card < FIRST_SAFETY:
        hazard = card - FIRST_REMEDY + FIRST_HAZARD
        facts[PROSPECT] = min(unseen(position, seat, hazard), 4) + 5 * (min(held, 3) - 1)
        facts[FIT] = _whereabouts(position, safety_against(hazard)) + 3 * min(count_in(hand, ROLL), 2)
    elif card < FIRST_HAZARD:
        hazard = card - FIRST_SAFETY + FIRST_HAZARD
        facts[PROSPECT] = unseen(position, seat, hazard)
        if hazard == SPEED_LIMIT:
            facts[PROSPECT] += unseen(position, seat, STOP)
        troubles &= guarded_by(only(card - FIRST_SAFETY))
        facts[FIT] = (troubles & LIMITED != 0) + 2 * (troubles & HALTS != 0) + 4 * (
            kinds_in(hand) >> FIRST_REMEDY & troubles != 0
        )
    else:
        target = target_of(&position.rules, side, action) if is_attack(action) else outlook.rival
        facts[PROSPECT] = min(unseen(position, seat, card - FIRST_HAZARD + FIRST_REMEDY), 7) + 8 * unseen(
            position, seat, safety_against(card)
        )
        facts[FIT] = road_level(miles_left(position, target)) // 2 + 8 * (target != outlook.rival)


cdef inline int _whereabouts(const Position* position, int safety) noexcept nogil:
    """0 when it is out of play or laid, 1 when it is unseen, 2 when it is in hand."""
    return position.hidden[safety] + count_in(position.hands[position.to_move], safety)


cdef inline int _larger_held(const Outlook* outlook, int card) noexcept nogil:
    cdef int larger, count = 0
    for larger in range(card + 1, FIRST_REMEDY):
        count += outlook.mileage[larger]
    return count


cdef inline int _closers(const Position* position, int card) noexcept nogil:
    """Were this mileage played: 0 if no one card would then finish the trip, else 1 + the unseen ones that would."""
    cdef int closer, left = miles_left(position, mover_side(position)) - miles_of(card)
    if left <= 200:
        for closer in range(FIRST_REMEDY):
            if miles_of(closer) == left:
                return 1 + unseen(position, position.to_move, closer)
    return 0


cdef inline int action_worth(
    const Position* position, const Policy* policy, Outlook* outlook, int action
) noexcept nogil:
    cdef uint8_t* facts = outlook.card_facts
    cdef int16_t units[UNITS]
    cdef int fact, unit, card = card_of(action), column = column_of(action), total = 0, together = 0
    cdef int group = (card >= FIRST_REMEDY) + (card >= FIRST_SAFETY) + (card >= FIRST_HAZARD) + 4 * (action >= DISCARDS)
    units, outlook.row_count = outlook.units, outlook.position_rows
    _add_row(policy, COLUMN_ROWS + column, outlook, units)
    for fact in range(POSITION_FACTS):
        total += policy.position[fact][outlook.facts[fact]][column]
    if action < COUP_FOURRE:
        describe(position, outlook, action, facts)
        for fact in range(CARD_FACTS):
            total += policy.card[fact][facts[fact]][column]
            _add_row(policy, CARD_ROWS + LEVELS * (CARD_FACTS * group + fact) + facts[fact], outlook, units)
    for unit in range(UNITS):
        units[unit] = units[unit] if units[unit] > 0 else 0
    for unit in range(UNITS):
        together += units[unit] * policy.outputs[column][unit]
    outlook.move_units = units
    return total + together // ONE


cdef inline int policy_action(const Position* position, const Policy* policy) noexcept nogil:
    cdef Cards dead = dead_cards(position, position.to_move)
    cdef Actions actions = sensible_actions(position, dead)
    cdef int value, best = lowest_index(actions), most = -(1 << 30)
    cdef Outlook outlook
    if without_lowest(actions):
        survey(position, policy, dead, &outlook)
        while actions:
            value = action_worth(position, policy, &outlook, lowest_index(actions))
            if value > most:
                best, most = lowest_index(actions), value
            actions = without_lowest(actions)
    return best
