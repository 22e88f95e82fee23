"""Encoding 1: the game as numbered actions and rows of bytes. docs/environments.md gives it, and it may never change.

A move is one action, numbered as `public_actions` has it. Only rules that need the last actions and fields have them.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.flags cimport write_flags

from .actions cimport ACTION_COUNT, DRAW_STOCK, HAZARD_KINDS, Actions, numbered_action, public_actions
from .car cimport PackedCar
from .deck cimport FIRST_HAZARD, KINDS, NO_CARD, Hand, count_in
from .game cimport DRAWING, OVER, Position, apply_action, deal_cards, legal_actions, side_return, top_discard
from .options cimport Options, next_seat, rival_of, side_of

cdef enum:  # an observation
    AT_HAND = 0
    AT_DISCARDS = 19
    AT_UNSEEN = 38
    AT_PHASE = 57
    AT_HAZARD = 61
    AT_STOCK_SIZE = 66
    AT_GOAL = 67
    AT_TURNS_LEFT = 68
    AT_HAND_SIZES = 69  # these three go by seat, in the order of play from the observer
    AT_TO_MOVE = 75
    AT_ATTACKER = 81
    AT_CARS = 87  # a block for each side, in the same order
    AT_MILES = 0
    AT_TROUBLES = 1
    AT_SAFETIES = 6
    AT_TWO_HUNDREDS = 10
    AT_COUPS = 11
    AT_EXTENDED = 12
    AT_WINNER = 13
    CAR_SIZE = 14
    AT_DRAWING = 0  # these follow the cars, where the top discard may be taken
    AT_TOP_DISCARD = 1
    AT_TAKEN = 20  # a count of each card for each seat

cdef enum:
    MILES_IN_UNIT = 25
    MANY_TURNS = 255

cdef struct Episode:
    Position position
    Actions legal  # by their public numbers

cdef struct Scratch:  # this game needs none
    uint8_t unused


cdef inline int seat_count(const Episode* episode) noexcept nogil:
    return episode.position.rules.players


cdef inline int action_count(const Episode* episode) noexcept nogil:
    if episode.position.rules.draw_discard:
        return ACTION_COUNT
    return DRAW_STOCK - HAZARD_KINDS * (not episode.position.rules.singly)


cdef inline int observation_size(const Episode* episode) noexcept nogil:
    cdef const Options* rules = &episode.position.rules
    return AT_CARS + CAR_SIZE * rules.sides + (AT_TAKEN + KINDS * rules.players) * rules.draw_discard


cdef inline int mover(const Episode* episode) noexcept nogil:
    return episode.position.to_move


cdef inline bint is_over(const Episode* episode) noexcept nogil:
    return episode.position.phase == OVER


cdef inline double reward(const Episode* episode, int seat) noexcept nogil:
    return side_return(&episode.position, side_of(&episode.position.rules, seat))


cdef inline bint closes_move(int action) noexcept nogil:
    return True


cdef inline void find_actions(Episode* episode, Scratch* scratch) noexcept nogil:
    episode.legal = public_actions(legal_actions(&episode.position), DRAW_STOCK)


cdef inline bint is_legal(const Episode* episode, int action) noexcept nogil:
    return episode.legal >> action & 1


cdef inline void start_episode(Episode* episode, uint64_t seed) noexcept nogil:
    cdef Options rules = episode.position.rules  # a copy, since the deal wipes the game
    deal_cards(&episode.position, &rules, seed, 0)


cdef inline void take_action(Episode* episode, int action) noexcept nogil:
    """The action must be legal. After this or a deal, the legal actions are stale until `find_actions`."""
    apply_action(&episode.position, numbered_action(action, DRAW_STOCK))


cdef inline void write_mask(const Episode* episode, uint8_t* mask) noexcept nogil:
    cdef int action, usual = DRAW_STOCK - HAZARD_KINDS
    write_flags(mask, episode.legal, usual)
    for action in range(usual, action_count(episode)):
        mask[action] = is_legal(episode, action)


cdef inline void _write_counts(const Position* position, Hand hand, uint8_t* row) noexcept nogil:
    """Writes the hand's counts from its three planes, through local arrays that the compiler can vectorise."""
    cdef uint8_t[24] ones, twos, fours
    cdef uint8_t[AT_PHASE] counts
    cdef int card
    write_flags(ones, hand, 24)
    write_flags(twos, hand >> 21, 24)
    write_flags(fours, hand >> 42, 24)
    for card in range(KINDS):
        counts[AT_HAND + card] = ones[card] + 2 * twos[card] + 4 * fours[card]
        counts[AT_DISCARDS + card] = position.unplayed[card] - position.hidden[card]
        counts[AT_UNSEEN + card] = position.hidden[card] - counts[AT_HAND + card]
    memcpy(row, counts, AT_PHASE)


cdef inline void _write_car(const Position* position, int side, uint8_t* row) noexcept nogil:
    cdef const PackedCar* car = &position.cars[side]
    row[AT_MILES] = car.miles // MILES_IN_UNIT
    write_flags(row + AT_TROUBLES, car.troubles, AT_SAFETIES - AT_TROUBLES)
    write_flags(row + AT_SAFETIES, car.safeties, AT_TWO_HUNDREDS - AT_SAFETIES)
    row[AT_TWO_HUNDREDS] = car.two_hundreds
    row[AT_COUPS] = car.coups
    row[AT_EXTENDED] = side == position.extended_by
    row[AT_WINNER] = side == position.winner


cdef inline void _write_discards(const Position* position, int seat, uint8_t* row) noexcept nogil:
    cdef int steps, card
    memset(row, 0, AT_TAKEN + KINDS * position.rules.players)
    row[AT_DRAWING] = position.phase == DRAWING
    if position.discard_count:
        row[AT_TOP_DISCARD + top_discard(position)] = 1
    for steps in range(position.rules.players):
        for card in range(KINDS if position.taken[seat] else 0):
            row[AT_TAKEN + KINDS * steps + card] = count_in(position.taken[seat], card)
        seat = next_seat(&position.rules, seat)


cdef inline void write_observation(const Episode* episode, int seat, uint8_t* row) noexcept nogil:
    cdef const Position* position = &episode.position
    cdef int steps, other = seat
    memset(row + AT_PHASE, 0, AT_CARS - AT_PHASE)
    _write_counts(position, position.hands[seat], row)
    if position.phase != DRAWING:
        row[AT_PHASE + position.phase] = 1
    if position.hazard != NO_CARD:
        row[AT_HAZARD + position.hazard - FIRST_HAZARD] = 1
    row[AT_STOCK_SIZE] = position.stock_size
    row[AT_GOAL] = position.goal // MILES_IN_UNIT
    row[AT_TURNS_LEFT] = min(position.rules.max_turns - position.turns, MANY_TURNS) if position.rules.reshuffle else 0
    for steps in range(position.rules.players):
        row[AT_HAND_SIZES + steps] = position.hand_sizes[other]
        row[AT_TO_MOVE + steps] = other == position.to_move
        row[AT_ATTACKER + steps] = other == position.attacker
        other = next_seat(&position.rules, other)
    for steps in range(position.rules.sides):
        _write_car(
            position, rival_of(&position.rules, side_of(&position.rules, seat), steps), row + AT_CARS + CAR_SIZE * steps
        )
    if position.rules.draw_discard:
        _write_discards(position, seat, row + AT_CARS + CAR_SIZE * position.rules.sides)
