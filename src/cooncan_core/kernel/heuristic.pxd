"""The greedy heuristic: scores a move from what its mover can see. `benchmarks/cooncan/tune.py` makes the weights."""

from common.bits cimport bit, count_bits, lowest, lowest_index, without_lowest
from common.returns cimport NOBODY

from .deck cimport NO_CARD, Cards, above, beneath, completers, in_melds, in_runs, in_sets, of_ranks, ranks_of
from .game cimport (
    DECLINE, DISCARD, EXCHANGE, FORCE, GIVE, HIT, OFFERED, OUT, OVER, PASS, Play, Position, allows, cards_in_hand,
    lays_table, make_move, next_seat, pushable, upcard_mask,
)
from .hidden cimport unseen_cards
from .melding cimport find_outs, is_melded
from .points cimport best_table
from .tables cimport MAX_TABLES, Table, TableList, empty_list, fitting, list_covers, run_cards

cdef enum:
    LEVELS = 8  # each weight depends on a count, and the last serves for all higher ones
    DECISIVE = 1 << 24  # outweighs any sum of weights

ctypedef int[LEVELS] Scale

cdef struct Weights:
    # By the number of loose cards, those in no meld. Each counts cards of one sort, unless it is `loose` or `any_`:
    Scale loose
    Scale any_pair, pair_takes, paired, pair_growth  # what would meld two loose cards; those cards; what could follow
    Scale extensions, far_extensions, joinable  # what would add to a meld; what could follow, unseen or in hand
    Scale steals  # what would meld with the help of a meld's spare card
    Scale any_dead_set  # a set of three whose fourth card cannot come
    Scale any_out, outs
    # By the cards left in the mover's hand:
    Scale laid, exposed, slept  # a constant; unseen cards that fit the table; the card offered fits it
    # By the cards in the hand of the seat that gets the card:
    Scale pairs, unlikely_pairs, fits, push  # ways that they could take it; it fits their table; it is pushed there
    # By a third of the stock:
    Scale take, take_offered, caution  # `caution` adds to `pairs`
    # For `inference.pxd`, by three quarters of the hidden hand:
    Scale[5] clues

# What the mover sees, worked out once for all their moves.
cdef struct Outlook:
    const Position* position
    const Weights* weights
    Cards unseen
    Cards next_fits
    int next_hand, stage


cdef inline int level_of(int count) noexcept nogil:
    return min(count, LEVELS - 1)


