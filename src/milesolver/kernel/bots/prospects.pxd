"""What a seat can tell about its cards' future, from its own hand and what is public."""

from common.bits cimport bit, lowest, lowest_index, without_lowest
from common.returns cimport NOBODY

from ..rules.actions cimport DISCARDS, FINISH, TAKE_DISCARD, Actions, playable_by
from ..rules.car cimport BREAKDOWNS, HALTS, STOPPED, PackedCar, Troubles, guarded_by
from ..rules.deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAZARDS, MILEAGE, MILES_200, REMEDIES, SAFETIES, Cards, Hand, among,
    count_among, kinds_in, mileage_up_to, only, with_card,
)
from ..rules.game cimport (
    DRAWING, EXTENDING, OVER, PLAYING, Position, apply_action, legal_actions, mover_side, top_discard,
)
from ..rules.hidden cimport unseen
from ..rules.options cimport EXTENDED_GOAL, Options, rival_of, side_of
from ..rules.series cimport game_winner


cdef inline int to_come(const Position* position, int seat, int card) noexcept nogil:
    """How many of a card another seat may yet play."""
    return position.unplayed[card] if position.rules.reshuffle else unseen(position, seat, card)


cdef inline bint may_extend(const Position* position) noexcept nogil:
    return position.rules.extension and position.extended_by == NOBODY


cdef inline int miles_left(const Position* position, int side) noexcept nogil:
    return position.goal - position.cars[side].miles


cdef inline bint is_of_2014(const Options* rules) noexcept nogil:
    """Whether the rules are nearest to a box of that year, whose weights read some facts in their own way."""
    return rules.nearest_wins or rules.draw_discard or not rules.exact


cdef inline int leading_rival(const Position* position, int side) noexcept nogil:
    cdef int steps, other, leader = rival_of(&position.rules, side, 1)
    for steps in range(2, position.rules.sides):
        other = rival_of(&position.rules, side, steps)
        leader = other if position.cars[other].miles > position.cars[leader].miles else leader
    return leader


cdef inline int miles_to_drive(const Position* position, int seat, Hand hand) noexcept nogil:
    """What is left of the trip for mileage cards, once the safeties in a hand are laid."""
    cdef int left = miles_left(position, side_of(&position.rules, seat))
    return left if position.rules.exact else left - position.rules.safety_miles * count_among(hand, SAFETIES)


cdef inline Cards dead_cards(const Position* position, int seat) noexcept nogil:
    """The kinds that this seat can never play, whatever happens. The exact search relies on that being certain."""
    cdef int place, side = side_of(&position.rules, seat)
    cdef const PackedCar* car = &position.cars[side]
    # A safety is laid only once, so it guards every rival only where there is just one.
    cdef Troubles guarded_rivals = guarded_by(position.cars[1 - side].safeties) if position.rules.sides == 2 else 0
    cdef Troubles ahead = 0
    cdef Cards alive = MILEAGE
    if position.rules.exact:
        alive = mileage_up_to((EXTENDED_GOAL if may_extend(position) else position.goal) - car.miles)
    if car.two_hundreds >= position.rules.max_two_hundreds:
        alive &= ~only(MILES_200)
    for place in range(5):
        ahead |= (to_come(position, seat, FIRST_HAZARD + place) > 0) << place
    ahead = (ahead | car.troubles) & ~guarded_by(car.safeties)
    if position.rules.roll_after_remedy and ahead & BREAKDOWNS:
        ahead |= STOPPED & ~guarded_by(car.safeties)
    alive |= <Cards>ahead << FIRST_REMEDY | HAZARDS & ~(<Cards>guarded_rivals << FIRST_HAZARD)
    return (MILEAGE | REMEDIES | HAZARDS) & ~alive


cdef inline Actions without_wasteful_discards(const Options* rules, Actions actions, Cards dead) noexcept nogil:
    """The actions with one discard only, if a dead card is in hand. No other can be better, unless it may be taken."""
    cdef Actions harmless = 0 if rules.draw_discard else actions & <Actions>dead << DISCARDS
    return actions & (bit(DISCARDS) - 1) | lowest(harmless) if harmless else actions


cdef inline Actions _reaching_goal(const Position* position) noexcept nogil:
    cdef int left = miles_left(position, mover_side(position))
    if left > 200:
        return 0
    return (mileage_up_to(left) if position.rules.exact else <Cards>MILEAGE) & ~mileage_up_to(left - 1)


