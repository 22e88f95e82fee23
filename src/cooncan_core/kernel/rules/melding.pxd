"""Whether cards can be melded, without asking how."""

from common.bits cimport count_bits, lowest, without_lowest

from .deck cimport CLUBS, Cards, above, beneath, completers, in_melds, in_runs, in_sets, of_lowest_rank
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


cdef inline Cards _meld_more(Cards pool, Cards must, int size, Cards meld, int meld_size) noexcept nogil:
    must, size = must & ~meld, size - meld_size
    if size < 3:
        return 0 if size or must else meld
    cdef Cards rest = find_melded(pool ^ meld, must, size)
    return rest | meld if rest else 0


cdef inline Cards find_melded(Cards pool, Cards must, int size) noexcept nogil:
    """Some `size` cards of `pool` that can be melded and that hold all of `must`; or none."""
    cdef Cards card, starts, near, runs, found
    cdef Cards[4] sets
    cdef int i, length, _
    pool = in_melds(pool)
    if must & ~pool:
        return 0
    for _ in range(count_bits(pool) - size + 1):
        card = lowest(must if must else pool)
        starts, near = pool & beneath(pool), card | (card >> 1)  # where a run can start, and must start to hold `card`
        for length in range(3, min(size, 5) + 1):  # a longer run is two of these
            starts, near = starts & beneath(starts), near | (near >> 1)
            runs = starts & near
            while runs:
                found = _meld_more(pool, must, size, (lowest(runs) << length) - lowest(runs), length)
                if found:
                    return found
                runs = without_lowest(runs)
        for i in range(list_sets(pool, card, sets)):
            found = _meld_more(pool, must, size, sets[i], 4 if i == 1 else 3)
            if found:
                return found
        if must:
            break
        pool ^= card
    return 0


cdef inline Cards find_outs(Cards holding, Cards gone) noexcept nogil:
    """A card that lies in no meld of the holding must share a set with the out, or a run within two of it."""
    cdef Cards loose = holding & ~in_melds(holding), candidates = completers(holding) & ~gone, outs = 0, card, peers
    if loose:
        peers = of_lowest_rank(loose)
        card = lowest(loose)
        candidates &= (card << 3) - 1 - ((card - 1) >> 2) | peers
        if loose & ~(peers | card * 0b11111):
            return 0
    while candidates:
        if is_melded(holding | lowest(candidates)):
            outs |= lowest(candidates)
        candidates = without_lowest(candidates)
    return outs


cdef inline bint is_whole_suit(Cards cards) noexcept nogil:
    return cards == CLUBS or cards == CLUBS << 10 or cards == CLUBS << 20 or cards == CLUBS << 30
