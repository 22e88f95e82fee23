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

cdef struct Quest:
    Cards holding, table
    Cards pool  # the cards that may yet be held
    Melds[6][6] lacking  # by size, and by how many cards they lack
    int[6] least  # by size, the fewest cards that a meld lacks

# The sizes of the melds. If there are only two, the first is 0.
cdef struct Shape:
    int first, second, third


cdef inline void _sort_melds(Quest* quest) noexcept nogil:
    cdef Melds[6] lacking
    cdef Cards missing = DECK & ~quest.holding
    lacking[0] = Melds(DECK, DECK)
    add_card(lacking, 1, missing)
    add_card(lacking, 2, missing)
    add_card(lacking, 3, missing)
    _keep_possible(quest, 3, lacking)
    add_card(lacking, 4, missing)
    _keep_possible(quest, 4, lacking)
    add_card(lacking, 5, missing)
    _keep_possible(quest, 5, lacking)
    quest.lacking[0][0], quest.least[0] = Melds(1, 0), 0  # one run of no cards


cdef inline void _keep_possible(Quest* quest, int size, const Melds* lacking) noexcept nogil:
    cdef Melds possible = made_from(every_meld(size), size, quest.pool)
    cdef int k, counts = 1 << 10
    for k in range(size + 1):
        quest.lacking[size][k] = in_both(lacking[k], possible)
        counts |= any_meld(quest.lacking[size][k]) << k
    quest.least[size] = lowest_index(counts)


cdef inline bint _goes_out(const Quest* quest, Cards first, Cards second, Cards third) noexcept nogil:
    cdef Cards goal = first | second | third, holding = quest.holding, table = quest.table
    if table & ~goal:
        return False
    return (
        needs_no_help(third, holding, table)
        and needs_no_help(second, holding, table)
        and needs_no_help(first, holding, table)
    ) or can_gather(goal, holding, table)


cdef inline bint _fill_last_two(
    const Quest* quest, Shape shape, Cards first, int lack, Melds seconds, int left
) noexcept nogil:
    """Whether one of `seconds`, which each lack `lack` cards, goes out with `first` and a third that lacks `left`."""
    cdef Cards second
    cdef Melds thirds
    seconds = made_from(seconds, shape.second, DECK ^ first)
    while any_meld(seconds):
        second = pop_meld(&seconds, shape.second)
        thirds = seconds if shape.second == shape.third and lack == left else quest.lacking[shape.third][left]
        thirds = made_from(thirds, shape.third, DECK ^ first ^ second)
        while any_meld(thirds):
            if _goes_out(quest, first, second, pop_meld(&thirds, shape.third)):
                return True
    return False


cdef inline bint _fill(const Quest* quest, Shape shape, int total) noexcept nogil:
    """Whether melds of this shape go out by taking exactly `total` cards.

    Two melds of one size are tried in one order only: the one that lacks fewer cards first, or else the earlier.
    """
    cdef bint first_twins = shape.first == shape.second, last_twins = shape.second == shape.third
    cdef int lack, next_lack, left, low, high
    cdef Melds firsts, seconds
    cdef Cards first
    for lack in range(quest.least[shape.first], shape.first + 1):
        left = total - lack
        low = lack if first_twins else quest.least[shape.second]
        high = left >> 1 if last_twins else left - quest.least[shape.third]
        if high < low:
            break
        firsts = quest.lacking[shape.first][lack]
        while any_meld(firsts):
            first = pop_meld(&firsts, shape.first)
            for next_lack in range(max(low, left - shape.third), min(high, shape.second) + 1):
                seconds = firsts if first_twins and next_lack == lack else quest.lacking[shape.second][next_lack]
                if _fill_last_two(quest, shape, first, next_lack, seconds, left - next_lack):
                    return True
    return False


cdef inline int _least_lack(const Quest* quest, Shape shape) noexcept nogil:
    return quest.least[shape.first] + quest.least[shape.second] + quest.least[shape.third]


cdef inline int _search(const Quest* quest, Shape plain, Shape with_five) noexcept nogil:
    cdef int total, size = plain.first + plain.second + plain.third
    # The first card taken needs two that are held.
    for total in range(max(1, min(_least_lack(quest, plain), _least_lack(quest, with_five))), size - 1):
        if _fill(quest, plain, total) or _fill(quest, with_five, total):
            return total
    return HOPELESS


cdef inline int find_distance(Cards holding, Cards table, Cards gone) noexcept nogil:
    """For a holding of seven to ten cards. `gone` may include the holding."""
    cdef Quest quest
    cdef int size = count_bits(holding) + 1
    quest.holding, quest.table = holding, table
    # With no card gone, a holding that can grow at all can reach nearly the whole deck.
    quest.pool = growth(holding, DECK & ~gone) if gone & ~holding or not completers(holding) else DECK
    _sort_melds(&quest)
    if size == 11:
        return _search(&quest, Shape(4, 4, 3), Shape(5, 3, 3))
    return _search(&quest, Shape(size - 6, 3, 3) if size > 8 else Shape(0, 4, 4), Shape(0, 5, size - 5))
