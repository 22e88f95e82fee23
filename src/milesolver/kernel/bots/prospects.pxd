"""What a seat can tell about its cards' future, from its own hand and what is public."""

from common.bits cimport bit, lowest, lowest_index, without_lowest
from common.returns cimport NOBODY

from ..rules.actions cimport DISCARDS, FINISH, Actions
from ..rules.car cimport BREAKDOWNS, STOPPED, PackedCar, Troubles, guarded_by
from ..rules.deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, HAZARDS, MILEAGE, MILES_200, REMEDIES, SAFETIES, Cards, kinds_in, mileage_up_to, only,
)
from ..rules.game cimport EXTENDING, OVER, PLAYING, Position, apply_action, legal_actions, mover_side
from ..rules.hidden cimport unseen
from ..rules.options cimport EXTENDED_GOAL, rival_of, side_of
from ..rules.series cimport game_winner


cdef inline int to_come(const Position* position, int seat, int card) noexcept nogil:
    """How many of a card another seat may yet play."""
    return position.unplayed[card] if position.rules.reshuffle else unseen(position, seat, card)


cdef inline bint may_extend(const Position* position) noexcept nogil:
    return position.rules.extension and position.extended_by == NOBODY


cdef inline int miles_left(const Position* position, int side) noexcept nogil:
    return position.goal - position.cars[side].miles


cdef inline int leading_rival(const Position* position, int side) noexcept nogil:
    cdef int near = rival_of(&position.rules, side, 1), far = rival_of(&position.rules, side, position.rules.sides - 1)
    return far if position.cars[far].miles > position.cars[near].miles else near


cdef inline Cards dead_cards(const Position* position, int seat) noexcept nogil:
    """The kinds that this seat can never play, whatever happens. The exact search relies on that being certain."""
    cdef int place, side = side_of(&position.rules, seat)
    cdef const PackedCar* car = &position.cars[side]
    cdef Troubles ahead = 0, guarded_rivals = guarded_by(
        position.cars[rival_of(&position.rules, side, 1)].safeties
        & position.cars[rival_of(&position.rules, side, position.rules.sides - 1)].safeties
    )
    cdef Cards alive = mileage_up_to((EXTENDED_GOAL if may_extend(position) else position.goal) - car.miles)
    if car.two_hundreds >= position.rules.max_two_hundreds:
        alive &= ~only(MILES_200)
    for place in range(5):
        ahead |= (to_come(position, seat, FIRST_HAZARD + place) > 0) << place
    ahead = (ahead | car.troubles) & ~guarded_by(car.safeties)
    if position.rules.roll_after_remedy and ahead & BREAKDOWNS:
        ahead |= STOPPED & ~guarded_by(car.safeties)
    alive |= <Cards>ahead << FIRST_REMEDY | HAZARDS & ~(<Cards>guarded_rivals << FIRST_HAZARD)
    return (MILEAGE | REMEDIES | HAZARDS) & ~alive


cdef inline Actions without_wasteful_discards(Actions actions, Cards dead) noexcept nogil:
    """The actions with one discard only, if a dead card is in hand: no other discard can be better."""
    cdef Actions harmless = actions & <Actions>dead << DISCARDS
    return actions & (bit(DISCARDS) - 1) | lowest(harmless) if harmless else actions


cdef inline Actions _reaching_goal(const Position* position) noexcept nogil:
    cdef int left = miles_left(position, mover_side(position))
    return mileage_up_to(left) & ~mileage_up_to(left - 1) if left <= 200 else 0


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
    return without_wasteful_discards(for_the_game(position, actions) if position.target else actions, dead)


cdef inline Actions sensible_actions(const Position* position, Cards dead) noexcept nogil:
    """The moves that the policy weighs. It completes a trip if it can, after laying any safeties that would score."""
    cdef Actions legal = legal_actions(position), actions = for_the_game(position, legal) if position.target else legal
    if position.phase == EXTENDING:
        return actions if position.rules.scoring else bit(FINISH)
    if position.phase != PLAYING:
        return lowest(actions)  # the coup fourre, if there is one
    cdef Actions finishing = legal & _reaching_goal(position)
    if finishing and position.rules.scoring and actions & SAFETIES:
        return lowest(actions & SAFETIES)
    return actions & finishing or without_wasteful_discards(actions & ~(<Actions>SAFETIES << DISCARDS) or actions, dead)
