"""Counts the sequences of upcards on which a holding goes out, played alone and at best.

A position is a stage, the draws left, and its cover: the union of the goals that are still alive. An unseen card
outside the cover is as good as any other, and a card in hand outside it is a free discard, so nothing else matters.
"""

from libc.stdint cimport uint64_t

from common.bits cimport count_bits, lowest, without_lowest
from common.watch cimport must_stop
from common.wide cimport Wide, roughly, wide_max, wide_sum, wide_times

from ..rules.deck cimport DECK, DECK_SIZE, MAX_HAND_SIZE, Cards
from ..rules.gathering cimport growth
from .stages cimport MOST_LACK, Goal, Graph, Stage, Take, build_stage, has_failed, lack_of, orders_of, place_of
from .store cimport close_store, count_in_slot, find_slot, open_store, remember, reserve

cdef extern from * nogil:
    const double SURE "281474976710656.0"  # 2**48 stands for a chance of 1, which leaves room to add up every goal's

cdef struct Odds:
    Graph graph
    int undrawn  # the unseen cards that no draw will reach
    Wide sequences[DECK_SIZE]  # by the draws left, how many there are in all
    double scales[DECK_SIZE]  # from a chance to that count, erring high
    uint64_t in_order[DECK_SIZE][MOST_LACK + 1]  # the chance that so many cards come in one given order

cdef struct Goals:
    Goal* items
    int count

cdef struct Option:  # where a choice about an upcard leads
    const Stage* stage
    Cards cover
    Goals goals  # among them all that the cover allows
    uint64_t bound  # on its chance: the sum of those of its goals


cdef inline Goals _alive(Goals goals, Cards cover, int draws, Goal* room) noexcept nogil:
    cdef Cards outside = DECK & ~cover
    cdef int index = 0, count = 0
    while index < goals.count and lack_of(goals.items[index]) <= draws:
        room[count] = goals.items[index]
        count, index = count + (not goals.items[index] & outside), index + 1
    return Goals(room, count)


cdef inline Cards _cover_without(Goals goals, Cards card) noexcept nogil:
    cdef Goal goal, cover = 0
    for goal in goals.items[:goals.count]:
        cover |= goal & (0 - <Goal>(not goal & card))
    return cover & DECK


cdef inline uint64_t _bound_without(const Odds* odds, Goals goals, Cards card, int draws) noexcept nogil:
    cdef Goal goal
    cdef uint64_t bound = 0
    for goal in goals.items[:goals.count]:
        bound += orders_of(goal) * odds.in_order[draws][lack_of(goal)] & (0 - <uint64_t>(not goal & card))
    return bound


cdef inline Option* _add_discards(
    const Odds* odds, const Stage* stage, Goals goals, int draws, Option* end
) noexcept nogil:
    """Adds the discards after a take, less any that leaves only part of another's cover."""
    cdef Cards cover = _cover_without(goals, 0), hand = cover & odds.graph.hand & ~stage.table
    cdef Cards[MAX_HAND_SIZE] cards, covers
    cdef int one, other, count = 0
    if count_bits(hand | stage.table) <= odds.graph.hand_size:
        cards[0], covers[0], count, hand = 0, cover, 1, 0
    while hand:
        cards[count], covers[count] = lowest(hand), _cover_without(goals, lowest(hand))
        count, hand = count + (covers[count] != 0), without_lowest(hand)
    for one in range(count):
        for other in range(count):
            if not covers[one] & ~covers[other] and (other < one or covers[one] != covers[other]):
                break
        else:
            end[0] = Option(stage, covers[one], goals, _bound_without(odds, goals, cards[one], draws))
            end += 1
    return end


cdef inline Wide _best_option(Odds* odds, Option* options, Option* end, int draws, Goal* room) noexcept nogil:
    """Tries them by falling bound, until the best so far passes the bounds of the rest."""
    cdef Wide best = Wide(0, 0)
    cdef Option* likeliest
    cdef int index
    while end != options:
        likeliest = options
        for index in range(1, end - options):
            likeliest = options + index if options[index].bound > likeliest.bound else likeliest
        if likeliest.bound * odds.scales[draws] < roughly(best):
            break
        best = wide_max(best, _wins(odds, likeliest.stage, likeliest.cover, likeliest.goals, draws, room))
        end -= 1
        likeliest[0] = end[0]
    return best


cdef inline Wide _wins(Odds* odds, const Stage* stage, Cards cover, Goals goals, int draws, Goal* room) noexcept nogil:
    """The winning sequences of a position. Most are known already, so this part is kept small enough to inline."""
    if draws == 1 or not cover:  # each goal then lacks one card, which is an out
        return Wide(count_bits(cover & odds.graph.unseen & ~stage.table), 0)
    cdef uint64_t key = cover | <uint64_t>draws << 40 | stage.number << 46
    cdef const uint64_t* slot = find_slot(&odds.graph.store, key)
    if slot[0]:
        return count_in_slot(&odds.graph.store, slot)
    if must_stop(&odds.graph.watch) or odds.graph.store.exhausted:
        return Wide(0, 0)
    cdef Wide wins = _over_upcards(odds, stage, cover, _alive(goals, cover, draws - 1, room), draws - 1)
    remember(&odds.graph.store, key, wins)
    return wins


