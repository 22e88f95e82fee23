"""Builds the perfect hash that `winning.pxd` describes."""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport count_bits
from common.chance cimport Generator, next_word

from .deck cimport DECK, Cards
from .distance cimport SHORT_MELDS, list_short_melds

cdef uint32_t EMPTY = 0xFFFFFFFF  # wider than any stamp
cdef dict built = {}


cdef int _collect(set sets, Cards cards, int room, Cards* melds, int count) except -1:
    cdef int i, left
    for i in range(count):
        left = room - count_bits(melds[i])
        if cards & melds[i]:
            continue
        if left == 0:
            sets.add(cards | melds[i])
        elif left >= 3:
            _collect(sets, cards | melds[i], left, melds, i)
    return 0


@cython.final
cdef class WinningSets:
    def __cinit__(self, int hand_size):
        cdef Cards[SHORT_MELDS] melds
        cdef Generator generator = 0
        cdef set sets = set()
        if not 0 <= hand_size <= 10:
            raise ValueError("the table has room for hands of ten cards at most")
        _collect(sets, 0, hand_size + 1, melds, list_short_melds(DECK, melds))
        while True:
            self.lookup.multiplier = next_word(&generator) | 1
            if self._place(sets):
                return

    cdef bint _place(self, set sets) except -1:
        """The fullest buckets go first, each at the first shift that frees it. Fails if no shift can part two sets."""
        cdef uint32_t* slots = self.lookup.slots
        cdef uint64_t product
        cdef uint16_t shift = 0
        cdef dict buckets = {}, bucket
        for cards in sets:
            product = (<Cards>cards * self.lookup.multiplier) & DECK
            bucket = buckets.setdefault(product >> 26, {})
            if bucket.setdefault(<uint16_t>(product >> 10), product) != product:
                return False
        memset(slots, 0xFF, sizeof(self.lookup.slots))
        for bucket in sorted(buckets.values(), key=len, reverse=True):
            while not _is_free(slots, bucket, shift):
                shift += 1
            for middle, product in bucket.items():
                slots[<uint16_t>middle ^ shift] = stamp(product)
                self.lookup.shifts[product >> 26] = shift
        return True


cdef bint _is_free(const uint32_t* slots, dict bucket, uint16_t shift) except -1:
    for middle in bucket:
        if slots[<uint16_t>middle ^ shift] != EMPTY:
            return False
    return True


cdef WinningSets winning_sets(int hand_size):
    if hand_size not in built:
        built[hand_size] = WinningSets(hand_size)
    return built[hand_size]
