"""The winning sets that a holding may yet reach, and what is left of them after each move.

A card is taken only by melding it, so each meld of a goal must grow from two cards that are already held. Melds that
start from a borrowed card are left out, which loses no out. A meld and a goal are each one word, so that melds add up:

    bit   55 .. 48   47 .. 40   39 .. 0
          cost       missing    cards

A goal may lack FARTHEST cards, and one of its melds one fewer.
Two points of cost halve the weight. They are charged for cards that must come in order, or that another seat wants.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits, lowest, lowest_index, without_lowest

from ..rules.deck cimport DECK, DECK_SIZE, RUN_STARTS, Cards, above, beneath, of_lowest_rank
from ..vectors cimport FARTHEST, Vectors

cdef enum:
    SIZES = 12  # of a goal, and so of a meld
    NUMBERS = 56  # of the melds of one size: a run has that of its lowest card, and the sets, 14 at most, follow them
    MAX_GOALS = 600  # any more are dropped

cdef struct Goals:
    int count
    uint64_t[MAX_GOALS + 4] items  # zeros follow the last

ctypedef uint64_t Melds  # some of one size, with a bit for each number

cdef struct Start:  # all of a goal but its last meld
    uint64_t begun
    Melds lasts
    const uint64_t* melds

cdef struct Plans:
    Cards pool, table, contested
    uint64_t melds[SIZES][NUMBERS]
    Melds within[SIZES][FARTHEST + 1]  # by size, those that lack at most so many cards
    Melds bars[2][NUMBERS]  # the thirds that each second meld bars, of three cards and of four
    int nearest[SIZES]  # the fewest cards that a meld of each size lacks


cdef inline int _missing(uint64_t word) noexcept nogil:
    return word >> 40 & 255


cdef inline void _plan(Plans* plans, int size, int number, Cards meld) noexcept nogil:
    cdef Cards wanted = meld & ~plans.pool, held = meld & plans.pool, wanted_now
    cdef uint64_t missing = count_bits(wanted), waiting = 0
    if number < DECK_SIZE:  # a card of a run waits unless it makes three with two that are held
        wanted_now = (held >> 1 & (held >> 2 | held << 1)) | (held << 1 & held << 2)
        waiting = count_bits(wanted & ~wanted_now) * (missing > 1)
    cdef uint64_t cost = (wanted & plans.contested != 0) + 3 * waiting - (waiting != 0)
    plans.melds[size][number] = meld | missing << 40 | cost << 48
    plans.within[size][min(missing, <uint64_t>FARTHEST)] |= bit(number)


cdef inline void _plan_sets(Plans* plans, Cards possible, int size) noexcept nogil:
    cdef Cards pool = plans.pool, peers, spares
    cdef Cards paired = pool & (pool >> 10 | pool >> 20 | pool >> 30)
    cdef int number = DECK_SIZE
    while paired:
        peers = possible & of_lowest_rank(paired)
        paired &= ~peers
        if count_bits(peers) == size:
            _plan(plans, size, number, peers)
            number += 1
        spares = peers if size == 3 and peers == of_lowest_rank(peers) else 0
        while spares:
            if without_lowest(pool & (peers ^ lowest(spares))):
                _plan(plans, size, number, peers ^ lowest(spares))
                number += 1
            spares = without_lowest(spares)


cdef inline void _plan_melds(Plans* plans, Cards possible, int goal_size) noexcept nogil:
    cdef Cards pool = plans.pool, starts = possible & (possible >> 1) & (possible >> 2) & RUN_STARTS, runs
    cdef Cards seeded = starts & ((pool & (pool >> 1 | pool >> 2)) | (pool >> 1 & pool >> 2))
    cdef int size, missing
    memset(plans.within, 0, sizeof(plans.within))
    for size in range(3, goal_size + 1):
        runs = starts & seeded if size == goal_size or size + 3 <= goal_size else 0
        while runs:
            _plan(plans, size, lowest_index(runs), (lowest(runs) << size) - lowest(runs))
            runs = without_lowest(runs)
        if size <= 4:
            _plan_sets(plans, possible, size)
        plans.within[size][<int>FARTHEST] = plans.nearest[size] = 0
        for missing in range(FARTHEST):
            plans.nearest[size] += not plans.within[size][missing]
            plans.within[size][missing + 1] |= plans.within[size][missing]
        starts, seeded = starts & beneath(starts), seeded | seeded >> 1


cdef inline Melds _runs_through(Cards cards, int size) noexcept nogil:
    """The runs of one size, up to 12, that have any of the cards."""
    cards |= cards >> 1 | cards >> 2
    cards |= cards >> min(size - 3, 3)
    return cards | cards >> max(size - 6, 0)


cdef inline Melds _barred(uint64_t meld, int number, int size, bint in_order) noexcept nogil:
    """The melds of one size that cannot follow this one. A set's cards are left for `_finish` to check.

    No run may share a card with it, nor touch it if it is a run: two that touch are listed as one. Melds of one size
    come `in_order`, so that no goal is listed twice.
    """
    cdef Cards run = meld & DECK if number < DECK_SIZE else 0
    return _runs_through(meld & DECK | above(run) | beneath(run), size) | bit((number + 1) * in_order) - 1


cdef inline Start* _begin(Start* start, const Plans* plans, uint64_t begun, int size, Melds barred) noexcept nogil:
    """Lists `begun`, if it has any meld of this size to end with, and returns the list's new end."""
    cdef Cards unused = lowest(plans.table & ~begun)
    cdef Melds needed = (2 * unused - max(unused >> size - 1, <Cards>1) if unused else DECK) | ~<Melds>DECK
    start.begun = begun
    start.melds = &plans.melds[size][0]
    start.lasts = plans.within[size][FARTHEST - _missing(begun)] & needed & ~barred
    return start + (start.lasts != 0)


