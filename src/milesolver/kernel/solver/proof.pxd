"""Answers one question about a two-player hand with every card known: can seat 0 get this return?

It is an alpha-beta search with a null window, over a table of bounds.
"""

from libc.stdint cimport int16_t, uint8_t, uint64_t

from common.bits cimport bit, lowest_index
from common.chance cimport scramble
from common.watch cimport Watch, must_stop

from ..bots.game_chances cimport ChanceTable, game_value
from ..bots.prospects cimport dead_cards, without_wasteful_discards
from ..rules.actions cimport ACTION_COUNT, Actions
from ..rules.car cimport PackedCar
from ..rules.deck cimport ALL_KINDS, DECK_SIZE, MILEAGE, MILES_200, Cards, keeping
from ..rules.game cimport OVER, PLAYING, Position, apply_action, legal_actions, side_return

cdef enum:
    BEYOND = 10000  # any margin
    MAX_LINE = 2 * DECK_SIZE  # positions: a move uses a card, or answers a hazard or a finished trip


# The key is the whole position, not a hash of it. The stock is its size, since one search sees only one order.
cdef struct Entry:
    uint64_t key[3]  # all 0 in an empty entry
    int16_t low  # bounds on seat 0's return
    int16_t high
    uint8_t best  # the action that last settled the question
    uint8_t cards  # still to be played: a measure of what the entry saves


cdef struct Proof:
    Entry* entries
    uint64_t mask  # of an index into `entries`
    const ChanceTable* table  # where the search is for the game, and not the hand; else NULL
    Watch watch


cdef inline int bound(Proof* proof, Position* position, int target) noexcept nogil:
    """Whether seat 0 can get `target`: a lower bound that reaches it, or an upper bound that falls short.

    The positions that follow are put after `position`, since a small stack has no room for them.
    """
    if position.phase == OVER:
        return game_value(position, proof.table, 0) if proof.table else <int>side_return(position, 0)
    if must_stop(&proof.watch):
        return 0
    cdef Cards[2] dead = [dead_cards(position, 0), dead_cards(position, 1)]
    cdef Entry known = _entry_for(position, dead)
    cdef Entry* slot = _slot_for(proof, &known)
    if _same_position(slot, &known):
        known = slot[0]
        if known.low >= target or known.high < target:
            return known.low if known.low >= target else known.high

    cdef Actions actions = legal_actions(position)
    cdef Position* after = position + 1
    cdef bint raising = position.to_move == 0
    cdef int action, value, best = -BEYOND if raising else BEYOND
    if position.phase == PLAYING:
        actions = without_wasteful_discards(&position.rules, actions, dead[position.to_move])
    while actions and (best >= target) != raising:
        action = known.best if actions >> known.best & 1 else likeliest(actions)
        actions ^= bit(action)
        after[0] = position[0]
        apply_action(after, action)
        value = bound(proof, after, target)
        if proof.watch.stopped:
            return 0
        best = max(best, value) if raising else min(best, value)
        if (best >= target) == raising:
            known.best = action

    if best >= target:
        known.low = best
    else:
        known.high = best
    _slot_for(proof, &known)[0] = known
    return best


cdef inline Entry* _slot_for(Proof* proof, const Entry* entry) noexcept nogil:
    """Picks the slot of a pair that holds this position, or else the one that saves less work."""
    cdef uint64_t mixed = scramble(entry.key[0] + scramble(entry.key[1] + scramble(entry.key[2])))
    cdef Entry* pair = &proof.entries[mixed & proof.mask & ~<uint64_t>1]
    if _same_position(pair, entry):
        return pair
    return pair + 1 if _same_position(pair + 1, entry) or pair[1].cards <= pair.cards else pair


cdef inline int likeliest(Actions actions) noexcept nogil:
    """The action to try first: any other play, then mileage from the largest, then discards."""
    cdef Actions plays = actions & ALL_KINDS & ~<Actions>MILEAGE
    cdef int card = MILES_200
    if plays or not actions & MILEAGE:
        return lowest_index(plays if plays else actions)
    while not actions >> card & 1:
        card -= 1
    return card


cdef inline uint64_t _car_key(const PackedCar* car) noexcept nogil:
    """A car in 23 bits, as part of a table key."""
    return car.miles // 25 | car.troubles << 8 | car.safeties << 13 | car.two_hundreds << 17 | car.coups << 20


cdef inline Entry _entry_for(const Position* position, const Cards* dead) noexcept nogil:
    """Dead cards are all alike, so a hand is its live cards and its size, in the three bits that a `Hand` leaves."""
    cdef Entry entry
    cdef int seat
    for seat in range(2):
        entry.key[seat] = keeping(position.hands[seat], ALL_KINDS & ~dead[seat])
        entry.key[seat] |= <uint64_t>position.hand_sizes[seat] << 61
    cdef uint64_t turn = position.phase + 1 | position.to_move << 2
    turn |= (position.extended_by + 1) << 3 | (position.hazard + 1) << 5
    entry.key[2] = _car_key(&position.cars[0]) | _car_key(&position.cars[1]) << 23
    entry.key[2] |= (position.stock_size | turn << 7) << 46
    entry.low, entry.high, entry.best = -BEYOND, BEYOND, ACTION_COUNT
    entry.cards = position.stock_size + position.hand_sizes[0] + position.hand_sizes[1]
    return entry


cdef inline bint _same_position(const Entry* one, const Entry* other) noexcept nogil:
    return one.key[0] == other.key[0] and one.key[1] == other.key[1] and one.key[2] == other.key[2]
