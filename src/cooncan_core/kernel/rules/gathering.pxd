"""Whether the missing cards of a winning set can be taken in some order.

Each card taken must be melded there and then, and whatever is laid stays laid. A meld with too few of its cards held
can still be started with cards borrowed from the others.
"""

from libc.string cimport memset

from common.bits cimport lowest, without_lowest

from .deck cimport Cards, above, beneath, completers, in_melds, in_runs, in_sets
from .tables cimport list_sets

cdef struct Gathering:
    Cards goal
    Cards[32] held, table  # dead ends, by hash, since many orders lead to each


cdef inline Cards growth(Cards cards, Cards pool) noexcept nogil:
    """All that `cards` could come to hold by taking from `pool`, if melds could share cards."""
    cdef Cards more = completers(cards) & pool
    while more:
        cards |= more
        more = completers(cards) & pool
    return cards


cdef inline bint needs_no_help(Cards meld, Cards holding, Cards table) noexcept nogil:
    """Whether the meld can grow from its own held cards, and those of them on the table can lie without any others."""
    cdef Cards held = meld & holding
    return (held == meld or completers(held) & meld) and not table & meld & ~in_melds(held)


cdef inline bint can_gather(Cards goal, Cards holding, Cards table) noexcept nogil:
    cdef Gathering gathering
    if growth(holding & goal, goal) != goal:
        return False
    gathering.goal = goal
    memset(gathering.held, 0, sizeof(gathering.held))
    return _take_next(&gathering, holding & goal, table)


cdef inline bint _take_next(Gathering* gathering, Cards held, Cards table) noexcept nogil:
    cdef Cards takes = completers(held) & gathering.goal, card, must, loose
    cdef int slot = (held ^ (table << 24)) * 0x9E3779B97F4A7C15ULL >> 59
    if not without_lowest(gathering.goal ^ held):
        return True
    if gathering.held[slot] == held and gathering.table[slot] == table:
        return False
    gathering.held[slot], gathering.table[slot] = held, table
    while takes:
        card, takes = lowest(takes), without_lowest(takes)
        must = table | card
        loose = must ^ in_runs(must)
        if in_sets(loose) == loose:  # no card need leave the hand, and it never helps to lay more
            if _take_next(gathering, held | card, must):
                return True
        elif _lay(gathering, held | card, held | card, must):
            return True
    return False


cdef inline bint _lay(Gathering* gathering, Cards held, Cards pool, Cards must) noexcept nogil:
    """Try each meld from `pool` that holds the lowest card of `must`. The rest of `held` is laid already."""
    cdef Cards card = lowest(must), start = card & in_runs(pool), run, top
    cdef Cards[4] sets
    cdef int i
    while start:
        run, top = (card << 1) - start, card
        while top:
            run |= top
            if run & (start << 2) and _lay_rest(gathering, held, pool ^ run, must & ~run):
                return True
            top = above(top) & pool
        start = beneath(start) & pool
    for i in range(list_sets(pool, card, sets)):
        if _lay_rest(gathering, held, pool ^ sets[i], must & ~sets[i]):
            return True
    return False


cdef inline bint _lay_rest(Gathering* gathering, Cards held, Cards pool, Cards must) noexcept nogil:
    if not must:
        return _take_next(gathering, held, held ^ pool)
    return not must & ~in_melds(pool) and _lay(gathering, held, pool, must)