cdef inline Outlook look(const Position* position, const Weights* weights) noexcept nogil:
    cdef int following = next_seat(position, position.to_move)
    return Outlook(
        position, weights, unseen_cards(position, position.to_move), fitting(position.tables[following]),
        level_of(cards_in_hand(position, following)), level_of(position.stock_size // 3),
    )


cdef inline Table _sorted_out(Cards held, Cards laid) noexcept nogil:
    """The melds that the holding would most likely end with."""
    cdef Cards runs = in_runs(held), sets = in_sets(held)
    cdef Table table = Table(runs | sets, runs & above(runs))
    if runs & sets:
        table = best_table(held)
    return best_table(laid | in_melds(held ^ laid)) if laid & ~table.cards else table


cdef inline int _holding_worth(const Outlook* outlook, Cards held, Cards laid) noexcept nogil:
    cdef Table melds = _sorted_out(held, laid)
    cdef Cards unseen = outlook.unseen, loose = held ^ melds.cards, runs = run_cards(melds), sets = melds.cards ^ runs
    cdef Cards pair_takes = completers(loose) & unseen, hopes = loose | pair_takes
    cdef Cards ends = (above(runs) | beneath(runs)) & unseen, beyond = above(ends) | beneath(ends)
    cdef Cards open_sets = of_ranks(ranks_of(sets)) & unseen
    # Cards that a meld can spare: any of a set of four, and the ends of a longer run.
    cdef Cards fours = sets & ~of_ranks(ranks_of(of_ranks(ranks_of(sets)) ^ sets))
    cdef Cards long_runs = melds.links & (melds.links >> 1) & (melds.links >> 2)
    cdef Cards spares = fours | (long_runs >> 1) | (long_runs << 2)
    cdef Cards steals = completers(loose | spares) & unseen & ~(hopes | ends | open_sets) if spares else 0
    cdef int level = level_of(count_bits(loose))
    cdef Cards outs = find_outs(held, ~unseen) if level <= 2 else 0
    cdef const Weights* weights = outlook.weights
    return (
        weights.loose[level]
        + (weights.any_pair[level] if pair_takes else 0)
        + weights.pair_takes[level] * count_bits(pair_takes)
        + weights.paired[level] * count_bits(loose & in_melds(hopes))
        + weights.pair_growth[level] * count_bits(completers(hopes) & unseen)
        + weights.extensions[level] * count_bits(ends | open_sets)
        + weights.far_extensions[level] * count_bits(beyond & unseen)
        + weights.joinable[level] * count_bits(beyond & loose)
        + weights.steals[level] * count_bits(steals)
        + (weights.any_dead_set[level] if sets & ~of_ranks(ranks_of(open_sets | fours)) else 0)
        + (weights.any_out[level] + weights.outs[level] * count_bits(outs) if outs else 0)
    )


cdef inline int _table_worth(const Outlook* outlook, Table table, Cards offered) noexcept nogil:
    cdef int laid = count_bits(table.cards), level = level_of(max(outlook.position.hand_size - laid, 0))
    cdef Cards fits = fitting(table)
    return (
        outlook.weights.laid[level]
        + outlook.weights.exposed[level] * count_bits(fits & outlook.unseen)
        + (outlook.weights.slept[level] if fits & offered else 0)
    )


cdef inline int _count_pairs(Cards card, Cards cards) noexcept nogil:
    """How many pairs of `cards` make a meld with `card`."""
    cdef Cards up = above(card) & cards, down = beneath(card) & cards
    cdef int peers = count_bits(cards & of_ranks(ranks_of(card)))
    return (above(up) & cards != 0) + (beneath(down) & cards != 0) + (up != 0 and down != 0) + peers * (peers - 1) // 2


cdef inline int _offer_worth(const Outlook* outlook, Cards card) noexcept nogil:
    """The risk that the next seat takes it. A pair that would have taken a dead card is seldom still in hand."""
    cdef Cards dead = outlook.position.dead, reach = above(above(card)) | beneath(beneath(card))
    cdef Cards doubted = (reach & (above(dead) | beneath(dead))) | (of_ranks(ranks_of(card) & ranks_of(dead)))
    cdef int pairs = _count_pairs(card, outlook.unseen), likely = _count_pairs(card, outlook.unseen & ~doubted)
    cdef const Weights* weights = outlook.weights
    return (
        (weights.pairs[outlook.next_hand] + weights.caution[outlook.stage]) * likely
        + weights.unlikely_pairs[outlook.next_hand] * (pairs - likely)
        + (weights.fits[outlook.next_hand] if card & outlook.next_fits else 0)
    )


cdef inline int _push_worth(const Outlook* outlook, int target) noexcept nogil:
    cdef int hand = cards_in_hand(outlook.position, target)
    return outlook.weights.push[level_of(hand)] if hand else -DECISIVE


cdef inline int _take_worth(const Outlook* outlook) noexcept nogil:
    cdef const Weights* weights = outlook.weights
    return weights.take_offered[outlook.stage] if outlook.position.phase == OFFERED else weights.take[outlook.stage]


cdef inline int play_worth(const Outlook* outlook, Play play) noexcept nogil:
    """Of any legal move."""
    cdef const Position* position = outlook.position
    cdef Table table = play.table if lays_table(play.kind) else position.tables[position.to_move]
    cdef Cards up = upcard_mask(position), card = up if play.card == NO_CARD else bit(play.card)
    cdef Cards held = (position.hands[position.to_move] | table.cards) & ~card
    cdef bint offers = play.kind == DISCARD or play.kind == PASS or play.kind == GIVE
    if play.kind == OUT:
        return DECISIVE
    return (
        _holding_worth(outlook, held, position.tables[position.to_move].cards | (up & table.cards))
        + _table_worth(outlook, table, card if offers else 0)
        + (_offer_worth(outlook, card) if offers else 0)
        + (_push_worth(outlook, play.target) if play.target != NOBODY else 0)
        + (_take_worth(outlook) if up & table.cards else 0)
    )


cdef struct Favourite:
    Play play
    int worth


cdef inline void _consider(Favourite* best, int worth, Table table, int kind, int card, int target) noexcept nogil:
    if worth > best.worth:
        best[0] = Favourite(Play(table, kind, card, target), worth)


cdef inline void _consider_takes(const Outlook* outlook, Favourite* best, TableList found, Cards pool) noexcept nogil:
    """`play_worth` of each discard and hit, with the shared terms worked out once."""
    cdef const Position* position = outlook.position
    cdef Cards hand = position.hands[position.to_move], card
    cdef int i, target, kept, offer
    while hand:
        card, hand, kept = lowest(hand), without_lowest(hand), -DECISIVE
        for i in range(found.count):
            if found.items[i].cards & card:
                continue
            if kept == -DECISIVE:
                kept = _holding_worth(outlook, pool ^ card, pool ^ position.hands[position.to_move])
                kept, offer = kept + _take_worth(outlook), _offer_worth(outlook, card)
            _consider(
                best, kept + offer + _table_worth(outlook, found.items[i], card),
                found.items[i], DISCARD, lowest_index(card), NOBODY,
            )
            for target in range(position.players if allows(position, HIT) else 0):
                if pushable(position, target) & card:
                    _consider(
                        best, kept + _push_worth(outlook, target) + _table_worth(outlook, found.items[i], 0),
                        found.items[i], HIT, lowest_index(card), target,
                    )


cdef inline void _consider_play(const Outlook* outlook, Favourite* best, Play play) noexcept nogil:
    _consider(best, play_worth(outlook, play), play.table, play.kind, play.card, play.target)


cdef inline Play greedy_play(const Position* position, const Weights* weights) noexcept nogil:
    """The worthiest move that lays no more than it must. Reads no hidden card."""
    cdef Table nothing = Table(0, 0), table = position.tables[position.to_move]
    cdef Cards hand = position.hands[position.to_move], up = upcard_mask(position), pool = hand | table.cards | up
    cdef Play leave = Play(nothing, DECLINE, NO_CARD, NOBODY)
    cdef Cards pushes = 0
    cdef int i
    if position.phase != OFFERED:
        leave = Play(table, PASS, NO_CARD, NOBODY)
    for i in range(position.players):
        pushes |= fitting(position.tables[i])
    if up & ~(pushes | in_melds(pool)):
        return leave

    cdef Outlook outlook = look(position, weights)
    cdef Favourite best = Favourite(leave, -2 * DECISIVE)
    cdef Table[MAX_TABLES] tables
    cdef TableList found = empty_list(tables)
    if position.phase == EXCHANGE:
        while hand:
            _consider_play(&outlook, &best, Play(nothing, GIVE, lowest_index(hand), NOBODY))
            hand = without_lowest(hand)
        return best.play
    if is_melded(pool):
        list_covers(&found, pool, pool, nothing)
        return Play(tables[0], OUT, NO_CARD, NOBODY)

    list_covers(&found, pool, table.cards | up, nothing)
    _consider_takes(&outlook, &best, found, pool)
    if allows(position, leave.kind):
        _consider_play(&outlook, &best, leave)
    for i in range(position.players if allows(position, FORCE) else 0):
        if pushable(position, i) & up:
            _consider_play(&outlook, &best, Play(nothing, FORCE, NO_CARD, i))
    return best.play


cdef inline void play_out(Position* position, const Weights* weights) noexcept nogil:
    while position.phase != OVER:
        make_move(position, greedy_play(position, weights))