cdef inline void _finish(Goals* goals, Cards table, Start* start, const Start* end) noexcept nogil:
    """Adds the goals of a list of starts. It is one flat loop, since the end of each short one would be a guess."""
    cdef uint64_t begun, last
    cdef int count = goals.count
    while start < end:
        begun, last = start.begun, start.melds[lowest_index(start.lasts)]
        goals.items[count] = begun + last
        count += ((begun & last & DECK) | (table & ~(begun | last)) == 0) & (count < MAX_GOALS)
        start.lasts = without_lowest(start.lasts)
        start += not start.lasts
    goals.count = count


cdef inline Start* _begin_threes(Start* end, const Plans* plans, int number, int size, int last) noexcept nogil:
    """Lists a meld of three cards with each second one of this size. They leave room for a third of size `last`."""
    cdef uint64_t first = plans.melds[3][number], second
    cdef int room = FARTHEST - _missing(first) - plans.nearest[last]
    if room < 0:
        return end
    cdef Melds seconds = plans.within[size][room] & ~_barred(first, number, size, size == 3)
    cdef Melds barred = _barred(first, number, last, False), overlap
    while seconds:
        number, seconds = lowest_index(seconds), without_lowest(seconds)
        second = plans.melds[size][number]
        overlap = 0 - <Melds>(first & second & DECK != 0)
        end = _begin(end, plans, first + second, last, barred | plans.bars[size - 3][number] | overlap)
    return end


cdef inline void list_goals(
    Goals* goals, Cards pool, Cards table, Cards live, Cards contested, int goal_size
) noexcept nogil:
    """Lists the goals that hold all of `table` and lack only `live` cards: three melds at most, smallest first."""
    cdef Plans plans
    cdef Start[3 * NUMBERS] starts  # a first meld brings fewer than two thirds of these
    cdef uint64_t first, both
    cdef Melds some
    cdef int size, next_size, rest, weight, i
    plans.pool, plans.table, plans.contested, goals.count = pool, table, contested, 0
    _plan_melds(&plans, pool | live, goal_size)
    for size in range(3, (goal_size - 3) // 2 + 1):
        some, rest = plans.within[size][<int>FARTHEST], goal_size - 3 - size
        while some:
            i, some = lowest_index(some), without_lowest(some)
            plans.bars[size - 3][i] = _barred(plans.melds[size][i], i, rest, rest == size)
    cdef Start* end = _begin(starts, &plans, 0, goal_size, 0)
    for size in range(3, goal_size // 2 + 1):
        some, rest = plans.within[size][<int>FARTHEST], goal_size - size
        while some:
            i, some = lowest_index(some), without_lowest(some)
            first = plans.melds[size][i]
            if count_bits(table & ~first) > rest:
                continue
            if end > starts + NUMBERS:
                _finish(goals, table, starts, end)
                end = starts
            end = _begin(end, &plans, first, rest, _barred(first, i, rest, rest == size))
            for next_size in range(size, rest // 2 + 1):
                end = _begin_threes(end, &plans, i, next_size, rest - next_size)
    _finish(goals, table, starts, end)
    for i in range(goals.count):  # from here on, the top bits are the weight
        both = goals.items[i]
        weight = max((11 if both >> 48 & 1 else 16) >> (both >> 49), 1)
        goals.items[i] = both & (bit(48) - 1) | <uint64_t>weight << 48
    memset(goals.items + goals.count, 0, 3 * sizeof(uint64_t))


cdef inline void _survey_plainly(const Goals* goals, Cards laid, Cards given, uint64_t* prospects) noexcept nogil:
    cdef uint64_t goal
    cdef int missing, i
    memset(prospects, 0, (FARTHEST + 1) * sizeof(uint64_t))
    for i in range(goals.count):
        goal = goals.items[i] & (0 - <uint64_t>(goals.items[i] & (laid | given) == laid))
        missing = _missing(goals.items[i])
        prospects[missing] = (prospects[missing] | goal & DECK) + (goal >> 48 << 48)


cdef inline void survey(
    const Goals* goals, const Vectors* vectors, Cards laid, Cards given, uint64_t* prospects
) noexcept nogil:
    """Sums up the goals that hold all of `laid`, and do without `given`.

    For each number of missing cards from 1, `prospects` gets a word with all their cards, and their weight on top.
    """
    if vectors:
        vectors.survey(goals.items, goals.count, laid, given, prospects)
    else:
        _survey_plainly(goals, laid, given, prospects)
