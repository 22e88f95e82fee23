"""The arrangement that leaves the fewest points unmatched."""

from common.bits cimport count_bits, lowest, without_lowest

from .deck cimport Cards, above, count_points, in_runs, in_sets, of_lowest_rank, ranks_of
from .tables cimport Table, first_meld, without_meld

cdef enum:
    MAX_LOOSE_CARDS = 20

cdef struct Best:
    Table table
    int cost  # 8 * unmatched points + melds, so that of equal points the fewest melds win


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
    cdef Best best = Best(Table(0, 0), 1 << 30)
    _choose_sets(&best, cards, in_sets(cards), 0)
    return best.table
