"""Melds as they lie, and every way to lay them."""

from common.bits cimport lowest, without_lowest

from .deck cimport Cards, above, beneath, in_melds, in_runs, in_sets, of_lowest_rank, of_ranks, ranks_of

cdef enum:
    MAX_TABLES = 158  # no 11 cards can be laid in more ways, as the tests show by trying all that could

# Two masks say it all, since a rank has room for only one set: a card that no link touches is in its rank's set.
cdef struct Table:
    Cards cards
    Cards links  # the cards that are in the same run as the card beneath them

# Counts every table that it is given, and keeps as many as there is room for.
cdef struct TableList:
    Table* items
    int room
    int count


cdef inline bint is_run(Cards meld) noexcept nogil:
    return meld & (meld >> 1) != 0


cdef inline Table with_run(Table table, Cards run) noexcept nogil:
    return Table(table.cards | run, table.links | without_lowest(run))


cdef inline Table with_set(Table table, Cards peers) noexcept nogil:
    return Table(table.cards | peers, table.links)


cdef inline Table with_meld(Table table, Cards meld) noexcept nogil:
    return with_run(table, meld) if is_run(meld) else with_set(table, meld)


cdef inline Table without_meld(Table table, Cards meld) noexcept nogil:
    return Table(table.cards & ~meld, table.links & ~meld)


cdef inline bint same_table(Table one, Table other) noexcept nogil:
    return one.cards == other.cards and one.links == other.links


cdef inline Cards run_cards(Table table) noexcept nogil:
    return table.links | (table.links >> 1)


cdef inline Cards first_meld(Table table) noexcept nogil:
    """The meld that holds the lowest card."""
    cdef Cards card = lowest(table.cards)
    if table.links & (card << 1):
        return card | (table.links & ~(table.links + (card << 1)))  # the carry clears just this run's links
    return table.cards & ~run_cards(table) & of_lowest_rank(card)


cdef inline bint has_meld(Table table, Cards meld) noexcept nogil:
    """Whether the meld lies in the table just so: no longer, and not split."""
    if is_run(meld):
        return table.links & (meld | (meld << 1)) == without_lowest(meld)
    return table.cards & ~run_cards(table) & of_lowest_rank(meld) == meld


cdef inline Cards fitting(Table table) noexcept nogil:
    """The cards that would extend a meld as it lies."""
    cdef Cards runs = run_cards(table)
    return (above(runs) | beneath(runs) | of_ranks(ranks_of(table.cards & ~runs))) & ~table.cards


cdef inline bint is_settled(Table table, Cards hand) noexcept nogil:
    """A quick sign that there is no other table: no card in hand melds, none can change melds, and no run can split."""
    cdef Cards runs = in_runs(hand | table.cards), sets = in_sets(hand | table.cards)
    cdef Cards threes = runs & (runs >> 1) & (runs >> 2)
    return not ((runs | sets) & hand | runs & sets | threes & (threes >> 3))


cdef inline TableList empty_list(Table* items) noexcept nogil:
    return TableList(items, MAX_TABLES, 0)


cdef inline void add_table(TableList* found, Table table) noexcept nogil:
    if found.count < found.room:
        found.items[found.count] = table
    found.count += 1


cdef inline int list_sets(Cards pool, Cards card, Cards* sets) noexcept nogil:
    """The sets in `pool` that hold `card`, in the order of their cards. There are four at most."""
    cdef Cards others = pool & of_lowest_rank(card) & ~card
    cdef Cards first = lowest(others), second = lowest(others ^ first), third = others ^ first ^ second
    if not second:
        return 0
    sets[0] = card | first | second
    if not third:
        return 1
    sets[1], sets[2], sets[3] = card | others, card | first | third, card | second | third
    return 4


cdef inline void list_tables(TableList* found, Cards pool, Cards must, Table laid) noexcept nogil:
    """Every way to add melds from `pool` to `laid` so that all of `must` is used, in the order of their cards."""
    cdef Cards card, run, longer
    cdef Cards[4] sets
    cdef int i
    if not must:
        add_table(found, laid)
    pool = in_melds(pool)
    while pool and not must & ~pool:
        card = lowest(pool)
        run = card | (above(card) & pool)
        longer = run | (above(run) & pool)
        while longer != run:
            run = longer
            list_tables(found, pool ^ run, must & ~run, with_run(laid, run))
            longer = run | (above(run) & pool)
        for i in range(list_sets(pool, card, sets)):
            list_tables(found, pool ^ sets[i], must & ~sets[i], with_set(laid, sets[i]))
        pool = in_melds(pool ^ card)


cdef inline void list_covers(TableList* found, Cards pool, Cards must, Table laid) noexcept nogil:
    """Like `list_tables`, but in no order, and with no meld that `must` does not need."""
    cdef Cards card = lowest(must), start = card, run, top
    cdef Cards[4] sets
    cdef int i
    if not must:
        add_table(found, laid)
        return
    if must & ~in_melds(pool):
        return
    while start:
        run, top = (card << 1) - start, card
        while top:
            run |= top
            if run & (start << 2):
                list_covers(found, pool ^ run, must & ~run, with_run(laid, run))
            top = above(top) & pool
        start = beneath(start) & pool
    for i in range(list_sets(pool, card, sets)):
        list_covers(found, pool ^ sets[i], must & ~sets[i], with_set(laid, sets[i]))
