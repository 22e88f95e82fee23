"""The exact value of a two-player hand with every card known: yes/no alpha-beta searches over a table of bounds."""

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from common.bits cimport bit, lowest_index
from common.chance cimport scramble
from common.watch cimport Watch, must_stop, start_watch

from .actions cimport ACTION_COUNT, Actions
from .car cimport PackedCar
from .deck cimport ALL_KINDS, MILEAGE, MILES_200, Cards, keeping
from .game cimport OVER, PLAYING, Game, apply_action, legal_actions, side_return
from .moves cimport move_of
from .prospects cimport dead_cards, without_wasteful_discards
from .state cimport State

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError, SearchLimitError
from _cardkit.limits import Lookout
from _cardkit.results import Solution

cdef enum:
    BEYOND = 10000  # any margin
    MAX_MEMORY_MB = 1 << 20

# The key is the whole position, not a hash of it. The stock is its size, since one search sees only one order.
cdef struct Entry:
    uint64_t key[3]  # all 0 in an empty entry
    int16_t low  # bounds on seat 0's return
    int16_t high
    uint8_t best  # the action that last settled the question
    uint8_t cards  # still to be played: a measure of what the entry saves


def solve(State state not None, *, seconds=None, memory_mb=64):
    """The mover's return under best play by both seats, a move that earns it, and a line to the end of the hand."""
    cdef _Search search = _Search(state, seconds, memory_mb)
    cdef Game game = state.game
    cdef int action, value
    if game.phase == OVER:
        raise PositionError("the hand is over, so there is nothing to solve")
    value = search.value(&game, 0)
    line = []
    while game.phase != OVER:
        action = search.action_that_keeps(&game, value)
        line.append(move_of(&game, action))
        apply_action(&game, action)
    value = -value if state.game.to_move else value
    return Solution(value=value, move=line[0], line=tuple(line), nodes=search.watch.nodes)


def move_values(State state not None, *, seconds=None, memory_mb=64):
    """The mover's exact return after each legal move."""
    cdef _Search search = _Search(state, seconds, memory_mb)
    cdef Game after
    cdef int action, value = 0
    values = {}
    for action in range(ACTION_COUNT):
        if legal_actions(&state.game) >> action & 1:
            after = state.game
            apply_action(&after, action)
            value = search.value(&after, value)
            values[move_of(&state.game, action)] = -value if state.game.to_move else value
    return values


