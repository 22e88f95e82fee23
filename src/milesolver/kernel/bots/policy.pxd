"""The policy: which move to make, from the mover's hand and what is public. It is `greedy`, and plays simulations.

A position is boiled down to a few facts, each a number under 16. A move's worth is the sum of one weight for each
fact, from the move's own column of a table, and of some rectified units that see the facts and the hand together.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from common.bits cimport lowest_index, without_lowest

from ..rules.actions cimport (
    COUP_FOURRE, DISCARDS, EXTEND, TAKE_DISCARD, Actions, card_of, is_attack, playable_by, playable_on, target_of,
)
from ..rules.car cimport BREAKDOWNS, HALTS, LIMITED, STOPPED, PackedCar, Troubles, guarded_by, is_rolling
from ..rules.deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAZARDS, KINDS, MILES_200, REMEDIES, ROLL, SAFETIES, SPEED_LIMIT, STOP,
    Cards, Hand, among, count_among, count_in, kinds_in, miles_of, only, safety_against, with_card,
)
from ..rules.game cimport DRAWING, EXTENDING, PLAYING, Position, mover_side, reaches, top_discard
from ..rules.options cimport rival_of
from ..vectors cimport CARD_FACTS, LEVELS, ONE, POSITION_FACTS, UNITS, Choice, Menu, PolicyWeights, Vectors
from .prospects cimport dead_cards, is_of_2014, leading_rival, may_extend, miles_left, miles_to_drive, sensible_actions

cdef enum:  # the facts of the position
    OWN_ROAD, RIVAL_ROAD, OWN_CAR, RIVAL_CAR, STOCK, MILEAGE_HELD, SHORTFALL, BONUSES, SLACK, OTHERS_HELD, THREATS
    RACE, TRAFFIC, RESCUES

cdef enum:  # the facts of the card that a move uses
    COPIES_HELD, COPIES_UNSEEN, PROSPECT, FIT

cdef enum:  # there is a column for each card played, then for each card discarded, then these
    EXTEND_COLUMN = 38  # and for taking the top discard, since no weights are taught both
    FINISH_COLUMN = 39  # and for drawing from the stock

# Where each group of the units' inputs starts.
cdef enum:
    POSITION_ROWS = 0  # LEVELS * fact + level
    HAND_ROWS = 224  # 3 * card + copies - 1, up to 2
    COLUMN_ROWS = 281
    CARD_ROWS = 321  # LEVELS * (CARD_FACTS * group + fact) + level, for four groups: played, discarded and on offer
    TAKE_ROWS = 1089  # 2 * card + whether it can be played

cdef struct Policy:
    const PolicyWeights* weights
    const Vectors* vectors

cdef struct Outlook:
    uint8_t held[KINDS]
    uint8_t unseen[KINDS]
    uint8_t mileage[FIRST_REMEDY]  # the mileage cards in hand that are not dead
    bint can_finish  # they can make the goal
    Cards playable
    Cards wanted  # by a rival
    int rival, left


cdef inline int column_of(int action) noexcept nogil:
    if action >= COUP_FOURRE:
        return EXTEND_COLUMN if action == EXTEND or action == TAKE_DISCARD else FINISH_COLUMN
    return card_of(action) + (KINDS if action >= DISCARDS else 0)


cdef inline int road_level(int miles) noexcept nogil:
    """A distance: exact up to 200 miles, then ever more roughly. The text has a level for each 25 miles."""
    return (<const char*>"01234567899::;;;;<<<<======>>>>>>>?")[min(<unsigned int>miles // 25, 34)] - c"0"


cdef inline int condition_of(const PackedCar* car) noexcept nogil:
    """0 to 5: rolling, stopped or broken down, and whether limited."""
    cdef int halt = 2 if car.troubles & BREAKDOWNS else 1 if car.troubles & STOPPED else 0
    return 2 * halt + (car.troubles & LIMITED != 0)


cdef inline int lead_level(const Position* position, int side) noexcept nogil:
    """A side's lead over the best of the others, from 400 miles behind to 350 ahead, with a level for each 25."""
    cdef int lead = (position.cars[side].miles - position.cars[leading_rival(position, side)].miles) // 25
    return (<const char*>"011112222334456789:;;<<====>>>?")[max(0, min(lead + 16, 30))] - c"0"


