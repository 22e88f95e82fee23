"""What a seat can tell about its cards' future, from its own hand and what is public."""

from common.bits cimport bit, lowest
from common.returns cimport NOBODY

from ..rules.actions cimport DISCARDS, FINISH, Actions
from ..rules.car cimport BREAKDOWNS, STOPPED, PackedCar, Troubles, guarded_by
from ..rules.deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, HAZARDS, MILEAGE, MILES_200, REMEDIES, SAFETIES, Cards, mileage_up_to, only,
)
from ..rules.game cimport EXTENDING, PLAYING, Position, legal_actions, mover_side
from ..rules.hidden cimport unseen
from ..rules.options cimport EXTENDED_GOAL, rival_of, side_of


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


cdef inline Actions sensible_actions(const Position* position, Cards dead) noexcept nogil:
    """The moves that a bot considers. It completes a trip when it can, after laying any safeties that would score."""
    cdef Actions actions = legal_actions(position)
    if position.phase == EXTENDING:
        return actions if position.rules.scoring else bit(FINISH)
    if position.phase != PLAYING:
        return lowest(actions)  # the coup fourre, if there is one
    cdef int left = miles_left(position, mover_side(position))
    cdef Actions winning = actions & mileage_up_to(left) & ~mileage_up_to(left - 1) if left <= 200 else 0
    if winning:
        return lowest(actions & SAFETIES) if position.rules.scoring and actions & SAFETIES else winning
    return without_wasteful_discards(actions & ~(<Actions>SAFETIES << DISCARDS), dead)
