"""Many melds of one size at once, a bit for each.

A run has the bit of its lowest card. A set has the bit of its first card, where the suits go round in a ring: a set of
three is a card and its peers in the next two suits, and a set of four starts in clubs. No meld here is longer than
five, since a longer run is two shorter ones.
"""

from common.bits cimport lowest

from .deck cimport ACES, CLUBS, DECK, Cards

cdef struct Melds:
    Cards runs
    Cards sets


cdef inline bint any_meld(Melds melds) noexcept nogil:
    return melds.runs | melds.sets != 0


cdef inline Melds in_both(Melds some, Melds others) noexcept nogil:
    return Melds(some.runs & others.runs, some.sets & others.sets)


cdef inline Melds every_meld(int size) noexcept nogil:
    return Melds(ACES * (0xFF >> (size - 3)), DECK if size == 3 else CLUBS if size == 4 else 0)


cdef inline Melds made_from(Melds melds, int size, Cards pool) noexcept nogil:
    """Keeps those of `melds` whose cards are all in `pool`."""
    cdef Cards ring = pool | (pool << 40)
    cdef Cards runs = pool & (pool >> 1) & (pool >> 2), sets = ring & (ring >> 10) & (ring >> 20)
    return in_both(melds, Melds(runs & (runs >> (size - 3)), sets & (sets >> 10 * (size - 3))))


cdef inline Cards pop_meld(Melds* melds, int size) noexcept nogil:
    """Remove one meld, and return its cards."""
    cdef Cards first = lowest(melds.runs), ring
    if first:
        melds.runs ^= first
        return (first << size) - first
    first = lowest(melds.sets)
    melds.sets ^= first
    ring = first * (0x100401 if size == 3 else 0x40100401)
    return (ring | (ring >> 40)) & DECK


cdef inline void add_card(Melds* lacking, int size, Cards missing) noexcept nogil:
    """`lacking[k]` has the melds that lack k of their first `size - 1` cards. Count their next card too."""
    cdef Cards runs = missing >> (size - 1), sets = (missing | (missing << 40)) >> 10 * (size - 1)
    cdef int k
    lacking[size] = Melds(0, 0)
    for k in range(size, 0, -1):
        lacking[k].runs = lacking[k].runs & ~runs | lacking[k - 1].runs & runs
        lacking[k].sets = lacking[k].sets & ~sets | lacking[k - 1].sets & sets
    lacking[0] = in_both(lacking[0], Melds(~runs, ~sets))
