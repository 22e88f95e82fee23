"""Guesses at the other hands. A hand only shrinks, so whatever it holds now, it held when it let each dead card go."""

from libc.math cimport log

from common.bits cimport bit, count_bits, lowest_index, without_lowest
from common.chance cimport Generator, below, next_word

from .deck cimport NO_CARD, Cards, above, beneath, completers, in_melds, of_ranks, ranks_of
from .game cimport MAX_PLAYERS, OFFERED, Position
from .heuristic cimport Weights, level_of
from .hidden cimport unseen_gift

cdef enum:
    CLUES = 5
    SWAPS_PER_CARD = 8

# What a seat has shown of itself.
cdef struct Evidence:
    Cards table
    Cards refused  # cards that it could have taken, or kept
    Cards near_discards  # cards that would have paired with one of its discards
    Cards gone  # cards that it can no longer hope for


cdef inline Cards _partners(Cards cards) noexcept nogil:
    """Cards that make two thirds of a meld with one of these, leaving out the same rank."""
    cdef Cards up = above(cards), down = beneath(cards)
    return up | down | above(up) | beneath(down)


cdef inline Evidence gather_evidence(const Position* position, int seat, Cards discards) noexcept nogil:
    cdef Cards gone = position.dead, refused = position.dead | discards
    cdef int other
    for other in range(MAX_PLAYERS):
        gone |= position.tables[other].cards if other != seat else 0
    if position.phase == OFFERED and position.giver == seat:
        refused |= bit(position.upcard)
    return Evidence(position.tables[seat].cards, refused, _partners(discards) | of_ranks(ranks_of(discards)), gone)


cdef inline void count_clues(const Evidence* evidence, Cards hand, int* clues) noexcept nogil:
    cdef Cards held = hand | evidence.table, melded = in_melds(held), loose = hand & ~melded
    cdef Cards takes = completers(loose)
    clues[0] = count_bits(takes & evidence.refused)
    clues[1] = count_bits(completers(held) & ~takes & evidence.refused)
    clues[2] = count_bits(loose & evidence.near_discards)
    clues[3] = count_bits(hand & melded)
    clues[4] = count_bits(loose & in_melds(loose | (takes & ~evidence.gone)))


cdef inline int _plausibility(const Evidence* evidence, const Weights* weights, Cards hand, int level) noexcept nogil:
    """A hundred times the log of how likely the hand is, give or take a constant."""
    cdef int[CLUES] clues
    cdef int total = 0, i
    count_clues(evidence, hand, clues)
    for i in range(CLUES):
        total += weights.clues[i][level] * clues[i]
    return total


cdef inline void favour_likely_hand(
    Position* position, int seat, int viewer, Cards discards, const Weights* weights, Generator* generator
) noexcept nogil:
    """Metropolis sampling: swaps cards between a fairly dealt hand and the stock."""
    cdef Cards hand = position.hands[seat], loose = hand & ~unseen_gift(position, viewer), swapped
    cdef int[10] cards
    cdef int count = 0, level = level_of(count_bits(hand) * 3 // 4), place, pick, trial
    while loose:
        cards[count], count, loose = lowest_index(loose), count + 1, without_lowest(loose)
    if position.upcard == NO_CARD or not position.stock_size:
        return
    cdef Evidence evidence = gather_evidence(position, seat, discards)
    cdef int standing = _plausibility(&evidence, weights, hand, level)
    for _ in range(SWAPS_PER_CARD * count):
        pick, place = below(generator, count), below(generator, position.stock_size)
        swapped = hand ^ bit(cards[pick]) ^ bit(position.stock[place])
        trial = _plausibility(&evidence, weights, swapped, level)
        if trial >= standing or trial - standing > 100 * log(((next_word(generator) >> 40) + 1.0) / (1 << 24)):
            cards[pick], position.stock[place] = position.stock[place], cards[pick]
            hand, standing = swapped, trial
    position.hands[seat] = hand
