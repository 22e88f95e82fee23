"""Whether cards can be melded, without asking how."""

from common.bits cimport count_bits, lowest, without_lowest

from .deck cimport CLUBS, Cards, above, completers, in_runs, in_sets, of_lowest_rank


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


cdef inline Cards find_outs(Cards holding, Cards gone) noexcept nogil:
    cdef Cards outs = 0, candidates = completers(holding) & ~gone
    while candidates:
        if is_melded(holding | lowest(candidates)):
            outs |= lowest(candidates)
        candidates = without_lowest(candidates)
    return outs


cdef inline bint is_whole_suit(Cards cards) noexcept nogil:
    return cards == CLUBS or cards == CLUBS << 10 or cards == CLUBS << 20 or cards == CLUBS << 30
