"""The exact solver: turns the yes-or-no answers of `proof.pxd` into values and lines."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from common.bits cimport bit
from common.levels cimport GREEDY
from common.watch cimport start_watch

from .kernel.rules.deck cimport Cards
from .kernel.rules.game cimport EXCHANGE, MAX_STOCK, OVER, Play, Position, list_moves, make_move, upcard_mask
from .kernel.rules.melding cimport is_melded
from .kernel.solver.proof cimport ALL_SHORTCUTS, LENIENT, Memory, Proof, Side, Trail, finds_move, new_side, succeeds
from .moves cimport Move, legal_move, new_move
from .simulation cimport Evaluator, choose_by_level
from .state cimport State

from _cardkit.errors import PositionError


cdef Side _side(const Position* position, int seat, bint lenient) noexcept nogil:
    return new_side(seat, position.hands[seat] | position.tables[seat].cards, position.tables[seat], lenient)


cdef bint _can_go_out(const Position* position) noexcept nogil:
    cdef Cards held = position.hands[position.to_move] | position.tables[position.to_move].cards
    return position.phase != EXCHANGE and is_melded(held | upcard_mask(position))


@cython.final
cdef class Solver:
    """Searches one deal, keeping what it learns from one position of it to the next. For one thread at a time."""

    cdef Proof proof
    cdef Position root
    cdef object deadline

    def __cinit__(self, deadline, int shortcuts=ALL_SHORTCUTS):
        self.deadline, self.proof.shortcuts, self.proof.watch = deadline, shortcuts, start_watch(deadline)
        self.proof.memory = <Memory*>PyMem_Malloc(sizeof(Memory))
        self.proof.trail = <Trail*>PyMem_Malloc(sizeof(Trail))
        if self.proof.memory == NULL or self.proof.trail == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.proof.memory)
        PyMem_Free(self.proof.trail)

    @property
    def nodes(self):
        return self.proof.watch.nodes

    def solve(self, State state not None, Evaluator evaluator not None):
        """The value and the line. A seat that is lost whatever it does plays as `greedy` would."""
        self._start(&state.position)
        cdef Position position = self.root
        cdef int value, winner
        cdef Play play
        cdef list line = []
        with nogil:
            value = self._value(&position)
        winner = -1 if value == 0 else position.to_move if value > 0 else 1 - position.to_move
        self.deadline.raise_cause()
        self.deadline.check()
        while position.phase != OVER:
            with nogil:
                if winner == 1 - position.to_move or _can_go_out(&position):
                    play = choose_by_level(&position, &evaluator.values, GREEDY, NULL, NULL)
                else:
                    play = self._best_play(&position, winner == position.to_move)
            self.deadline.raise_cause()
            line.append(legal_move(&position, new_move(play)))
            make_move(&position, (<Move>line[len(line) - 1]).play)
        return value, tuple(line)

    def move_values(self, State state not None):
        self._start(&state.position)
        cdef dict values = {}
        cdef Position after
        cdef int value
        for move in state.legal_moves():
            after = self.root
            make_move(&after, (<Move>move).play)
            with nogil:
                value = self._value(&after) if after.phase != OVER else after.winner >= 0
            self.deadline.raise_cause()
            self.deadline.check()
            values[move] = -value if after.to_move == 1 - self.root.to_move else value
        return values

    def value(self, State state not None):
        """The mover's value, with no line."""
        cdef int value
        if state.position.phase == OVER:
            raise PositionError("the deal is over")
        self._start(&state.position)
        with nogil:
            value = self._value(&self.root)
        self.deadline.raise_cause()
        return value

    cdef int _start(self, const Position* position) except -1:
        cdef int place
        if position.rules.players != 2:
            raise PositionError(f"only deals for two seats can be solved, and this one has {position.rules.players}")
        self.deadline.check()
        self.root = position[0]
        self.proof.goal, self.proof.force_drawn = position.rules.hand_size + 1, position.rules.force_drawn
        for place in reversed(range(MAX_STOCK + 2)):
            if place < position.stock_size:
                self.proof.stock[place] = bit(position.stock[position.stock_size - 1 - place])
                self.proof.coming[place] = self.proof.stock[place] | self.proof.coming[place + 1]
            else:
                self.proof.stock[place] = self.proof.coming[place] = 0
        memset(self.proof.hints, 0, sizeof(self.proof.hints))
        memset(self.proof.memory, 0, sizeof(Memory))
        return 0

    cdef bint _can_win(self, const Position* position, int attacker, bint lenient) noexcept nogil:
        cdef int mover = position.to_move
        cdef Play found
        if position.phase == EXCHANGE:
            return self._finds_gift(position, attacker, lenient, &found) == (mover == attacker)
        cdef Side me = _side(position, mover, lenient), other = _side(position, 1 - mover, lenient)
        self.proof.attacker = attacker
        return (mover == attacker) == succeeds(
            &self.proof, &me, &other, upcard_mask(position), position.phase, self.root.stock_size - position.stock_size
        )

    cdef bint _finds_gift(self, const Position* position, int attacker, bint lenient, Play* found) noexcept nogil:
        cdef Play[10] gifts
        cdef Position after
        cdef int i
        for i in range(list_moves(position, gifts)):
            after, found[0] = position[0], gifts[i]
            make_move(&after, gifts[i])
            if self._can_win(&after, attacker, lenient) == (position.to_move == attacker):
                return True
        return False

    cdef int _value(self, const Position* position) noexcept nogil:
        """The mover's exact return. A win for either side settles it, so the likelier winner is tried first."""
        cdef int mover = position.to_move
        cdef bint favoured = not self.proof.shortcuts & LENIENT or self._can_win(position, mover, True)
        cdef int first = mover if favoured else 1 - mover
        if self._can_win(position, first, False):
            return 1 if first == mover else -1
        if self._can_win(position, 1 - first, False):
            return -1 if first == mover else 1
        return 0

    cdef Play _best_play(self, const Position* position, bint wins) noexcept nogil:
        """A move that keeps the mover's win, or else their draw. They must be unable to go out."""
        cdef int mover = position.to_move, attacker = mover if wins else 1 - mover
        cdef Side me = _side(position, mover, False), other = _side(position, 1 - mover, False)
        cdef Play gift
        if position.phase == EXCHANGE:
            self._finds_gift(position, attacker, False, &gift)
            return gift
        self.proof.attacker = attacker
        finds_move(
            &self.proof, &me, &other, upcard_mask(position), position.phase, self.root.stock_size - position.stock_size
        )
        return self.proof.choice
