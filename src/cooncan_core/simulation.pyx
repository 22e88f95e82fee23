"""Plays moves out in sampled deals, with every seat following the greedy heuristic."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint64_t

from common.bits cimport bit
from common.chance cimport Generator, child_seed

from .cards cimport CardSet
from .deck cimport Cards
from .game cimport DISCARD, MAX_PLAYERS, NO_SEAT, Play, Position, make_move
from .hidden cimport deal_unseen
from .inference cimport CLUES, Evidence, count_clues, favour_likely_hand, gather_evidence
from .moves cimport Move, legal_move
from .policy cimport Policy, play_out
from .state cimport Situation
from .view cimport View

cdef int SHARES = 6  # in a win, so that a loss is a whole number of them for two, three or four seats
UNIT = SHARES

cdef struct Tally:
    Play play
    int64_t total, squares, gap_squares


cdef Cards _discards(Situation situation, int seat) except? 0:
    cdef Cards cards = 0
    cdef Move move
    cdef object chain = situation.chain
    while chain is not None:
        chain, mover, move = chain
        if mover == seat and move.play.kind == DISCARD:
            cards |= bit(move.play.card)
    return cards


def simulate(Policy policy not None, View view not None, list moves not None, uint64_t seed, start, stop):
    """For each move, the sums that `_cardkit.advice` asks for, over samples `start` to `stop`."""
    cdef Cards[MAX_PLAYERS] discards
    cdef Position world, position
    cdef Generator generator
    cdef uint64_t sample, first_sample = start, last_sample = stop
    cdef int count = len(moves), seat, i, value, first = 0
    if view.position.to_move != view.seat:
        raise ValueError("this seat is not to move")
    for seat in range(view.position.players):
        discards[seat] = _discards(view, seat)
    cdef Tally* tallies = <Tally*>PyMem_Calloc(count, sizeof(Tally))
    if tallies == NULL:
        raise MemoryError
    try:
        for i in range(count):
            tallies[i].play = legal_move(&view.position, moves[i]).play
        with nogil:
            for sample in range(first_sample, last_sample):
                world, generator = view.position, child_seed(seed, sample)
                deal_unseen(&world, view.seat, &generator)
                for seat in range(world.players):
                    if seat != view.seat:
                        favour_likely_hand(&world, seat, view.seat, discards[seat], &policy.weights, &generator)
                for i in range(count):
                    position = world
                    make_move(&position, tallies[i].play)
                    play_out(&position, &policy.weights)
                    value = _shares(&position, view.seat)
                    first = first if i else value
                    tallies[i].total += value
                    tallies[i].squares += value * value
                    tallies[i].gap_squares += (value - first) * (value - first)
        return [(tallies[i].total, tallies[i].squares, tallies[i].gap_squares) for i in range(count)]
    finally:
        PyMem_Free(tallies)


cdef inline int _shares(const Position* position, int seat) noexcept nogil:
    if position.winner == NO_SEAT:
        return 0
    return SHARES if position.winner == seat else -SHARES // (position.players - 1)


def clues(Situation situation not None, int seat, CardSet hand not None):
    """What the inference would count if `seat` held `hand`. For tuning."""
    if not 0 <= seat < situation.position.players:
        raise ValueError(f"there is no seat {seat}")
    cdef Evidence evidence = gather_evidence(&situation.position, seat, _discards(situation, seat))
    cdef int[CLUES] counts
    count_clues(&evidence, hand.mask, counts)
    return counts