cdef inline int stock_level(int size) noexcept nogil:
    return size if size <= 4 else 5 + (size > 7) + (size > 11) + min(size // 16, 4)


cdef inline bint _reaches(const Position* position, const Outlook* outlook, int miles, int spent) noexcept nogil:
    """Whether the mileage in hand makes so many miles, once so many more 200s are `spent`."""
    cdef int cap = position.rules.max_two_hundreds - position.cars[mover_side(position)].two_hundreds
    return reaches(&position.rules, miles, outlook.mileage, cap - spent)


cdef inline int _rescues(const Outlook* outlook, const PackedCar* car) noexcept nogil:
    """0 to 3: none, one, a few or many of the remedy that a halted car needs are unseen. A rolling car counts as 3."""
    if is_rolling(car):
        return 3
    cdef int copies = outlook.unseen[FIRST_REMEDY + lowest_index(car.troubles & HALTS)]
    return (copies > 0) + (copies > 1) + (copies > 3)


cdef inline void _survey_race(const Position* position, Outlook* outlook, int* facts) noexcept nogil:
    """The boxes of 2014 have no shutout and no extension, so the lead and the seating take the place of those."""
    cdef int side = mover_side(position), sides = position.rules.sides
    facts[RACE] = lead_level(position, side)
    facts[RIVAL_CAR] = facts[RIVAL_CAR] % 6 + 6 * (sides > 2)
    facts[MILEAGE_HELD] = facts[MILEAGE_HELD] % 8 + 8 * (position.rules.players > sides)
    facts[BONUSES] += 3 * ((sides == 4) - may_extend(position))
    if position.rules.draw_discard:  # what the next seat could take and play at once
        outlook.wanted = playable_by(&position.rules, position.goal, &position.cars[rival_of(&position.rules, side, 1)])
        outlook.wanted |= playable_on(&position.rules, position.goal, &position.cars[side])


cdef inline void _survey(const Position* position, Cards dead, Outlook* outlook, Menu* menu) noexcept nogil:
    cdef int card, fact, side = mover_side(position), miles_held = 0, mileage_cards = 0, threats = 0
    cdef Hand hand = position.hands[position.to_move]
    memcpy(outlook.unseen, position.hidden, KINDS)
    if position.phase == DRAWING:  # the hand is seen with the top discard in it
        hand = with_card(hand, top_discard(position))
        outlook.unseen[top_discard(position)] += 1
    cdef int left = miles_to_drive(position, position.to_move, hand)
    cdef Cards held = kinds_in(hand), rest = held
    cdef const PackedCar* car = &position.cars[side]
    outlook.rival, outlook.left, menu.row_count = leading_rival(position, side), left, POSITION_FACTS
    cdef const PackedCar* rival = &position.cars[outlook.rival]
    outlook.playable = playable_by(&position.rules, position.goal, car)
    outlook.playable |= playable_on(&position.rules, position.goal, rival)
    outlook.wanted = rival.troubles << FIRST_REMEDY
    memset(outlook.held, 0, KINDS)
    while rest:
        card, rest = lowest_index(rest), without_lowest(rest)
        outlook.held[card] = count_in(hand, card)
        outlook.unseen[card] -= outlook.held[card]
        menu.rows[menu.row_count] = HAND_ROWS + 3 * card + min(outlook.held[card] - 1, 2)
        menu.row_count += 1
    for card in range(FIRST_REMEDY):
        outlook.mileage[card] = outlook.held[card] * (not among(card, dead))
        mileage_cards += outlook.mileage[card]
        miles_held += outlook.mileage[card] * miles_of(card)
    outlook.can_finish = miles_held >= left and _reaches(position, outlook, left, 0)
    for card in range(FIRST_HAZARD, KINDS):
        if card != SPEED_LIMIT:
            threats += outlook.unseen[card] * (not among(card - FIRST_HAZARD, guarded_by(car.safeties)))

    cdef int facts[POSITION_FACTS]
    facts[OWN_ROAD] = road_level(miles_left(position, side))
    facts[RIVAL_ROAD] = road_level(miles_left(position, outlook.rival))
    facts[OWN_CAR] = condition_of(car) + 6 * (held >> FIRST_REMEDY & car.troubles & HALTS != 0)
    facts[RIVAL_CAR] = condition_of(rival) + 6 * (rival.miles == 0)
    facts[STOCK] = stock_level(position.stock_size)
    facts[MILEAGE_HELD] = min(mileage_cards, 7) + 8 * (car.miles == 0)
    if position.phase != EXTENDING:
        facts[SHORTFALL] = 0 if outlook.can_finish else min(1 + road_level(max(left - miles_held, 0)), 15)
    else:  # the choice to extend, where the question is how far the hand goes towards the new goal
        facts[SHORTFALL] = road_level(miles_held)
    facts[BONUSES] = min(car.two_hundreds, 2) + 3 * may_extend(position) + 6 * (guarded_by(car.safeties) & STOPPED != 0)
    facts[SLACK] = min(count_among(hand, dead), 3) + 4 * min(count_among(hand, SAFETIES), 2)
    facts[OTHERS_HELD] = min(count_among(hand, HAZARDS & ~dead), 3) + 4 * min(count_among(hand, REMEDIES & ~dead), 3)
    facts[THREATS] = min(threats, 15)
    facts[RACE] = facts[OWN_ROAD] // 4 + 4 * (facts[RIVAL_ROAD] // 4)
    facts[TRAFFIC] = is_rolling(car) + 2 * is_rolling(rival) + 4 * (facts[STOCK] // 3)
    facts[RESCUES] = _rescues(outlook, car) + 4 * _rescues(outlook, rival)
    if is_of_2014(&position.rules):
        _survey_race(position, outlook, facts)
    for fact in range(POSITION_FACTS):
        menu.rows[fact] = POSITION_ROWS + LEVELS * fact + facts[fact]


cdef inline int _finishing_part(const Position* position, Outlook* outlook, int card) noexcept nogil:
    """0 when the hand cannot finish the trip. Else 1, + 1 if it can with this card, + 2 if it can without it."""
    if not (outlook.can_finish and outlook.mileage[card]):
        return 0
    cdef int left = outlook.left, part = 1
    outlook.mileage[card] -= 1
    if miles_of(card) <= left or not position.rules.exact:
        part += _reaches(position, outlook, left - miles_of(card), card == MILES_200)
    part += 2 * _reaches(position, outlook, left, 0)
    outlook.mileage[card] += 1
    return part


cdef inline void _describe(const Position* position, Outlook* outlook, int action, int* facts) noexcept nogil:
    """The facts of the card that a play or a discard uses. PROSPECT and FIT mean something else for each group."""
    cdef int side = mover_side(position), card = card_of(action), held = outlook.held[card]
    cdef int hazard, safety, target, left
    cdef const uint8_t* unseen = outlook.unseen
    cdef Troubles troubles = position.cars[side].troubles
    facts[COPIES_HELD] = min(held, 4) - 1 + 4 * among(card, outlook.playable) + 8 * among(card, outlook.wanted)
    facts[COPIES_UNSEEN] = min(unseen[card], 15)
    if card < FIRST_REMEDY:
        left = outlook.left - miles_of(card)
        facts[PROSPECT] = _closers(outlook, left) if position.rules.exact else road_level(max(left, 0))
        facts[FIT] = _finishing_part(position, outlook, card) + 5 * min(_larger_held(outlook, card), 2)
    elif card < FIRST_SAFETY:
        hazard = card - FIRST_REMEDY + FIRST_HAZARD
        safety = safety_against(hazard)  # it counts 0 when it is out of play or laid, 1 unseen and 2 in hand
        facts[PROSPECT] = min(unseen[hazard], 4) + 5 * (min(held, 3) - 1)
        facts[FIT] = unseen[safety] + 2 * outlook.held[safety] + 3 * min(outlook.held[<int>ROLL], 2)
    elif card < FIRST_HAZARD:
        hazard = card - FIRST_SAFETY + FIRST_HAZARD
        facts[PROSPECT] = unseen[hazard] + unseen[<int>STOP] * (hazard == SPEED_LIMIT)
        troubles &= guarded_by(only(card - FIRST_SAFETY))
        facts[FIT] = (troubles & LIMITED != 0) + 2 * (troubles & HALTS != 0) + 4 * (
            kinds_in(position.hands[position.to_move]) >> FIRST_REMEDY & troubles != 0
        )
    else:
        target = target_of(&position.rules, side, action) if is_attack(action) else outlook.rival
        facts[PROSPECT] = min(unseen[card - FIRST_HAZARD + FIRST_REMEDY], 7) + 8 * unseen[safety_against(card)]
        facts[FIT] = road_level(miles_left(position, target)) // 2 + 8 * (target != outlook.rival)


cdef inline int _larger_held(const Outlook* outlook, int card) noexcept nogil:
    cdef int other, count = 0
    for other in range(1, FIRST_REMEDY):
        count += outlook.mileage[other] * (other > card)
    return count


cdef inline int _closers(const Outlook* outlook, int left) noexcept nogil:
    """0 if no one card makes the miles `left`, else 1 + the unseen ones that do."""
    cdef int closer
    if left <= 200:
        for closer in range(FIRST_REMEDY):
            if miles_of(closer) == left:
                return 1 + outlook.unseen[closer]
    return 0


cdef inline int table_row(const Choice* choice, int fact) noexcept nogil:
    """The row of the table for one fact of the choice's card."""
    return LEVELS * POSITION_FACTS + (choice.rows[1 + fact] - CARD_ROWS) % <unsigned int>(LEVELS * CARD_FACTS)


cdef inline void add_rows(const PolicyWeights* weights, const int16_t* rows, int count, int16_t* units) noexcept nogil:
    cdef int index, unit
    for index in range(count):
        for unit in range(UNITS):
            units[unit] += weights.rows[rows[index]][unit]


cdef inline void _weigh_plainly(const PolicyWeights* weights, Menu* menu) noexcept nogil:
    """Adds the position's part of the table, and the units, to each worth. Sums wrap, as the vectors' do."""
    cdef int16_t[UNITS] shared, units
    cdef int16_t column
    cdef uint32_t together
    cdef Choice* choice
    cdef int index, fact, unit
    memset(shared, 0, sizeof(shared))
    add_rows(weights, menu.rows, menu.row_count, shared)
    for index in range(menu.count):
        choice, units, column, together = &menu.choices[index], shared, 0, 0
        add_rows(weights, choice.rows, menu.choice_rows, units)
        for fact in range(POSITION_FACTS):
            column += weights.table[menu.rows[fact]][choice.column]
        for unit in range(UNITS):
            units[unit] = units[unit] if units[unit] > 0 else 0
        for unit in range(UNITS):
            together += <uint32_t>(units[unit] * weights.outputs[choice.column][unit])
        choice.worth += column + <int32_t>together // <int>ONE


cdef inline void weigh_actions(
    const Position* position, const Policy* policy, Cards dead, Actions actions, Menu* menu
) noexcept nogil:
    """Lists the actions in order, each with its worth."""
    cdef Outlook outlook
    cdef Choice* choice = menu.choices
    cdef int facts[CARD_FACTS]
    cdef int action, card, fact, group
    _survey(position, dead, &outlook, menu)
    menu.choice_rows = 1 + CARD_FACTS * (position.phase == PLAYING or position.phase == DRAWING)
    while actions:
        action, actions = lowest_index(actions), without_lowest(actions)
        choice.action, choice.column, choice.worth, card = action, column_of(action), 0, card_of(action)
        choice.rows[0] = COLUMN_ROWS + choice.column
        group = 4 * (action >= DISCARDS)
        if position.phase == DRAWING:
            card, group = top_discard(position), 8
            if action == TAKE_DISCARD:
                choice.rows[0] = TAKE_ROWS + 2 * card + among(card, outlook.playable)
            action = DISCARDS + card
        if menu.choice_rows > 1:
            group += (card >= FIRST_REMEDY) + (card >= FIRST_SAFETY) + (card >= FIRST_HAZARD)
            _describe(position, &outlook, action, facts)
            for fact in range(CARD_FACTS):
                choice.rows[1 + fact] = CARD_ROWS + LEVELS * (CARD_FACTS * group + fact) + facts[fact]
                choice.worth += policy.weights.table[LEVELS * (POSITION_FACTS + fact) + facts[fact]][choice.column]
        choice += 1
    menu.count = choice - menu.choices
    if policy.vectors:
        policy.vectors.weigh(policy.weights, menu)
    else:
        _weigh_plainly(policy.weights, menu)


cdef inline int policy_action(const Position* position, const Policy* policy) noexcept nogil:
    cdef Cards dead = dead_cards(position, position.to_move)
    cdef Actions actions = sensible_actions(position, dead)
    cdef int index, best = -(1 << 30)  # 64 * worth + 63 - action, so that the first of equals is the greatest
    cdef Menu menu
    if not without_lowest(actions):
        return lowest_index(actions)
    weigh_actions(position, policy, dead, actions, &menu)
    for index in range(menu.count):
        best = max(best, 64 * menu.choices[index].worth + 63 - menu.choices[index].action)
    return 63 - (best & 63)
