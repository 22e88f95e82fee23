"""What the networks have already said in one search, where a quarter of positions and many more hands come again.

An entry holds its whole key, so a hit is exact and no answer depends on what came before. A memo starts as zeros, which
match nothing, and serves one thread and one seat's view.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..rules.deck cimport Cards
from ..rules.game cimport Play, Position
from ..rules.tables cimport Table

cdef enum:
    POSITION_BITS = 14
    HAND_BITS = 14

cdef struct Choice:  # greedy's, in 64 bytes
    uint64_t[4] sight
    Play play
    uint16_t win, lose
    bint weighed

cdef struct Verdict:
    uint64_t key
    int value

cdef struct Memo:
    Choice[1 << POSITION_BITS] choices
    Verdict[1 << HAND_BITS] verdicts


cdef inline uint64_t _mixed(uint64_t word) noexcept nogil:
    return (word ^ word >> 29) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t _on_top(uint8_t one, uint8_t other) noexcept nogil:
    return <uint64_t>(one << 8 | other) << 40


cdef inline Choice* find_choice(Memo* memo, const Position* position, bint* is_known) noexcept nogil:
    """The entry for what the mover sees. Unless it `is_known`, the caller must fill it in.

    The key's first three words number each card's place: a table, the dead cards, the mover's hand or none of these.
    The fourth has the tables' links. The position's small numbers go above the cards.
    """
    cdef const Table* tables = &position.tables[0]
    cdef Cards hand = position.hands[position.to_move], third = tables[2].cards
    cdef int gift = position.gifts[position.to_move]
    cdef uint64_t a = tables[0].cards | third | position.dead | _on_top(position.stock_size, position.upcard)
    cdef uint64_t b = tables[1].cards | third | hand | _on_top(position.phase, position.to_move)
    cdef uint64_t c = tables[3].cards | position.dead | hand | _on_top(position.giver, gift)
    cdef uint64_t d = tables[0].links | tables[1].links | tables[2].links | tables[3].links
    cdef Choice* choice = &memo.choices[_mixed(_mixed(_mixed(a) + b) + _mixed(c + 3 * d)) >> 64 - POSITION_BITS]
    cdef uint64_t* sight = choice.sight
    is_known[0] = not (sight[0] ^ a) | (sight[1] ^ b) | (sight[2] ^ c) | (sight[3] ^ d)
    sight[0], sight[1], sight[2], sight[3] = a, b, c, d
    return choice


cdef inline Verdict* find_verdict(Memo* memo, Cards hand, int question, bint* is_known) noexcept nogil:
    """The same for a number about a hand. Each question has its own number above 0."""
    cdef uint64_t key = hand | <uint64_t>question << 40
    cdef Verdict* verdict = &memo.verdicts[_mixed(_mixed(key)) >> 64 - HAND_BITS]
    is_known[0], verdict.key = verdict.key == key, key
    return verdict
