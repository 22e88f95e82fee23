"""The greedy heuristic, and moves played out in sampled deals with every seat following it."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport lround
from libc.stdint cimport int32_t, uint64_t

from common.bits cimport bit
from common.chance cimport Generator, child_seed

from .cards cimport CardSet
from .kernel.deck cimport Cards
from .kernel.game cimport DISCARD, MAX_PLAYERS, OVER, Play, Position, deal_cards, make_move, seat_return
from .kernel.heuristic cimport Outlook, Weights, greedy_play, look, play_out, play_worth
from .kernel.hidden cimport deal_unseen
from .kernel.inference cimport CLUES, Evidence, count_clues, favour_likely_hand, gather_evidence
from .moves cimport Move, legal_move, new_move
from .positions cimport blank_position
from .state cimport Situation, View

cdef int SHARES = 6  # in a win, so that a loss is a whole number of them for two, three or four seats
UNIT = SHARES


@cython.final
cdef class Heuristic:
    """A set of weights, and the moves that they choose."""

    def __cinit__(self, weights):
        """The numbers of the `Weights` struct, in its order."""
        cdef int* numbers = <int*>&self.weights
        cdef int i, count = sizeof(Weights) // sizeof(int)
        if len(weights) != count or not all([abs(weight) < 1 << 15 for weight in weights]):
            raise ValueError(f"a heuristic takes {count} weights, each of 16 bits")
        for i in range(count):
            numbers[i] = weights[i]

    def choose(self, View view not None):
        if view.position.to_move != view.seat:
            raise ValueError("this seat is not to move")
        return new_move(greedy_play(&view.position, &self.weights))

    def worths(self, View view not None):
        """Of each legal move."""
        cdef list moves = view.legal_moves()
        if not moves:
            return {}
        cdef Outlook outlook = look(&view.position, &self.weights)
        return {move: play_worth(&outlook, (<Move>move).play) for move in moves}

    def margin(self, Heuristic other not None, rules, unsigned long long seed, int deals):
        """Wins less losses against `other`, with each deal played from each seat. For tuning."""
        cdef Position start = blank_position(rules), position
        cdef int deal, seat, margin = 0
        with nogil:
            for deal in range(deals):
                deal_cards(&start, child_seed(seed, deal))
                for seat in range(start.players):
                    position = start
                    while position.phase != OVER:
                        make_move(
                            &position,
                            greedy_play(&position, &self.weights if position.to_move == seat else &other.weights),
                        )
                    margin += _shares(&position, seat)
        return margin * (start.players - 1) // SHARES


cdef Cards _discards(Situation situation, int seat) except? 0:
    cdef Cards cards = 0
    cdef Move move
    cdef object past = situation.past
    while past is not None:
        past, mover, move = past
        if mover == seat and move.play.kind == DISCARD:
            cards |= bit(move.play.card)
    return cards


def simulate(Heuristic heuristic not None, View view not None, list moves not None, uint64_t seed, start, stop):
    """Each move's return in samples `start` to `stop`, as `_cardkit.opponents.advice.Simulate` gives them."""
    cdef Cards[MAX_PLAYERS] discards
    cdef Position world, position
    cdef Generator generator
    cdef uint64_t sample, first_sample = start, last_sample = stop
    cdef int count = len(moves), seat, i
    if view.position.to_move != view.seat:
        raise ValueError("this seat is not to move")
    for seat in range(view.position.players):
        discards[seat] = _discards(view, seat)
    cdef bytearray rows = bytearray((stop - start) * count * sizeof(int32_t))
    cdef int32_t* returns = <int32_t*><char*>rows
    cdef Play* plays = <Play*>PyMem_Calloc(count, sizeof(Play))
    if plays == NULL:
        raise MemoryError
    try:
        for i in range(count):
            plays[i] = legal_move(&view.position, moves[i]).play
        with nogil:
            for sample in range(first_sample, last_sample):
                world, generator = view.position, child_seed(seed, sample)
                deal_unseen(&world, view.seat, &generator)
                for seat in range(world.players):
                    if seat != view.seat:
                        favour_likely_hand(&world, seat, view.seat, discards[seat], &heuristic.weights, &generator)
                for i in range(count):
                    position = world
                    make_move(&position, plays[i])
                    play_out(&position, &heuristic.weights)
                    returns[(sample - first_sample) * count + i] = _shares(&position, view.seat)
        return rows
    finally:
        PyMem_Free(plays)


cdef inline int _shares(const Position* position, int seat) noexcept nogil:
    return lround(SHARES * seat_return(position, seat))


def clues(Situation situation not None, int seat, CardSet hand not None):
    """What the inference would count if `seat` held `hand`. For tuning."""
    if not 0 <= seat < situation.position.players:
        raise ValueError(f"there is no seat {seat}")
    cdef Evidence evidence = gather_evidence(&situation.position, seat, _discards(situation, seat))
    cdef int[CLUES] counts
    count_clues(&evidence, hand.mask, counts)
    return counts