cdef inline Wide _over_upcards(Odds* odds, const Stage* stage, Cards cover, Goals goals, int draws) noexcept nogil:
    """Adds up the wins after each upcard. `goals` are those that the `draws` after it can complete without it."""
    cdef Cards unseen = cover & odds.graph.unseen & ~stage.table, kept = _cover_without(goals, 0), outs = 0, card, left
    cdef Option* options = <Option*>(goals.items + goals.count + 1)
    cdef Option* end
    cdef Goal* first = <Goal*>(options + odds.graph.most_takes * MAX_HAND_SIZE + 1)
    cdef Goal* room
    cdef Goals after
    cdef const Take* take = stage.takes
    cdef int index = 0
    while index < goals.count and lack_of(goals.items[index]) == 1:
        outs, index = outs | goals.items[index] & unseen, index + 1
    cdef Cards telling = unseen & ~outs & (kept | stage.takeable)
    cdef int idle = draws + 1 + odds.undrawn - count_bits(outs | telling)
    cdef Wide wins = wide_times(odds.sequences[draws], count_bits(outs))
    if idle:
        wins = wide_sum(wins, wide_times(_wins(odds, stage, kept, goals, draws, first), idle))
    while telling:
        card, telling, end, room = lowest(telling), without_lowest(telling), options, first
        left = _cover_without(goals, card) if kept & card else kept
        while take and take.card <= card:
            if take.card == card and not take.stage.table & ~cover:
                after = _alive(Goals(take.stage.goals, take.stage.count), cover, draws, room)
                if after.count:
                    end, room = _add_discards(odds, take.stage, after, draws, end), room + after.count
            take = take.later
        if end == options:
            wins = wide_sum(wins, _wins(odds, stage, left, goals, draws, room))
        else:
            end[0] = Option(stage, left, goals, _bound_without(odds, goals, card, draws))
            wins = wide_sum(wins, _best_option(odds, options, end + 1, draws, room))
    return wins


cdef inline void _count_sequences(Odds* odds, int draws) noexcept nogil:
    cdef int left, lack
    cdef double chance
    odds.sequences[0] = Wide(1, 0)
    for left in range(1, draws + 1):
        odds.sequences[left], chance = wide_times(odds.sequences[left - 1], left + odds.undrawn), SURE
        odds.scales[left] = roughly(odds.sequences[left]) / SURE * (1 + 1e-12)
        for lack in range(1, min(left, <int>MOST_LACK) + 1):
            chance *= (left - lack + 1.0) / (lack * (left + odds.undrawn - lack + 1))
            odds.in_order[left][lack] = <uint64_t>chance + 2


cdef inline Wide _search(Odds* odds, Cards table, int draws, const Cards* winning, int total) noexcept nogil:
    cdef Graph* graph = &odds.graph
    cdef Cards settled = table | DECK & ~growth(graph.hand | table, graph.unseen), unseen = graph.unseen
    cdef Cards* sets = <Cards*>reserve(&graph.store, (total + 1) * sizeof(Cards))
    cdef int index, count = 0, deepest = min(draws, <int>MOST_LACK)
    cdef int first = place_of(winning, total, table), last = place_of(winning, total, DECK & ~settled | table)
    for index in range(first, last + 1 if sets else 0):
        if winning[index] & settled == table:
            sets[count] = winning[index]
            count += count_bits(winning[index] & unseen) <= deepest
    cdef Cards* room = <Cards*>reserve(&graph.store, (3 * count * (deepest + 1) + 1) * sizeof(Cards))
    cdef Stage* start = build_stage(graph, table, sets, count, room) if count and not has_failed(graph) else NULL
    if start == NULL:
        return Wide(0, 0)
    cdef size_t level = (graph.widest + 2) * sizeof(Goal) + (graph.most_takes * MAX_HAND_SIZE + 1) * sizeof(Option)
    cdef Goals goals = Goals(start.goals, start.count)
    room = <Goal*>reserve(&graph.store, draws * level)
    return _wins(odds, start, _cover_without(goals, 0), goals, draws, room) if room else Wide(0, 0)


cdef inline Wide count_wins(
    Odds* odds, Cards holding, Cards table, Cards gone, int draws, const Cards* winning, int total, size_t memory
) noexcept nogil:
    """`draws` is from 1 to the unseen cards, and `winning` is the sorted winning sets. The caller starts the watch."""
    cdef Graph* graph = &odds.graph
    cdef Wide wins = Wide(0, 0)
    graph.hand, graph.unseen, graph.hand_size = holding & ~table, DECK & ~(holding | gone), count_bits(holding)
    graph.stages = graph.widest = graph.most_takes = graph.covers.room = 0
    odds.undrawn = count_bits(graph.unseen) - draws
    _count_sequences(odds, draws)
    if open_store(&graph.store, memory, odds.sequences[draws].high != 0):
        wins = _search(odds, table, draws, winning, total)
    close_store(&graph.store)
    return wins
