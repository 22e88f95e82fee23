"""How many upcards a holding must take to go out.

A way to go out is a winning set that holds the table, and a legal order for its missing cards. With long runs cut up,
a winning set has one of two shapes: eleven cards are 4 + 4 + 3 or 5 + 3 + 3. So the melds of each size are sorted by
how many cards they lack, and the shapes are filled in every way that lacks one card, then two, and so on.
"""

from common.bits cimport count_bits, lowest_index

from .deck cimport DECK, Cards, completers
from .gathering cimport can_gather, growth, needs_no_help
from .short_melds cimport Melds, add_card, any_meld, every_meld, in_both, made_from, pop_meld

cdef enum:
    HOPELESS = 127

cdef struct Search:
    Cards holding, table
    Cards pool  # the cards that may yet be held
    Melds[6][6] lacking  # by size, and by how many cards they lack
    int[6] least  # by size, the fewest cards that a meld lacks


cdef inline void _sort_melds(Search* search) noexcept nogil:
    cdef Melds[6] lacking
    cdef Cards missing = DECK & ~search.holding
    lacking[0] = Melds(DECK, DECK)
    add_card(lacking, 1, missing)
    add_card(lacking, 2, missing)
    add_card(lacking, 3, missing)
    _keep_possible(search, 3, lacking)
    add_card(lacking, 4, missing)
    _keep_possible(search, 4, lacking)
    add_card(lacking, 5, missing)
    _keep_possible(search, 5, lacking)
    search.lacking[0][0], search.least[0] = Melds(1, 0), 0  # one run of no cards


cdef inline void _keep_possible(Search* search, int size, const Melds* lacking) noexcept nogil:
    cdef Melds possible = made_from(every_meld(size), size, search.pool)
    cdef int k, counts = 1 << 10
    for k in range(size + 1):
        search.lacking[size][k] = in_both(lacking[k], possible)
        counts |= any_meld(search.lacking[size][k]) << k
    search.least[size] = lowest_index(counts)


cdef inline bint _any_goes_out(const Search* search, Cards first, Cards second, Melds thirds, int size) noexcept nogil:
    cdef Cards holding = search.holding, table = search.table, must = table & ~(first | second), third
    while any_meld(thirds):
        third = pop_meld(&thirds, size)
        if must & ~third:
            continue
        if (
            needs_no_help(third, holding, table)
            and needs_no_help(second, holding, table)
            and needs_no_help(first, holding, table)
        ) or can_gather(first | second | third, holding, table):
            return True
    return False


cdef inline bint _fill(const Search* search, int total, int first_size, int second_size, int third_size) noexcept nogil:
    """Whether melds of these sizes go out by taking exactly `total` cards. The first size is 0 if two melds do.

    Two melds of one size are tried in one order only: the one that lacks fewer cards first, or else the earlier.
    """
    cdef bint first_twins = first_size == second_size, last_twins = second_size == third_size
    cdef int first_lack, second_lack, left, low, high
    cdef Melds firsts, seconds, thirds
    cdef Cards first, second
    for first_lack in range(search.least[first_size], first_size + 1):
        left = total - first_lack
        low = first_lack if first_twins else search.least[second_size]
        high = left >> 1 if last_twins else left - search.least[third_size]
        if high < low:
            break
        firsts = search.lacking[first_size][first_lack]
        while any_meld(firsts):
            first = pop_meld(&firsts, first_size)
            for second_lack in range(max(low, left - third_size), min(high, second_size) + 1):
                seconds = search.lacking[second_size][second_lack]
                if first_twins and second_lack == first_lack:
                    seconds = firsts
                seconds = made_from(seconds, second_size, DECK ^ first)
                while any_meld(seconds):
                    second = pop_meld(&seconds, second_size)
                    thirds = search.lacking[third_size][left - second_lack]
                    if last_twins and left == 2 * second_lack:
                        thirds = seconds
                    thirds = made_from(thirds, third_size, DECK ^ first ^ second)
                    if any_meld(thirds) and _any_goes_out(search, first, second, thirds, third_size):
                        return True
    return False


cdef inline int _distance_of_ten(const Search* search, int most) noexcept nogil:
    """Apart from the rest, so that the compiler can work the sizes into the loops."""
    cdef int total, least = search.least[3] + min(2 * search.least[4], search.least[5] + search.least[3])
    for total in range(max(1, least), most + 1):
        if _fill(search, total, 4, 4, 3) or _fill(search, total, 5, 3, 3):
            return total
    return HOPELESS


cdef inline int _distance_of_fewer(const Search* search, int most, int size) noexcept nogil:
    """Eight cards are 5 + 3 or 4 + 4, nine are 5 + 4 or 3 + 3 + 3, and ten are 5 + 5 or 4 + 3 + 3."""
    cdef int total, second = 4 if size == 8 else 3
    for total in range(1, most + 1):
        if _fill(search, total, 0, 5, size - 5) or _fill(search, total, size - 2 * second, second, second):
            return total
    return HOPELESS


cdef inline int find_distance(Cards holding, Cards table, Cards gone) noexcept nogil:
    """Counts the takes that a holding of seven to ten cards needs to go out. `gone` may include the holding."""
    cdef Search search
    cdef int size = count_bits(holding) + 1
    cdef int most = size - max(count_bits(table), 2)  # the table stays, and the first card taken needs two others
    search.holding, search.table = holding, table
    # With no card gone, a holding that can grow at all can reach nearly the whole deck.
    search.pool = growth(holding, DECK & ~gone) if gone & ~holding or not completers(holding) else DECK
    if count_bits(search.pool) < size:
        return HOPELESS
    _sort_melds(&search)
    return _distance_of_ten(&search, most) if size == 11 else _distance_of_fewer(&search, most, size)