@cython.final
@cython.internal
cdef class _Search:
    cdef Entry* entries
    cdef uint64_t mask  # of an index into `entries`
    cdef Watch watch
    cdef object lookout

    def __cinit__(self, State state not None, seconds, memory_mb):
        if state.game.rules.players != 2:
            raise PositionError(f"only a hand of two players can be solved, and this has {state.game.rules.players}")
        if state.game.rules.reshuffle:
            raise PositionError("rules that reshuffle the discards, as Thousand Miler does, cannot be solved exactly")
        cdef uint64_t room = (whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB) << 20) // sizeof(Entry)
        cdef uint64_t size = bit(min(12 + state.game.stock_size, 40))  # a small search is slowed by a large table
        while size > room:
            size >>= 1
        self.lookout = Lookout(seconds)
        self.watch = start_watch(self.lookout)
        self.entries, self.mask = <Entry*>calloc(size, sizeof(Entry)), size - 1
        if not self.entries:
            raise SearchLimitError(f"the system would not give {size * sizeof(Entry) >> 20} MB to the search")

    def __dealloc__(self):
        free(self.entries)

    cdef int ask(self, const Game* game, int target) except? -1:
        cdef int bound
        with nogil:
            bound = self.bound(game, target)
        self.lookout.raise_cause()
        return bound

    cdef int value(self, const Game* game, int guess) except? -1:
        """Seat 0's return, closed in on from a guess."""
        cdef int target, low = -BEYOND, high = BEYOND
        while low < high:
            target = guess + (guess == low)
            guess = self.ask(game, target)
            if guess >= target:
                low = guess
            else:
                high = guess
        return low

    cdef int action_that_keeps(self, const Game* game, int value) except -1:
        cdef Actions actions = legal_actions(game)
        cdef Game after
        cdef int action
        while True:
            action = _likeliest(actions)
            actions ^= bit(action)
            after = game[0]
            apply_action(&after, action)
            if self.ask(&after, value) >= value if game.to_move == 0 else self.ask(&after, value + 1) <= value:
                return action

    cdef int bound(self, const Game* game, int target) noexcept nogil:
        """Whether seat 0 can get `target`: a lower bound that reaches it, or an upper bound that falls short."""
        if game.phase == OVER:
            return <int>side_return(game, 0)
        if must_stop(&self.watch):
            return 0
        cdef Cards[2] dead = [dead_cards(game, 0), dead_cards(game, 1)]
        cdef Entry known = _entry_for(game, dead)
        cdef Entry* slot = self.slot_for(&known)
        if _same_position(slot, &known):
            known = slot[0]
            if known.low >= target or known.high < target:
                return known.low if known.low >= target else known.high

        cdef Actions actions = legal_actions(game)
        cdef Game after
        cdef bint raising = game.to_move == 0
        cdef int action, value, best = -BEYOND if raising else BEYOND
        if game.phase == PLAYING:
            actions = without_wasteful_discards(actions, dead[game.to_move])
        while actions and (best >= target) != raising:
            action = known.best if actions >> known.best & 1 else _likeliest(actions)
            actions ^= bit(action)
            after = game[0]
            apply_action(&after, action)
            value = self.bound(&after, target)
            if self.watch.stopped:
                return 0
            best = max(best, value) if raising else min(best, value)
            if (best >= target) == raising:
                known.best = action

        if best >= target:
            known.low = best
        else:
            known.high = best
        self.slot_for(&known)[0] = known
        return best

    cdef inline Entry* slot_for(self, const Entry* entry) noexcept nogil:
        """Of a pair of slots, the one that holds this position, or else the one that saves less work."""
        cdef uint64_t mixed = scramble(entry.key[0] + scramble(entry.key[1] + scramble(entry.key[2])))
        cdef Entry* pair = &self.entries[mixed & self.mask & ~<uint64_t>1]
        if _same_position(pair, entry):
            return pair
        return pair + 1 if _same_position(pair + 1, entry) or pair[1].cards <= pair.cards else pair


cdef inline int _likeliest(Actions actions) noexcept nogil:
    """The action to try first: any other play, then mileage from the largest, then discards."""
    cdef Actions plays = actions & ALL_KINDS & ~<Actions>MILEAGE
    cdef int card = MILES_200
    if plays or not actions & MILEAGE:
        return lowest_index(plays if plays else actions)
    while not actions >> card & 1:
        card -= 1
    return card


cdef inline uint64_t _car_key(const PackedCar* car) noexcept nogil:
    """23 bits."""
    return car.miles // 25 | car.troubles << 8 | car.safeties << 13 | car.two_hundreds << 17 | car.coups << 20


cdef inline Entry _entry_for(const Game* game, const Cards* dead) noexcept nogil:
    """Dead cards are all alike, so a hand is its live cards and its size, in the three bits that a `Hand` leaves."""
    cdef Entry entry
    cdef int seat
    for seat in range(2):
        entry.key[seat] = keeping(game.hands[seat], ALL_KINDS & ~dead[seat]) | <uint64_t>game.hand_sizes[seat] << 61
    cdef uint64_t turn = game.phase + 1 | game.to_move << 2 | (game.extended_by + 1) << 3 | (game.hazard + 1) << 5
    entry.key[2] = _car_key(&game.cars[0]) | _car_key(&game.cars[1]) << 23 | (game.stock_size | turn << 7) << 46
    entry.low, entry.high, entry.best = -BEYOND, BEYOND, ACTION_COUNT
    entry.cards = game.stock_size + game.hand_sizes[0] + game.hand_sizes[1]
    return entry


cdef inline bint _same_position(const Entry* one, const Entry* other) noexcept nogil:
    return one.key[0] == other.key[0] and one.key[1] == other.key[1] and one.key[2] == other.key[2]
