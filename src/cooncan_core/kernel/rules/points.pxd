"""The arrangement that leaves the fewest points unmatched."""

from libc.stdint cimport uint8_t

from common.bits cimport count_bits, lowest, without_lowest

from .deck cimport CLUBS, Cards, above, in_runs, in_sets, of_lowest_rank, of_ranks, ranks_of
from .tables cimport Table, first_meld, without_meld

cdef enum:
    MAX_LOOSE_CARDS = 20

cdef extern from * nogil:
    """
    /* The points of any cards of one suit. Each macro adds two ranks: neither, the lower, the higher, both. */
    #define TO_TWO(p) p, p + 1, p + 2, p + 3
    #define TO_FOUR(p) TO_TWO(p), TO_TWO(p + 3), TO_TWO(p + 4), TO_TWO(p + 7)
    #define TO_SIX(p) TO_FOUR(p), TO_FOUR(p + 5), TO_FOUR(p + 6), TO_FOUR(p + 11)
    #define TO_JACK(p) TO_SIX(p), TO_SIX(p + 7), TO_SIX(p + 10), TO_SIX(p + 17)
    static const unsigned char SUIT_POINTS[1024] = {TO_JACK(0), TO_JACK(10), TO_JACK(10), TO_JACK(20)};
    """
    const uint8_t SUIT_POINTS[1024]

cdef struct Best:
    Table table
    int cost  # 8 * unmatched points + melds, so that of equal points the fewest melds win


cdef inline int count_points(Cards cards) noexcept nogil:
    """Ace 1, two to seven their number, jack to king 10."""
    return (
        SUIT_POINTS[cards & CLUBS] + SUIT_POINTS[cards >> 10 & CLUBS]
        + SUIT_POINTS[cards >> 20 & CLUBS] + SUIT_POINTS[cards >> 30 & CLUBS]
    )


cdef inline int _least_left(Cards cards, Cards for_runs, Cards for_sets, int best) noexcept nogil:
    """The fewest points left of `cards`, if under `best`, when only some may go in runs and only some in sets.

    A card is disputed if it could lie in either. Giving all those to the sets, or all to the runs, is best if it loses
    nothing or only one is disputed. Otherwise the lowest is barred from each in turn.
    """
    cdef Cards runs = in_runs(for_runs), sets = in_sets(for_sets), disputed = runs & sets, either = runs | sets
    cdef int least = count_points(cards ^ either)
    if not disputed or least >= best:
        return min(least, best)
    cdef Cards sets_first = sets | in_runs(runs ^ disputed), runs_first = runs | in_sets(sets ^ disputed)
    best = min(best, count_points(cards ^ sets_first), count_points(cards ^ runs_first))
    if best == least or not without_lowest(disputed):
        return best
    best = _least_left(cards, runs ^ lowest(disputed), sets, best)
    return _least_left(cards, runs, sets ^ lowest(disputed), best)


cdef inline int least_points(Cards cards) noexcept nogil:
    """The points that `best_table` leaves, without finding the table."""
    return _least_left(cards, cards, cards, 1 << 30)


cdef inline bint _comes_before(Table one, Table other) noexcept nogil:
    """The order of `list_tables`, for two tables with as many melds."""
    cdef Cards ours = first_meld(one), theirs = first_meld(other), parting = lowest(ours ^ theirs)
    if not parting:
        return ours != 0 and _comes_before(without_meld(one, ours), without_meld(other, ours))
    return theirs > parting if ours & parting else ours < parting


cdef inline void _choose_sets(Best* best, Cards rest, Cards undecided, Cards sets) noexcept nogil:
    """Once the sets are chosen, the best that the rest can do is to lie in the longest runs."""
    cdef Cards peers, spares, runs
    cdef Table table
    cdef int cost
    if not undecided:
        runs = in_runs(rest)
        table = Table(sets | runs, runs & above(runs))
        cost = 8 * count_points(rest ^ runs) + count_bits((runs ^ table.links) | ranks_of(sets) << 40)
        if cost < best.cost or (cost == best.cost and _comes_before(table, best.table)):
            best[0] = Best(table, cost)
        return
    peers = undecided & of_lowest_rank(undecided)
    spares = peers & in_runs(rest)
    undecided ^= peers
    _choose_sets(best, rest ^ peers, undecided, sets | peers)
    if spares:
        _choose_sets(best, rest, undecided, sets)
    while spares and peers == of_lowest_rank(peers):
        _choose_sets(best, rest ^ peers ^ lowest(spares), undecided, sets | peers ^ lowest(spares))
        spares = without_lowest(spares)


cdef inline Table best_table(Cards cards) noexcept nogil:
    """A set with no card in any run is laid as it is."""
    cdef Cards runs = in_runs(cards), sets = in_sets(cards), undecided = sets & of_ranks(ranks_of(runs & sets))
    if not undecided:
        return Table(runs | sets, runs & above(runs))
    cdef Best best = Best(Table(0, 0), 1 << 30)
    _choose_sets(&best, cards ^ sets ^ undecided, undecided, sets ^ undecided)
    return best.table
