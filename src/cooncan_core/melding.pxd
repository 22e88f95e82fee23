"""Whether cards can be melded, without asking how."""

from common.bits cimport count_bits, lowest, without_lowest

from .deck cimport CLUBS, Cards, above, completers, in_melds, in_runs, in_sets, of_lowest_rank
from .tables cimport list_sets


cdef inline bint is_one_meld(Cards cards) noexcept nogil:
    if count_bits(cards) < 3:
        return False
    return not cards & ~of_lowest_rank(cards) or cards & ~above(cards) == lowest(cards)


cdef inline bint is_melded(Cards cards) noexcept nogil:
    """A card in no run must be in a set: take that set away, in each way that it can be made, and ask again."""
    cdef Cards loose = cards & ~in_runs(cards), peers, spares
    if not loose:
        return True
    if loose & ~in_sets(cards):
        return False
    peers = cards & of_lowest_rank(loose)
    if is_melded(cards ^ peers):
        return True
    spares = peers & ~loose if peers == of_lowest_rank(loose) else 0
    while spares:
        if is_melded(cards ^ peers ^ lowest(spares)):
            return True
        spares = without_lowest(spares)
    return False


cdef inline Cards find_melded(Cards pool, Cards must, int size) noexcept nogil:
    """Some `size` cards of `pool` that can be melded and that hold all of `must`; or none."""
    cdef Cards card, run, longer, rest
    cdef Cards[8] melds
    cdef int[8] sizes
    cdef int count, i
    pool = in_melds(pool)
    while not must & ~pool and count_bits(pool) >= size:
        card = lowest(pool)
        count = list_sets(pool, card, melds)
        sizes[0], sizes[1], sizes[2], sizes[3] = 3, 4, 3, 3
        run = card | (above(card) & pool)
        for i in range(3, 6):  # a longer run is two of these
            longer = run | (above(run) & pool)
            if longer == run:
                break
            melds[count], sizes[count], run = longer, i, longer
            count += 1
        for i in range(count):
            if sizes[i] == size and not must & ~melds[i]:
                return melds[i]
            rest = find_melded(pool ^ melds[i], must & ~melds[i], size - sizes[i]) if size - sizes[i] >= 3 else 0
            if rest:
                return rest | melds[i]
        pool ^= card
    return 0


cdef inline Cards find_outs(Cards holding, Cards gone) noexcept nogil:
    cdef Cards outs = 0, candidates = completers(holding) & ~gone
    while candidates:
        if is_melded(holding | lowest(candidates)):
            outs |= lowest(candidates)
        candidates = without_lowest(candidates)
    return outs


cdef inline bint is_whole_suit(Cards cards) noexcept nogil:
    return cards == CLUBS or cards == CLUBS << 10 or cards == CLUBS << 20 or cards == CLUBS << 30
