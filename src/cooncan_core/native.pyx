"""The meld questions as C functions, which `cooncan.native` hands to Numba and Cython. Each gives -1 for bad input."""

from libc.stdint cimport int64_t, uint64_t

from common.bits cimport bit, count_bits

from .kernel.batch.winning cimport lonely
from .kernel.rules.deck cimport DECK, DECK_SIZE, MAX_HAND_SIZE, MIN_HAND_SIZE, Cards
from .kernel.rules.distance cimport find_distance
from .kernel.rules.melding cimport find_outs, is_melded, is_one_meld
from .kernel.rules.points cimport MAX_LOOSE_CARDS, least_points


cdef inline bint _is_holding(Cards holding, Cards beside) noexcept nogil:
    return holding | beside <= DECK and not holding & beside and MIN_HAND_SIZE <= count_bits(holding) <= MAX_HAND_SIZE


cdef api int64_t can_go_coon_can(uint64_t holding, int64_t upcard) noexcept nogil:
    if not (0 <= upcard < DECK_SIZE and _is_holding(holding, bit(upcard))):
        return -1
    return not lonely(holding | bit(upcard)) and is_melded(holding | bit(upcard))


cdef api int64_t outs(uint64_t holding, uint64_t gone) noexcept nogil:
    return <int64_t>find_outs(holding, gone) if _is_holding(holding, gone) else -1


cdef api int64_t points(uint64_t cards) noexcept nogil:
    return least_points(cards) if cards <= DECK and count_bits(cards) <= MAX_LOOSE_CARDS else -1


cdef api int64_t distance(uint64_t holding, uint64_t table, uint64_t gone) noexcept nogil:
    if not _is_holding(holding, gone) or table & ~holding or not is_melded(table):
        return -1
    return find_distance(holding, table, gone)


cdef api int64_t is_meld(uint64_t cards) noexcept nogil:
    return <int64_t>is_one_meld(cards) if cards <= DECK else -1


ADDRESSES = {
    "can_go_coon_can": <size_t>can_go_coon_can,
    "outs": <size_t>outs,
    "points": <size_t>points,
    "distance": <size_t>distance,
    "is_meld": <size_t>is_meld,
}