cdef inline bint _safeties_finish(const Position* position, Hand hand, Actions legal) noexcept nogil:
    """Whether the miles of the mover's safeties, each of which keeps the turn, and of one more card make the trip."""
    cdef int left = miles_to_drive(position, position.to_move, hand)
    return position.rules.safety_miles != 0 and (left <= 0 or legal & MILEAGE & ~mileage_up_to(left - 1) != 0)


cdef inline bint _discard_finishes(const Position* position) noexcept nogil:
    """Whether the mover can make the trip this turn, with the top discard."""
    cdef Hand hand = with_card(position.hands[position.to_move], top_discard(position))
    cdef const PackedCar* car = &position.cars[mover_side(position)]
    cdef Actions legal = kinds_in(hand) & playable_by(&position.rules, position.goal, car)
    return legal & _reaching_goal(position) != 0 or _safeties_finish(position, hand, legal)


cdef inline bint _discard_rescues(const Position* position) noexcept nogil:
    """Whether it alone mends a halted car. Self-play seldom offers that. Among more sides, it may pay to wait."""
    cdef Troubles halt = position.cars[mover_side(position)].troubles & HALTS
    cdef Cards held = kinds_in(position.hands[position.to_move])
    cdef Troubles mended = held >> FIRST_REMEDY & 31 | guarded_by(held >> FIRST_SAFETY & 15)
    return position.rules.sides == 2 and among(top_discard(position), <Cards>(halt & ~mended) << FIRST_REMEDY)


cdef inline bint _wins_by_safeties(const Position* position) noexcept nogil:
    """Whether the mover wins the game by laying its safeties, each of which keeps the turn, and then finishing."""
    cdef Cards held = kinds_in(position.hands[position.to_move]), safeties = held & SAFETIES
    cdef Actions finishing = held & _reaching_goal(position)
    if not (safeties and finishing and position.phase == PLAYING):
        return False
    cdef Position after = position[0]
    while safeties and after.phase == PLAYING:
        apply_action(&after, lowest_index(safeties))
        safeties = without_lowest(safeties)
    if not legal_actions(&after) & finishing:
        return False
    apply_action(&after, lowest_index(finishing))
    if after.phase == EXTENDING:
        apply_action(&after, FINISH)
    return game_winner(&after) == mover_side(position)


cdef inline Actions for_the_game(const Position* position, Actions actions) noexcept nogil:
    """In a series, the actions that win the game this turn, if any do; or else those that do not lose it at once."""
    cdef Actions endings = actions, winning = 0, losing = 0
    cdef Position after
    cdef int action, winner
    cdef bint may_go_on
    if position.phase == PLAYING and position.stock_size and not position.rules.reshuffle:
        endings &= _reaching_goal(position)
    while endings:
        action, endings, after = lowest_index(endings), without_lowest(endings), position[0]
        apply_action(&after, action)
        may_go_on = after.phase == EXTENDING
        if may_go_on:
            apply_action(&after, FINISH)
        winner = game_winner(&after) if after.phase == OVER else NOBODY
        if winner == mover_side(position):
            winning |= bit(action)
        elif winner != NOBODY and not may_go_on:
            losing |= bit(action)
    if not winning and _wins_by_safeties(position):
        return lowest(actions & SAFETIES)
    return winning or actions & ~losing or actions


cdef inline Actions distinct_actions(const Position* position, Cards dead) noexcept nogil:
    """The moves that are worth a search: all but those that another is sure to be as good as."""
    cdef Actions actions = legal_actions(position)
    actions = for_the_game(position, actions) if position.target else actions
    return without_wasteful_discards(&position.rules, actions, dead)


cdef inline Actions sensible_actions(const Position* position, Cards dead) noexcept nogil:
    """The moves that the policy weighs. It completes a trip if it can, after laying any safeties that would score."""
    cdef Actions legal = legal_actions(position), actions = for_the_game(position, legal) if position.target else legal
    if position.phase == EXTENDING:
        return actions if position.rules.scoring and not is_of_2014(&position.rules) else bit(FINISH)
    if position.phase == DRAWING:
        return bit(TAKE_DISCARD) if _discard_finishes(position) or _discard_rescues(position) else actions
    if position.phase != PLAYING:
        return lowest(actions)  # the coup fourre, if there is one
    cdef Actions finishing = legal & _reaching_goal(position)
    cdef Hand hand = position.hands[position.to_move]
    cdef bint safeties_first = <bint>position.rules.scoring if finishing else _safeties_finish(position, hand, legal)
    if safeties_first and actions & SAFETIES:
        return lowest(actions & SAFETIES)
    actions = actions & finishing or actions & ~(<Actions>SAFETIES << DISCARDS) or actions
    return without_wasteful_discards(&position.rules, actions, dead)
