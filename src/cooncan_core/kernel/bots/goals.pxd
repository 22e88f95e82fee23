"""The winning sets that a holding may yet reach, and what is left of them after each move.

A card is taken only by melding it, so each meld of a goal must grow from two cards that are already held. Melds that
start from a borrowed card are left out, which loses no out. A meld and a goal are each one word, so that melds add up:

    bit   55 .. 48   47 .. 40   39 .. 0
          cost       missing    cards

Two points of cost halve the weight. They are charged for cards that must come in order, or that another seat wants.
"""

from libc.stdint cimport uint64_t

from common.bits cimport bit, count_bits, lowest, without_lowest

from ..rules.deck cimport DECK, MAX_HAND_SIZE, RUN_STARTS, Cards, above, beneath, completers, of_lowest_rank

cdef enum:
    FARTHEST = 5  # cards missing from a goal; one of its melds may miss one fewer
    MELDS = 194
    MAX_GOALS = 600  # any more are dropped

cdef struct Goals:
    int count
    uint64_t[MAX_GOALS + 1] items

# By the number of cards missing: the weight of those goals, at most 16 each, and all their cards.
cdef struct Prospects:
    int[FARTHEST + 1] weights
    Cards[FARTHEST + 1] cards

cdef struct Plans:
    Cards pool, table, contested
    int count
    int[MAX_HAND_SIZE + 3] first  # of each size
    uint64_t[MELDS] melds
    Cards[MELDS] spans  # a run and the card above it: two runs that touch are listed as one


cdef inline int _missing(uint64_t word) noexcept nogil:
    return word >> 40 & 255


cdef inline void _plan(Plans* plans, Cards meld, Cards span) noexcept nogil:
    cdef Cards wanted = meld & ~plans.pool
    cdef uint64_t missing = count_bits(wanted), cost = wanted & plans.contested != 0, waiting
    if missing >= FARTHEST:
        return
    if missing > 1 and span:
        waiting = count_bits(wanted & ~completers(meld ^ wanted))
        cost += 3 * waiting - (waiting != 0)
    plans.melds[plans.count], plans.spans[plans.count] = meld | missing << 40 | cost << 48, span
    plans.count += 1


cdef inline void _plan_sets(Plans* plans, Cards possible, int size) noexcept nogil:
    cdef Cards pool = plans.pool, peers, spares
    cdef Cards paired = pool & (pool >> 10 | pool >> 20 | pool >> 30)
    while paired:
        peers = possible & of_lowest_rank(paired)
        paired &= ~peers
        if count_bits(peers) == size:
            _plan(plans, peers, 0)
        spares = peers if size == 3 and peers == of_lowest_rank(peers) else 0
        while spares:
            if without_lowest(pool & (peers ^ lowest(spares))):
                _plan(plans, peers ^ lowest(spares), 0)
            spares = without_lowest(spares)


cdef inline void _plan_melds(Plans* plans, Cards possible, int goal_size) noexcept nogil:
    cdef Cards pool = plans.pool, starts = possible & (possible >> 1) & (possible >> 2) & RUN_STARTS, runs, run
    cdef Cards seeded = starts & ((pool & (pool >> 1 | pool >> 2)) | (pool >> 1 & pool >> 2))
    cdef int size
    plans.count = 0
    for size in range(3, goal_size + 1):
        plans.first[size] = plans.count
        runs = starts & seeded if size == goal_size or size + 3 <= goal_size else 0
        while runs:
            run, runs = (lowest(runs) << size) - lowest(runs), without_lowest(runs)
            _plan(plans, run, run | above(run))
        if size <= 4:
            _plan_sets(plans, possible, size)
        starts, seeded = starts & beneath(starts), seeded | seeded >> 1
    plans.first[goal_size + 1] = plans.count


cdef inline void _finish(Goals* goals, const Plans* plans, uint64_t begun, Cards span, int size, int i) noexcept nogil:
    """Adds each goal that is `begun` and one more meld, of this size and from number `i` on."""
    cdef Cards cards = begun & DECK, unused = plans.table & ~cards
    cdef int count = goals.count
    for i in range(max(i, plans.first[size]), plans.first[size + 1]):
        goals.items[count] = begun + plans.melds[i]
        count += (
            ((plans.melds[i] & cards) | (plans.spans[i] & span) | (unused & ~plans.melds[i]) == 0)
            & (_missing(goals.items[count]) <= FARTHEST) & (count < MAX_GOALS)
        )
    goals.count = count


cdef inline void list_goals(
    Goals* goals, Cards pool, Cards table, Cards live, Cards contested, int goal_size
) noexcept nogil:
    """Lists the goals that hold all of `table` and lack only `live` cards: three melds at most, smallest first."""
    cdef Plans plans
    cdef uint64_t first, both
    cdef Cards clash, spans
    cdef int size, next_size, weight, i, j
    plans.pool, plans.table, plans.contested, goals.count = pool, table, contested, 0
    _plan_melds(&plans, pool | live, goal_size)
    _finish(goals, &plans, 0, 0, goal_size, 0)
    for size in range(3, goal_size // 2 + 1):
        for i in range(plans.first[size], plans.first[size + 1]):
            first = plans.melds[i]
            _finish(goals, &plans, first, plans.spans[i], goal_size - size, i + 1)
            for next_size in range(size, (goal_size - size) // 2 + 1):
                for j in range(max(i + 1, plans.first[next_size]), plans.first[next_size + 1]):
                    both = first + plans.melds[j]
                    clash = (first & plans.melds[j] & DECK) | (plans.spans[i] & plans.spans[j])
                    if not clash | (_missing(both) > FARTHEST):
                        spans = plans.spans[i] | plans.spans[j]
                        _finish(goals, &plans, both, spans, goal_size - size - next_size, j + 1)
    for i in range(goals.count):  # from here on, the top bits are the weight
        both = goals.items[i]
        weight = max((11 if both >> 48 & 1 else 16) >> (both >> 49), 1)
        goals.items[i] = both & (bit(48) - 1) | <uint64_t>weight << 48


cdef inline void survey(const Goals* goals, Cards laid, Cards given, Prospects* prospects) noexcept nogil:
    """Sums up the goals that hold all of `laid`, and do without `given`."""
    cdef uint64_t goal
    cdef int i
    for i in range(FARTHEST + 1):
        prospects.weights[i], prospects.cards[i] = 0, 0
    for i in range(goals.count):
        goal = goals.items[i] & (0 - <uint64_t>(goals.items[i] & (laid | given) == laid))
        prospects.weights[_missing(goals.items[i])] += goal >> 48
        prospects.cards[_missing(goals.items[i])] |= goal & DECK
