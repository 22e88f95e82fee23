"""What the bots and `advise` ask of the core. Everything here starts from a view."""

cimport cython
from libc.stdint cimport int16_t, int32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport lowest_index, without_lowest
from common.chance cimport Generator, below, child_seed

from .kernel.actions cimport ACTION_COUNT, Actions, playable_by, playable_on
from .kernel.car cimport MAX_SEATS, side_of
from .kernel.deck cimport MILEAGE, REMEDIES, Cards
from .kernel.game cimport OVER, Position, apply_action, legal_actions, mover_side, side_return
from .kernel.greedy cimport greedy_action
from .kernel.heuristic cimport Outlook, Weights, action_worth, heuristic_action, survey
from .kernel.hidden cimport deal_unseen
from .kernel.prospects cimport dead_cards, leading_rival, miles_left, sensible_actions
from .moves cimport legal_action, move_of, read_move
from .state cimport View

from _cardkit.errors import PositionError
from milesolver._kinds import MoveKind

cdef enum:
    LONGEST_LINE = 2000  # moves; a simulated game that has stalled is judged as it stands
    DOUBT = 8  # one sample in this many ignores what the other seats' discards suggest

cdef int SHARES = 2  # in a point or a win, so that any return is a whole number of them
UNIT = SHARES


cdef const Position* _to_move(View view) except NULL:
    if view.seat != view.position.to_move:
        raise PositionError(f"seat {view.seat} is not to move")
    return &view.position


def greedy_move(View view not None):
    return move_of(&view.position, greedy_action(_to_move(view)))


def sensible_moves(View view not None):
    """The moves that a bot considers."""
    cdef const Position* position = _to_move(view)
    cdef Actions actions = sensible_actions(position, dead_cards(position, view.seat))
    cdef int action
    return [move_of(position, action) for action in range(ACTION_COUNT) if actions >> action & 1]


@cython.final
cdef class Heuristic:
    """The tuned heuristic with one table of weights."""

    cdef Weights weights

    def __cinit__(self, const int16_t[::1] weights not None):
        if weights.shape[0] * sizeof(int16_t) != sizeof(Weights):
            raise ValueError(f"a heuristic has {sizeof(Weights) // sizeof(int16_t)} weights, not {weights.shape[0]}")
        memcpy(&self.weights, &weights[0], sizeof(Weights))

    def worths(self, View view not None):
        """How much it likes each legal move."""
        cdef const Position* position = _to_move(view)
        cdef Actions actions = legal_actions(position)
        cdef Outlook outlook
        cdef dict found = {}
        survey(position, dead_cards(position, view.seat), &outlook)
        while actions:
            found[move_of(position, lowest_index(actions))] = action_worth(
                position, &self.weights, &outlook, lowest_index(actions)
            )
            actions = without_lowest(actions)
        return found

    def line_length(self, View view not None):
        """About how many moves are left in the hand."""
        cdef Position position
        cdef Generator generator = 0
        cdef int moves = 0
        for _ in range(16):
            position = _to_move(view)[0]
            deal_unseen(&position, view.seat, NULL, &generator)
            moves += _play_out(&position, &self.weights)
        return moves // 16

    def simulate(self, View view not None, moves, uint64_t seed, uint64_t start, uint64_t stop):
        """Each move's return in these samples, every seat playing on by this heuristic."""
        cdef const Position* sight = _to_move(view)
        cdef bytes actions = bytes([legal_action(sight, read_move(move)) for move in moves])
        cdef const unsigned char* action = actions
        cdef int index, count = len(actions), seat = view.seat
        cdef bytearray rows = bytearray((stop - start) * count * sizeof(int32_t))
        cdef int32_t* returns = <int32_t*><char*>rows
        cdef Cards lacks[MAX_SEATS]
        cdef Position world, position
        cdef Generator generator
        cdef uint64_t sample
        _read_discards(view, lacks)
        with nogil:
            for sample in range(start, stop):
                generator, world = child_seed(seed, sample), sight[0]
                deal_unseen(&world, seat, lacks if below(&generator, DOUBT) else NULL, &generator)
                for index in range(count):
                    position = world
                    apply_action(&position, action[index])
                    _play_out(&position, &self.weights)
                    returns[index] = <int32_t>(SHARES * side_return(&position, mover_side(sight)))
                returns += count
        return rows


cdef int _play_out(Position* position, const Weights* weights) noexcept nogil:
    cdef int moves = 0
    while position.phase != OVER and moves < LONGEST_LINE:
        apply_action(position, heuristic_action(position, weights))
        moves += 1
    return moves


cdef int _read_discards(View view, Cards* lacks) except -1:
    """A seat whose last turn was a discard probably holds nothing that it could have played then.

    Cars are judged as they are now, so one that has been played on since is left out.
    """
    cdef const Position* position = &view.position
    cdef tuple past = view.past
    cdef int seat, side, rival, heard = 1 << view.seat, changed = 0  # sets of seats, and of sides
    memset(lacks, 0, MAX_SEATS * sizeof(Cards))
    for _ in range(4 * position.rules.players):
        if past is None:
            break
        past, seat, move = past
        side = side_of(&position.rules, seat)
        rival = leading_rival(position, side)
        if move.kind is MoveKind.DISCARD and not heard >> seat & 1:
            if not changed >> side & 1:
                # Near the goal, a player may well keep mileage back.
                lacks[seat] = playable_by(&position.rules, position.goal, &position.cars[side]) & (
                    REMEDIES | MILEAGE if miles_left(position, side) > 200 else REMEDIES
                )
            if not changed >> rival & 1:
                lacks[seat] |= playable_on(&position.rules, position.goal, &position.cars[rival])
        if move.kind is not MoveKind.PASS:
            heard |= 1 << seat
            if move.kind is not MoveKind.DISCARD:
                changed |= 1 << (side if move.target is None else move.target)
    return 0
