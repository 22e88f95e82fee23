"""The tables that a holding can pass through on its way out, and the goals that each leaves open.

A goal is a winning set that can still be gathered in a legal order. What is taken stays on the table, so a table fixes
its goals, however it was reached: it is a stage. Laying more than a take needs never helps, so only least tables count.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from common.bits cimport count_bits, lowest, without_lowest
from common.watch cimport Watch, must_stop
from common.wide cimport Wide

from ..rules.deck cimport DECK, Cards, completers
from ..rules.tables cimport Table, TableList, list_covers
from .store cimport Store, find_slot, remember, reserve

#     bit   63 ............... 44   43 .. 40        39 ..... 0
#           its legal orders,       how many cards  its cards
#           or more                 it lacks
ctypedef uint64_t Goal

cdef enum:
    MOST_LACK = 9  # a first take needs two cards that are held
    STAGE_BITS = 18  # of a stage's number, in a key

cdef struct Take:
    Cards card
    Stage* stage  # that it leads to
    Take* later  # the next of the same stage, whose card is the same or higher

cdef struct Stage:
    Cards table, takeable
    uint64_t number
    Goal* goals  # those that lack the fewest cards first
    int count
    Take* takes

cdef struct Graph:
    Store store
    Watch watch
    Cards hand, unseen  # at the start
    int hand_size, stages
    TableList covers  # room to list the tables of one take
    size_t widest  # the most goals that the takes of one card lead to, with the stage's own
    int most_takes  # of one card


cdef inline int lack_of(Goal goal) noexcept nogil:
    return goal >> 40 & 15


cdef inline uint64_t orders_of(Goal goal) noexcept nogil:
    return goal >> 44


cdef inline bint has_failed(const Graph* graph) noexcept nogil:
    return graph.store.exhausted or graph.watch.stopped


cdef inline uint64_t _factorial(int count) noexcept nogil:
    return count * _factorial(count - 1) if count > 1 else 1


cdef inline int place_of(const Cards* sets, int count, Cards cards) noexcept nogil:
    """Among sorted sets, the last that is not above these cards; or else the first."""
    cdef int place = 0, half
    while count > 1:
        half = count // 2
        place, count = place + half * (sets[place + half] <= cards), count - half
    return place


cdef inline Take* _least_tables(Graph* graph, Cards pool, Cards table, Cards card) noexcept nogil:
    """The ways to take a card and keep one to discard, as a chain. Until a take has its stage, `card` has its table."""
    cdef TableList* covers = &graph.covers
    cdef Take* chain = NULL
    cdef Take* take
    cdef Cards laid
    cdef int one, other
    covers.count = 0
    list_covers(covers, pool | card, table | card, Table(0, 0))
    if covers.count > covers.room:
        covers[0] = TableList(<Table*>reserve(&graph.store, 2 * covers.count * sizeof(Table)), 2 * covers.count, 0)
        return _least_tables(graph, pool, table, card) if covers.items else NULL
    for one in range(covers.count):
        laid = covers.items[one].cards
        for other in range(covers.count):
            if not covers.items[other].cards & ~laid and (other < one or covers.items[other].cards != laid):
                break
        else:
            take = <Take*>reserve(&graph.store, sizeof(Take)) if count_bits(laid) <= graph.hand_size else NULL
            if take:
                take[0], chain = Take(laid, NULL, chain), take
    return chain


cdef inline void _add_orders(const Take* takes, const Cards* sets, int count, uint64_t* orders) noexcept nogil:
    """Counts, for each set, the orders that start with the card of these takes. Two tables may share some of them."""
    cdef uint64_t* part = orders + count
    cdef const Take* take = takes
    cdef Goal goal
    cdef int place
    while take:
        for goal in take.stage.goals[:take.stage.count]:
            place = place_of(sets, count, goal & DECK)
            orders[place] -= part[place]
            part[place] = min(part[place] + orders_of(goal), _factorial(lack_of(goal)))
            orders[place] += part[place]
        take = take.later
    if takes:
        memset(part, 0, count * sizeof(uint64_t))


cdef inline void _keep_goals(Graph* graph, Stage* stage, const Cards* sets, int count, uint64_t* orders) noexcept nogil:
    """Sorts the sets that have an order by what they lack."""
    cdef int starts[MOST_LACK + 3]
    cdef int index, lack
    memset(starts, 0, sizeof(starts))
    for index in range(count):
        if orders[index]:
            lack = count_bits(sets[index] & graph.unseen & ~stage.table)
            orders[index] = sets[index] | <Goal>lack << 40 | orders[index] << 44
            starts[lack + 1] += 1
    for lack in range(MOST_LACK + 2):
        starts[lack + 1] += starts[lack]
    stage.goals = <Goal*>reserve(&graph.store, (starts[MOST_LACK + 2] + 1) * sizeof(Goal))
    stage.count = starts[MOST_LACK + 2] if stage.goals else 0
    for index in range(count if stage.goals else 0):
        if orders[index]:
            stage.goals[starts[lack_of(orders[index])]] = orders[index]
            starts[lack_of(orders[index])] += 1


cdef inline Stage* build_stage(Graph* graph, Cards table, const Cards* given, int total, Cards* sets) noexcept nogil:
    """The stage of a table, with all that follow it; or NULL on a failure.

    The `given` winning sets are sorted, and include all that matter. `sets` has room for three times as many, for this
    stage and for each that can follow in turn.
    """
    cdef uint64_t key = table | <uint64_t>1 << 63  # no count's key has 0 for its draws
    cdef uint64_t* slot = find_slot(&graph.store, key)
    if slot[0]:
        return <Stage*><size_t>slot[1]
    cdef Stage* stage = <Stage*>reserve(&graph.store, sizeof(Stage))
    graph.store.exhausted |= graph.stages >> STAGE_BITS
    if must_stop(&graph.watch) or has_failed(graph):
        return NULL
    stage[0], graph.stages = Stage(table, 0, graph.stages, NULL, 0, NULL), graph.stages + 1
    remember(&graph.store, key, Wide(<size_t>stage, 0))

    cdef int index, ways, count = 0
    for index in range(total):
        sets[count] = given[index]
        count += given[index] & table == table
    cdef uint64_t* orders = sets + count
    cdef Cards unseen = graph.unseen & ~table, wanted = 0
    for index in range(count):
        orders[index], orders[count + index] = not without_lowest(sets[index] & unseen), 0
        wanted |= 0 if orders[index] else sets[index]

    cdef Cards card, pool = (graph.hand | table) & wanted, cards = wanted & unseen & completers(pool)
    cdef Take** end = &stage.takes
    cdef Take** first
    cdef Take* take
    cdef size_t goals
    while cards:
        card, cards, first, goals, ways = lowest(cards), without_lowest(cards), end, count, 0
        end[0] = _least_tables(graph, pool, table, card)
        while end[0]:
            take = end[0]
            take.stage, take.card = build_stage(graph, take.card, sets, count, sets + 3 * count), card
            if take.stage == NULL:
                return NULL
            if take.stage.count:
                end, goals, ways = &take.later, goals + take.stage.count, ways + 1
                stage.takeable |= card
            else:
                end[0] = take.later
        _add_orders(first[0], sets, count, orders)
        graph.widest, graph.most_takes = max(graph.widest, goals), max(graph.most_takes, ways)
    _keep_goals(graph, stage, sets, count, orders)
    graph.widest = max(graph.widest, <size_t>stage.count)
    return NULL if has_failed(graph) else stage
