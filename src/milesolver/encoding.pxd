"""Encoding 1: the game as numbered actions and rows of bytes. docs/environments.md gives it, and it may never change.

A move is one action, numbered as in `actions.pxd`.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.flags cimport write_flags

from .actions cimport ACTION_COUNT, Actions
from .car cimport Options, PackedCar, rival_of, seat_after, side_of
from .deck cimport FIRST_HAZARD, KINDS, NO_CARD, Hand
from .game cimport OVER, Game, apply_action, deal_game, legal_actions, side_return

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

cdef enum:
    MILES_IN_UNIT = 25
    MANY_TURNS = 255

cdef struct Episode:
    Game game
    Actions legal


cdef inline int seat_count(const Episode* episode) noexcept nogil:
    return episode.game.rules.players


cdef inline int action_count(const Episode* episode) noexcept nogil:
    return ACTION_COUNT


cdef inline int observation_size(const Episode* episode) noexcept nogil:
    return AT_CARS + CAR_SIZE * episode.game.rules.sides


cdef inline int mover(const Episode* episode) noexcept nogil:
    return episode.game.to_move


cdef inline bint is_over(const Episode* episode) noexcept nogil:
    return episode.game.phase == OVER


cdef inline double reward(const Episode* episode, int seat) noexcept nogil:
    return side_return(&episode.game, side_of(&episode.game.rules, seat))


cdef inline bint closes_move(int action) noexcept nogil:
    return True


cdef inline void find_actions(Episode* episode) noexcept nogil:
    episode.legal = legal_actions(&episode.game)


cdef inline bint is_legal(const Episode* episode, int action) noexcept nogil:
    return episode.legal >> action & 1


cdef inline void start_episode(Episode* episode, uint64_t seed) noexcept nogil:
    cdef Options rules = episode.game.rules  # a copy, since the deal wipes the game
    deal_game(&episode.game, &rules, seed, 0)
    find_actions(episode)


cdef inline void take_action(Episode* episode, int action) noexcept nogil:
    """The action must be legal."""
    apply_action(&episode.game, action)
    find_actions(episode)


cdef inline void write_mask(const Episode* episode, uint8_t* mask) noexcept nogil:
    write_flags(mask, episode.legal, ACTION_COUNT)


cdef inline void _write_counts(const Game* game, Hand hand, uint8_t* row) noexcept nogil:
    """From the three planes of the hand, in local arrays, which the compiler can handle many bytes at a time."""
    cdef uint8_t[24] ones, twos, fours
    cdef uint8_t[AT_PHASE] counts
    cdef int card
    write_flags(ones, hand, 24)
    write_flags(twos, hand >> 21, 24)
    write_flags(fours, hand >> 42, 24)
    for card in range(KINDS):
        counts[AT_HAND + card] = ones[card] + 2 * twos[card] + 4 * fours[card]
        counts[AT_DISCARDS + card] = game.unplayed[card] - game.hidden[card]
        counts[AT_UNSEEN + card] = game.hidden[card] - counts[AT_HAND + card]
    memcpy(row, counts, AT_PHASE)


cdef inline void _write_car(const Game* game, int side, uint8_t* row) noexcept nogil:
    cdef const PackedCar* car = &game.cars[side]
    row[AT_MILES] = car.miles // MILES_IN_UNIT
    write_flags(row + AT_TROUBLES, car.troubles, AT_SAFETIES - AT_TROUBLES)
    write_flags(row + AT_SAFETIES, car.safeties, AT_TWO_HUNDREDS - AT_SAFETIES)
    row[AT_TWO_HUNDREDS] = car.two_hundreds
    row[AT_COUPS] = car.coups
    row[AT_EXTENDED] = side == game.extended_by
    row[AT_WINNER] = side == game.winner


cdef inline void write_observation(const Episode* episode, int seat, uint8_t* row) noexcept nogil:
    cdef const Game* game = &episode.game
    cdef int steps, other = seat
    memset(row + AT_PHASE, 0, AT_CARS - AT_PHASE)
    _write_counts(game, game.hands[seat], row)
    row[AT_PHASE + game.phase] = 1
    if game.hazard != NO_CARD:
        row[AT_HAZARD + game.hazard - FIRST_HAZARD] = 1
    row[AT_STOCK_SIZE] = game.stock_size
    row[AT_GOAL] = game.goal // MILES_IN_UNIT
    row[AT_TURNS_LEFT] = min(game.rules.max_turns - game.turns, MANY_TURNS) if game.rules.reshuffle else 0
    for steps in range(game.rules.players):
        row[AT_HAND_SIZES + steps] = game.hand_sizes[other]
        row[AT_TO_MOVE + steps] = other == game.to_move
        row[AT_ATTACKER + steps] = other == game.attacker
        other = seat_after(&game.rules, other)
    for steps in range(game.rules.sides):
        _write_car(game, rival_of(&game.rules, side_of(&game.rules, seat), steps), row + AT_CARS + CAR_SIZE * steps)
