"""A table of the sets of cards that go out, and of their partitions, made from the rules."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits

from ..rules.deck cimport DECK, DECK_SIZE, Cards, above
from ..rules.tables cimport list_sets
from .perfect_hash cimport BUCKETS, SLOTS, Placing, add_key, choose_shifts, product_of, slot_of, stamp_of

cdef enum:
    MELD_COUNT = 194
    MAX_WAYS = SLOTS - 1  # of all the winning sets of one size

# A partition, as the numbers of its melds. Number 0 has no cards, and pads a partition of one meld or two.
cdef struct Way:
    uint8_t[3] melds

# For one hand size: 616 KB, of which `is_winning` reads 288.
cdef struct Wins:
    uint16_t[BUCKETS] shifts
    uint32_t[SLOTS] stamps
    uint16_t[SLOTS + 1] starts  # a slot's partitions run from its start to the next slot's
    Way[MAX_WAYS + 1] ways
    Cards[MELD_COUNT + 1] melds

# What that needs while it is made. Both start as zeros.
cdef struct Draft:
    Placing placing
    Way[MAX_WAYS] ways
    int count
    int[MELD_COUNT + 1] sizes


cdef inline Cards lonely(Cards cards) noexcept nogil:
    """Cards with no neighbour, and no peer in the next two suits round. None of them can be melded."""
    cdef Cards ring = cards | (cards << 40)
    return cards & ~((cards << 1) | (cards >> 1) | (ring >> 10) | (ring >> 20))


cdef inline bint is_winning(const Wins* wins, Cards cards) noexcept nogil:
    cdef uint64_t product = product_of(cards)
    return wins.stamps[slot_of(wins.shifts, product)] == stamp_of(product)


cdef inline uint32_t find_ways(const Wins* wins, Cards cards) noexcept nogil:
    """Where the cards' partitions are in `wins.ways`: count (4 bits) | first (16 bits). 0 if there are none."""
    cdef uint64_t product = product_of(cards)
    cdef size_t slot = slot_of(wins.shifts, product)
    cdef uint32_t first = wins.starts[slot]
    return ((wins.starts[slot + 1] - first) << 16 | first) & (0 - <uint32_t>(wins.stamps[slot] == stamp_of(product)))


cdef inline size_t count_ways(uint64_t found) noexcept nogil:
    """Returns the number of partitions in what `find_ways` gave."""
    return found >> 16 & 15


cdef inline Cards cards_of_way(const Wins* wins, Way way) noexcept nogil:
    return wins.melds[way.melds[0]] | wins.melds[way.melds[1]] | wins.melds[way.melds[2]]


cdef inline void _number_melds(Cards* melds) noexcept nogil:
    """Lists every meld, in the order in which `list_tables` tries them."""
    cdef int count = 1, card
    cdef Cards run
    for card in range(DECK_SIZE):
        run = bit(card) | above(bit(card))
        while above(run) & ~run:
            run |= above(run)
            melds[count], count = run, count + 1
        count += list_sets(DECK & (0 - bit(card)), bit(card), melds + count)


cdef inline void _list_ways(const Wins* wins, Draft* draft, Way way, int place, int room) noexcept nogil:
    """Every way to add melds of later numbers, from `place` on, that hold `room` more cards."""
    cdef Cards cards = cards_of_way(wins, way)
    cdef int meld, left
    for meld in range(way.melds[place - 1] + 1 if place else 1, MELD_COUNT + 1):
        left, way.melds[place] = room - draft.sizes[meld], meld
        if cards & wins.melds[meld]:
            continue
        if left == 0 and draft.count < MAX_WAYS:
            draft.ways[draft.count] = way
            draft.count += 1
        elif left >= 3:
            _list_ways(wins, draft, way, place + 1, left)


cdef inline void make_wins(Wins* wins, Draft* draft, int hand_size) noexcept nogil:
    cdef uint64_t product
    cdef size_t slot
    cdef int i
    _number_melds(wins.melds)
    for i in range(MELD_COUNT + 1):
        draft.sizes[i] = count_bits(wins.melds[i])
    _list_ways(wins, draft, wins.ways[0], 0, hand_size + 1)
    for i in range(draft.count):
        add_key(&draft.placing, product_of(cards_of_way(wins, draft.ways[i])))
    choose_shifts(&draft.placing, wins.shifts)

    memset(wins.stamps, 0xFF, sizeof(wins.stamps))  # an empty slot's is wider than any stamp
    # A counting sort by slot, which keeps each set's partitions in their order.
    for i in range(draft.count):
        product = product_of(cards_of_way(wins, draft.ways[i]))
        slot = slot_of(wins.shifts, product)
        wins.stamps[slot] = stamp_of(product)
        wins.starts[slot] += 1
    for i in range(SLOTS):
        wins.starts[i + 1] += wins.starts[i]
    for i in reversed(range(draft.count)):
        slot = slot_of(wins.shifts, product_of(cards_of_way(wins, draft.ways[i])))
        wins.starts[slot] -= 1
        wins.ways[wins.starts[slot]] = draft.ways[i]
