"""The exact solver: turns the yes-or-no answers of `kernel/solver/proof.pxd` into values and lines."""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc

from common.bits cimport bit
from common.watch cimport start_watch

from .kernel.bots.critic cimport WHOLE
from .kernel.rules.actions cimport ACTION_COUNT, Actions
from .kernel.rules.game cimport OVER, Position, apply_action, legal_actions
from .kernel.solver.proof cimport BEYOND, MAX_LINE, Entry, Proof, bound, likeliest
from .moves cimport move_of
from .simulation cimport GameChances
from .state cimport State

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError, SearchLimitError
from _cardkit.parallel.deadline import Deadline
from _cardkit.results import Solution

cdef enum:
    MAX_MEMORY_MB = 1 << 20

# The options that it refuses itself, or with which it agrees with a plain search.
CHECKED = (
    "players", "goal", "extension", "short_deck", "speed_limit", "max_two_hundreds", "roll_after_remedy",
    "safety_restarts", "auto_safeties", "reshuffle", "scoring", "max_turns", "singly", "nearest_wins", "play_out",
    "exact", "safety_miles", "coup_miles", "draw_discard", "discard_cancelled",
)


def solve(State state not None, *, seconds=None, memory_mb=64):
    """Return the `Solution` of an endgame with all cards known: the mover's exact return, and best play.

    It needs two players and no reshuffle, and the work nearly doubles with each card in the stock. Raises
    `SearchLimitError` after `seconds`. Too little `memory_mb` only makes it slower.

    >>> cars, rules = [Car(600, "rolling"), Car(650, "rolling")], mille_bornes(2)
    >>> solve(State.from_position(hands=["stop, 100", "right of way, 50"], cars=cars, stock="", rules=rules)).value
    1050
    """
    cdef _Solver solver = _Solver(state, Deadline(seconds), memory_mb)
    cdef Position position = state.position
    cdef int action, value
    if position.phase == OVER:
        raise PositionError("the hand is over, so there is nothing to solve")
    value = solver.value(&position, 0)
    line = []
    while position.phase != OVER:
        action = solver.action_that_keeps(&position, value)
        line.append(move_of(&position, action))
        apply_action(&position, action)
    value = -value if state.position.to_move else value
    return Solution(value=value, move=line[0], line=tuple(line), nodes=solver.proof.watch.nodes)


def move_values(State state not None, *, seconds=None, memory_mb=64):
    """Return the mover's exact return after each legal move, as a dict. It takes what `solve` takes."""
    return _values(_Solver(state, Deadline(seconds), memory_mb), state)


def movers_value(State state not None, deadline):
    """`solve`'s value, with no line."""
    cdef int value = _Solver(state, deadline, 64).value(&state.position, 0)
    return -value if state.position.to_move else value


def game_values(State state not None, GameChances chances not None):
    """`move_values` for the game that the hand is part of: the chance to win it less the chance to lose it."""
    cdef _Solver solver = _Solver(state, Deadline(None), 64)
    solver.proof.table = &chances.table
    return {move: value / <double>WHOLE for move, value in _values(solver, state).items()}


cdef dict _values(_Solver solver, State state):
    cdef Position after
    cdef int action, value = 0
    values = {}
    for action in range(ACTION_COUNT):
        if legal_actions(&state.position) >> action & 1:
            after = state.position
            apply_action(&after, action)
            value = solver.value(&after, value)
            values[move_of(&state.position, action)] = -value if state.position.to_move else value
    return values


@cython.final
@cython.internal
cdef class _Solver:
    cdef Proof proof
    cdef object deadline
    cdef Position* line

    def __cinit__(self, State state not None, deadline, memory_mb):
        state.rules._refuse_unchecked(CHECKED)
        if state.position.rules.players != 2:
            raise PositionError(
                f"only a hand of two players can be solved, and this has {state.position.rules.players}"
            )
        if state.position.rules.reshuffle:
            raise PositionError(
                "rules that reshuffle the discards, as Thousand Miler and Asmodee's box do, cannot be solved exactly"
            )
        cdef uint64_t room = (whole_number("memory_mb", memory_mb, 1, MAX_MEMORY_MB) << 20) // sizeof(Entry)
        cdef uint64_t size = bit(min(12 + state.position.stock_size, 40))  # a small search is slowed by a large table
        while size > room:
            size >>= 1
        self.line = <Position*>malloc(MAX_LINE * sizeof(Position))
        if not self.line:
            raise MemoryError
        self.deadline = deadline
        self.proof.watch = start_watch(self.deadline)
        self.proof.entries, self.proof.mask = <Entry*>calloc(size, sizeof(Entry)), size - 1
        if not self.proof.entries:
            raise SearchLimitError(f"the system would not give {size * sizeof(Entry) >> 20} MB to the search")

    def __dealloc__(self):
        free(self.line)
        free(self.proof.entries)

    cdef int ask(self, const Position* position, int target) except? -1:
        cdef int found
        self.line[0] = position[0]
        with nogil:
            found = bound(&self.proof, self.line, target)
        self.deadline.raise_cause()
        return found

    cdef int value(self, const Position* position, int guess) except? -1:
        """Seat 0's return, closed in on from a guess."""
        cdef int target, low = -BEYOND, high = BEYOND
        while low < high:
            target = guess + (guess == low)
            guess = self.ask(position, target)
            if guess >= target:
                low = guess
            else:
                high = guess
        return low

    cdef int action_that_keeps(self, const Position* position, int value) except -1:
        cdef Actions actions = legal_actions(position)
        cdef Position after
        cdef int action
        while True:
            action = likeliest(actions)
            actions ^= bit(action)
            after = position[0]
            apply_action(&after, action)
            if self.ask(&after, value) >= value if position.to_move == 0 else self.ask(&after, value + 1) <= value:
                return action
