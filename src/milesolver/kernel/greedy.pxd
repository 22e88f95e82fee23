"""The greedy bot: a few rules of thumb."""

from common.bits cimport lowest_index, without_lowest

from .actions cimport DISCARDS, Actions, card_of, is_attack, target_of
from .car cimport Troubles, guarded_by
from .deck cimport (
    END_OF_LIMIT, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, ROLL, SPEED_LIMIT, Cards, among, count_in, miles_of, only,
)
from .game cimport PLAYING, Position, mover_side
from .prospects cimport dead_cards, leading_rival, miles_left, sensible_actions, to_come


cdef inline int _worth_keeping(const Position* position, int card) noexcept nogil:
    cdef int held = count_in(position.hands[position.to_move], card)
    if card < FIRST_REMEDY:
        return 10 + min(miles_of(card), 125) // 2 - 3 * held
    if card >= FIRST_HAZARD:
        return 40 if card == SPEED_LIMIT else 90
    if card == ROLL and position.rules.roll_after_remedy:
        return 110 // held
    return (20 + 20 * min(to_come(position, position.to_move, card - FIRST_REMEDY + FIRST_HAZARD), 3)) // (held * held)


cdef inline bint _time_to_lay(const Position* position, int safety) noexcept nogil:
    """A safety waits for a coup fourre until it is needed or the hand may end."""
    cdef int side = mover_side(position)
    cdef Troubles cured = guarded_by(only(safety - FIRST_SAFETY))
    return (position.cars[side].troubles & cured or position.stock_size < 8
            or miles_left(position, leading_rival(position, side)) <= 200)


cdef inline int _urge(const Position* position, int action, Cards dead) noexcept nogil:
    cdef int card = card_of(action), side = mover_side(position)
    if action >= DISCARDS:
        return 0 if among(card, dead) else -_worth_keeping(position, card)
    if is_attack(action):
        return ((250 if card == SPEED_LIMIT else 500)
                + position.cars[target_of(&position.rules, side, action)].miles // 100)
    if card >= FIRST_SAFETY:
        return 900 if _time_to_lay(position, card) else -200
    if card >= FIRST_REMEDY:
        return 300 if card == END_OF_LIMIT else 400
    return miles_of(card)


cdef inline int _most_urgent(const Position* position, Actions actions, Cards dead) noexcept nogil:
    """Outside a turn that is the first action: it makes a coup fourre, and does not extend."""
    cdef int urge, best = lowest_index(actions), most = -1000
    while actions and position.phase == PLAYING:
        urge = _urge(position, lowest_index(actions), dead)
        if urge > most:
            best, most = lowest_index(actions), urge
        actions = without_lowest(actions)
    return best


cdef inline int greedy_action(const Position* position) noexcept nogil:
    cdef Cards dead = dead_cards(position, position.to_move)
    return _most_urgent(position, sensible_actions(position, dead), dead)
