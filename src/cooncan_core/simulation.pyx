"""Moves and positions tried in sampled deals, with every seat following `greedy`."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, uint64_t

from common.bits cimport count_bits
from common.chance cimport Generator, child_seed

from .cards cimport CardSet, new_cards
from .evaluator cimport Evaluator
from .kernel.clues cimport Deeds, Evidence, add_deed, gather_evidence
from .kernel.deck cimport DECK_SIZE
from .kernel.game cimport EXCHANGE, MAX_PLAYERS, Play, Position, make_move, turn_card, upcard_mask
from .kernel.guesses cimport Conduct, add_turn, deal_likely
from .kernel.network cimport CERTAIN, Chances
from .kernel.policy cimport WIN, look_ahead, worth_of
from .moves cimport Move, legal_move
from .positions cimport blank_position
from .state cimport View

from _cardkit.errors import PositionError

cdef enum:
    GRAIN = 32  # chances are rounded to this, so that sums of their squares stay exact

UNIT = WIN // GRAIN


@cython.final
cdef class Sampler:
    """The deals that one seat may be in. It never changes, so threads may share it.

    Hands are slow to guess, so a sample is played twice, the second time with its stock reversed. It is judged with
    the `trace` of `look_ahead`. The answers are rows of `int32`, as `_cardkit.opponents.advice.Simulate` has them.
    """

    cdef Evaluator evaluator
    cdef Position position
    cdef int seat
    cdef Evidence[MAX_PLAYERS] evidence
    cdef Conduct[MAX_PLAYERS] conduct

    def __cinit__(self, Evaluator evaluator not None, seen, details):
        """Of a view and its `earlier_views`; or of a hand just dealt, and its (seat, rules)."""
        cdef Deeds[MAX_PLAYERS] deeds
        cdef View earlier
        cdef Move move
        cdef int seat
        self.evaluator = evaluator
        for seat in range(MAX_PLAYERS):
            deeds[seat] = Deeds(0, 0, 0, 0, 0)
        if type(seen) is View:
            self.position, self.seat = (<View>seen).position, (<View>seen).seat
            for earlier, move in details:
                if earlier is None or move is None or earlier.position.to_move < 0:
                    raise ValueError("a history is made of views and the moves that were made in them")
                add_deed(&deeds[earlier.position.to_move], move.play, upcard_mask(&earlier.position))
                add_turn(&self.conduct[earlier.position.to_move], &earlier.position, move.play)
        else:
            self._hold(seen, details[0], details[1])
        for seat in range(self.position.players):
            gather_evidence(&self.evidence[seat], &self.position, seat, deeds[seat])

    cdef int _hold(self, CardSet hand, int seat, rules) except -1:
        self.position, self.seat = blank_position(rules), seat
        if hand is None or not 0 <= seat < self.position.players:
            raise ValueError(f"there is no hand for seat {seat}")
        if count_bits(hand.mask) != self.position.hand_size:
            raise PositionError(f"a hand just dealt has {self.position.hand_size} cards, not {count_bits(hand.mask)}")
        self.position.hands[seat] = hand.mask
        self.position.stock_size = DECK_SIZE - self.position.players * self.position.hand_size
        return 0

    cdef Position _deal(self, uint64_t seed) noexcept nogil:
        cdef Position world = self.position
        cdef Generator generator = seed
        deal_likely(
            &world, self.seat, self.evidence, self.conduct, &self.evaluator.hands, &self.evaluator.values, &generator
        )
        if world.phase == EXCHANGE and not world.exchange:
            turn_card(&world, 0)
        return world

    cdef Chances _follow(self, const Position* world, const Play* play, int trace) noexcept nogil:
        """The seat's chances after `play`, if there is one."""
        cdef Position line
        cdef Chances chances
        cdef int win = GRAIN, lose = GRAIN, reverse, i
        for reverse in range(2):
            line = world[0]
            for i in range(world.stock_size * reverse):
                line.stock[i] = world.stock[world.stock_size - 1 - i]
            if play:
                make_move(&line, play[0])
            chances = look_ahead(&line, &self.evaluator.values, self.seat, trace)
            win, lose = win + chances.win, lose + chances.lose
        win //= 2 * GRAIN
        return Chances(win, min(lose // (2 * GRAIN), CERTAIN // GRAIN - win))

    def hands(self, uint64_t seed):
        """Each seat's hand in one sample."""
        cdef Position world = self._deal(seed)
        return tuple([new_cards(world.hands[seat]) for seat in range(world.players)])

    def try_moves(self, int trace, list moves not None, uint64_t seed, uint64_t start, uint64_t stop):
        """Each move's return, in samples `start` to `stop`."""
        cdef Position world
        cdef uint64_t sample
        cdef int count = len(moves), i
        if self.position.to_move != self.seat:
            raise ValueError("this seat is not to move")
        cdef bytearray rows = _rows(start, stop, count)
        cdef int32_t* cell = <int32_t*><char*>rows
        cdef Play* plays = <Play*>PyMem_Calloc(count, sizeof(Play))
        if plays == NULL:
            raise MemoryError
        try:
            for i in range(count):
                plays[i] = legal_move(&self.position, moves[i]).play
            with nogil:
                for sample in range(start, stop):
                    world = self._deal(child_seed(seed, sample))
                    for i in range(count):
                        cell[i] = worth_of(&world, self._follow(&world, plays + i, trace))
                    cell += count
            return rows
        finally:
            PyMem_Free(plays)

    def try_position(self, int trace, uint64_t seed, uint64_t start, uint64_t stop):
        """The return, and the chances of a win and of a loss, in samples `start` to `stop`."""
        cdef bytearray rows = _rows(start, stop, 3)
        cdef int32_t* cell = <int32_t*><char*>rows
        cdef Position world
        cdef Chances chances
        cdef uint64_t sample
        with nogil:
            for sample in range(start, stop):
                world = self._deal(child_seed(seed, sample))
                chances = self._follow(&world, NULL, trace)
                cell[0] = worth_of(&world, chances)
                cell[1], cell[2] = chances.win * (WIN // CERTAIN), chances.lose * (WIN // CERTAIN)
                cell += 3
        return rows


cdef bytearray _rows(start, stop, columns):
    return bytearray((stop - start) * columns * sizeof(int32_t))
