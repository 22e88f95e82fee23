"""Tables of the sets of cards that go out, and of the holdings one card short. They are made from the rules."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from common.bits cimport bit, count_bits, lowest, without_lowest

from .deck cimport DECK, DECK_SIZE, Cards, above
from .perfect_hash cimport PAGE, Bucket, Hashed, add_key, choose_shifts, hashed, page_start
from .tables cimport list_sets

cdef enum:
    MELD_COUNT = 194
    MAX_WAYS = PAGE - 1  # of all the winning sets of one size
    WIN_BITS = 14
    OUT_BITS = 17
    OUT_PAGES = 5  # for 297,564 holdings

# A partition, as the numbers of its melds. Number 0 has no cards, and pads a partition of one meld or two.
cdef struct Way:
    uint8_t[3] melds

# For one hand size: 616 KB, of which `is_winning` reads 288.
cdef struct Wins:
    uint16_t[1 << WIN_BITS] shifts
    uint32_t[PAGE] stamps  # each is one more than the stamp, so that 0 is an empty slot
    uint16_t[PAGE + 1] starts  # a slot's partitions run from its start to the next slot's
    Way[MAX_WAYS + 1] ways
    Cards[MELD_COUNT + 1] melds

# For holdings of ten cards: 2.8 MB.
cdef struct Outs:
    uint16_t[1 << OUT_BITS] shifts
    uint64_t[OUT_PAGES * PAGE] slots  # stamp (24 bits) | outs (40 bits)

# What a table needs while it is made. The tables and these must start as zeros.
cdef struct WinsDraft:
    Bucket[1 << WIN_BITS] buckets
    uint8_t[PAGE] taken
    Way[MAX_WAYS] ways
    int count
    int[MELD_COUNT + 1] sizes

cdef struct OutsDraft:
    Bucket[1 << OUT_BITS] buckets
    uint8_t[OUT_PAGES * PAGE] taken


cdef inline Cards lonely(Cards cards) noexcept nogil:
    """Cards with no neighbour, and no peer in the next two suits round. None of them can be melded."""
    cdef Cards ring = cards | (cards << 40)
    return cards & ~((cards << 1) | (cards >> 1) | (ring >> 10) | (ring >> 20))


cdef inline uint32_t _win_slot(const Wins* wins, Hashed key) noexcept nogil:
    return key.middle ^ wins.shifts[key.bucket]


cdef inline uint32_t _out_slot(const Outs* outs, Hashed key) noexcept nogil:
    return page_start(key.bucket, OUT_BITS, OUT_PAGES) + (key.middle ^ outs.shifts[key.bucket])


cdef inline bint is_winning(const Wins* wins, Cards cards) noexcept nogil:
    cdef Hashed key = hashed(cards, WIN_BITS)
    return wins.stamps[_win_slot(wins, key)] == key.stamp + 1


cdef inline uint32_t find_ways(const Wins* wins, Cards cards) noexcept nogil:
    """Where the cards' partitions are in `wins.ways`: first (16 bits) | count (8 bits). 0 if there are none."""
    cdef Hashed key = hashed(cards, WIN_BITS)
    cdef uint32_t slot = _win_slot(wins, key), first = wins.starts[slot]
    return (first << 8 | wins.starts[slot + 1] - first) & (0 - <uint32_t>(wins.stamps[slot] == key.stamp + 1))


cdef inline Cards look_up_outs(const Outs* outs, Cards holding) noexcept nogil:
    cdef Hashed key = hashed(holding, OUT_BITS)
    cdef uint64_t found = outs.slots[_out_slot(outs, key)] ^ (<uint64_t>key.stamp << 40)
    return found & (0 - <uint64_t>(found <= DECK))  # a branch here would be a guess


cdef inline Cards _cards_of(const Wins* wins, Way way) noexcept nogil:
    return wins.melds[way.melds[0]] | wins.melds[way.melds[1]] | wins.melds[way.melds[2]]


cdef inline void _number_melds(Cards* melds) noexcept nogil:
    """In the order in which `list_tables` tries them."""
    cdef int count = 1, card
    cdef Cards run
    for card in range(DECK_SIZE):
        run = bit(card) | above(bit(card))
        while above(run) & ~run:
            run |= above(run)
            melds[count], count = run, count + 1
        count += list_sets(DECK & (0 - bit(card)), bit(card), melds + count)


cdef inline void _list_ways(const Wins* wins, WinsDraft* draft, Way way, int place, int room) noexcept nogil:
    """Every way to add melds of later numbers, from `place` on, that hold `room` more cards."""
    cdef Cards cards = _cards_of(wins, way)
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


cdef inline void make_wins(Wins* wins, WinsDraft* draft, int hand_size) noexcept nogil:
    cdef Hashed key
    cdef uint32_t slot
    cdef int i
    _number_melds(wins.melds)
    for i in range(MELD_COUNT + 1):
        draft.sizes[i] = count_bits(wins.melds[i])
    _list_ways(wins, draft, wins.ways[0], 0, hand_size + 1)
    for i in range(draft.count):
        add_key(draft.buckets, hashed(_cards_of(wins, draft.ways[i]), WIN_BITS))
    choose_shifts(draft.buckets, WIN_BITS, 1, wins.shifts, draft.taken)

    # A counting sort by slot, which keeps each set's partitions in their order.
    for i in range(draft.count):
        key = hashed(_cards_of(wins, draft.ways[i]), WIN_BITS)
        wins.stamps[_win_slot(wins, key)] = key.stamp + 1
        wins.starts[_win_slot(wins, key)] += 1
    for i in range(PAGE):
        wins.starts[i + 1] += wins.starts[i]
    for i in reversed(range(draft.count)):
        slot = _win_slot(wins, hashed(_cards_of(wins, draft.ways[i]), WIN_BITS))
        wins.starts[slot] -= 1
        wins.ways[wins.starts[slot]] = draft.ways[i]


cdef inline void make_outs(Outs* outs, OutsDraft* draft, const Wins* wins) noexcept nogil:
    """Each card of a winning set is an out for the others."""
    cdef Cards cards, rest
    cdef Hashed key
    cdef int i, placed
    for placed in range(2):
        for i in range(wins.starts[<int>PAGE]):
            rest = cards = _cards_of(wins, wins.ways[i])
            while rest:
                key = hashed(cards ^ lowest(rest), OUT_BITS)
                if placed:
                    outs.slots[_out_slot(outs, key)] |= <uint64_t>key.stamp << 40 | lowest(rest)
                else:
                    add_key(draft.buckets, key)
                rest = without_lowest(rest)
        if not placed:
            choose_shifts(draft.buckets, OUT_BITS, OUT_PAGES, outs.shifts, draft.taken)
