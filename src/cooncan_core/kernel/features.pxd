"""What the value network is told of a move: how things would stand after it, as far as its mover can see.

Nothing here reads a hidden card or an earlier move. Any change to the rows needs new weights.
"""

from common.bits cimport bit, count_bits, lowest_index
from common.returns cimport NOBODY

from .deck cimport NO_CARD, Cards, above, beneath, completers, in_melds, in_sets, of_ranks, ranks_of
from .game cimport DECLINE, GIVE, Play, Position, cards_in_hand, lays_table, next_seat, upcard_mask
from .goals cimport FARTHEST, Goals, Prospects, list_goals, survey
from .hidden cimport unseen_cards, unseen_gift
from .melding cimport find_outs, is_melded
from .network cimport Facts, note, note_pair
from .patterns cimport PATTERNS, count_peers, note_patterns, partners
from .tables cimport Table, fitting, run_cards

cdef enum:
    VALUE_ROWS = 2612
    HANDS = 11  # a hand has 0 to 10 cards
    RIVAL_ROWS = 55 + 40 + 27

# What the mover sees, worked out once for all their moves.
cdef struct Outlook:
    const Position* position
    Cards unseen
    Cards live  # unseen, and not known to be in a hand
    Cards contested  # cards that fit another seat's table
    Cards wanted  # cards that would meld with the next seat's table, with one unseen card's help at most
    Cards safe  # cards that no two unseen ones would meld with, unless those two would have taken a dead card
    Cards[3] pairs  # cards that have two unseen ones beneath, above and around them
    Cards[2] doubted  # cards whose two beneath, or two above, would have taken a dead card
    int next_hand  # how many cards the next seat has in hand
    Facts facts  # those that no move changes
    int row  # the first after those
    Goals goals


cdef inline int _scale(unsigned int weight) noexcept nogil:
    """About eight times its logarithm in base 2; and 0 for none."""
    cdef int halvings = 0, step
    if not weight:
        return 0
    weight <<= 3
    for step in range(3, -1, -1):
        if weight >> (1 << step) >= 8:
            weight, halvings = weight >> (1 << step), halvings + (1 << step)
    return 8 * halvings + min(weight, 15) - 4


cdef inline Cards _spares(Table table) noexcept nogil:
    """The cards that a meld could give up: any of a set of four, and the ends of a longer run."""
    cdef Cards sets = table.cards ^ run_cards(table), long_runs = table.links & (table.links >> 1) & (table.links >> 2)
    return (sets & ~of_ranks(ranks_of(of_ranks(ranks_of(sets)) ^ sets))) | (long_runs >> 1) | (long_runs << 2)


cdef inline int _note_shape(Facts* facts, int row, Table table, Cards usable) noexcept nogil:
    """How many runs the table has, how many sets of three that can grow, and how many that cannot."""
    cdef Cards runs = run_cards(table), fourths = of_ranks(ranks_of(table.cards ^ runs)) & ~(table.cards ^ runs)
    cdef int sets = 3 * min(count_bits(fourths & usable), 2) + min(count_bits(fourths & ~usable), 2)
    return note_pair(facts, row, count_bits(runs ^ table.links), 3, sets, 9)


cdef inline void _note_rival(Outlook* outlook, int row, int seat) noexcept nogil:
    cdef Table table = outlook.position.tables[seat]
    cdef int hand = cards_in_hand(outlook.position, seat)
    cdef Cards unseen = outlook.unseen, fits = fitting(table) & unseen, ends = fits & partners(run_cards(table))
    cdef Cards room = fits | (above(ends) | beneath(ends) | completers(_spares(table) | fits)) & unseen
    if not hand:
        room = find_outs(table.cards, ~unseen)
    row = note_pair(&outlook.facts, row, hand, HANDS, count_bits(fits), 5)
    row = note_pair(&outlook.facts, row, hand, 5, count_bits(room), 8)
    _note_shape(&outlook.facts, row, table, unseen | table.cards)


cdef inline int _note_threat(Outlook* outlook, int row, int seat) noexcept nogil:
    """The new melds, short and long, that the next seat could be holding or making."""
    cdef Table table = outlook.position.tables[seat]
    cdef Cards unseen = outlook.unseen, threes = unseen & outlook.pairs[0], fours = threes & above(threes)
    cdef Cards sets = in_sets(unseen), whole = sets & (sets >> 10) & (sets >> 20) & (sets >> 30)
    cdef Cards ends = (above(run_cards(table)) | beneath(run_cards(table))) & unseen
    outlook.wanted = completers(table.cards) | above(ends) | beneath(ends)
    row = note_pair(&outlook.facts, row, outlook.next_hand, 8, count_bits(threes | ranks_of(sets) << 40), 12)
    return note_pair(&outlook.facts, row, outlook.next_hand, 8, count_bits(fours | whole << 40), 6)


cdef inline void look(Outlook* outlook, const Position* position) noexcept nogil:
    cdef int mover = position.to_move, seat = next_seat(position, mover), i
    cdef Cards unseen = unseen_cards(position, mover), dead = position.dead, table = position.tables[mover].cards
    cdef Facts* facts = &outlook.facts
    outlook.position, outlook.unseen, outlook.live = position, unseen, unseen ^ unseen_gift(position, mover)
    outlook.pairs[0], outlook.doubted[0] = above(unseen & above(unseen)), above(above(above(dead)))
    outlook.pairs[1], outlook.doubted[1] = beneath(unseen & beneath(unseen)), beneath(beneath(beneath(dead)))
    outlook.pairs[2] = above(unseen) & beneath(unseen)
    cdef Cards suits = unseen & (unseen >> 10 | unseen >> 20 | unseen >> 30)
    outlook.safe = ~(
        (outlook.pairs[0] & ~outlook.doubted[0]) | (outlook.pairs[1] & ~outlook.doubted[1]) | outlook.pairs[2]
        | of_ranks(ranks_of(suits) & ~ranks_of(dead))
    )

    facts.count, outlook.contested, outlook.next_hand = 0, 0, cards_in_hand(position, seat)
    cdef int row = note_pair(facts, 0, position.hand_size - 7, 4, 2 * (position.players - 2) + position.force_drawn, 6)
    row = note_pair(facts, row, position.stock_size // 2, 10, outlook.next_hand, HANDS)
    row = _note_threat(outlook, row, seat)
    for i in range(position.players - 1):
        _note_rival(outlook, row + RIVAL_ROWS * min(i, 1), seat)
        outlook.contested |= fitting(position.tables[seat])
        seat = next_seat(position, seat)
    outlook.row = row + 2 * RIVAL_ROWS
    list_goals(
        &outlook.goals, position.hands[mover] | table | upcard_mask(position), table, outlook.live, outlook.contested,
        position.hand_size + 1,
    )


cdef inline int _note_holding(const Outlook* outlook, Facts* facts, int row, Cards held, Table table) noexcept nogil:
    cdef Cards hand = held ^ table.cards, loose = held & ~in_melds(held)
    note_patterns(facts, row, hand, held, outlook.live)
    note_patterns(facts, row + PATTERNS, table.cards, held, outlook.live)
    row = _note_shape(facts, row + 2 * PATTERNS, table, outlook.live | held)
    row = note_pair(facts, row, count_bits(loose), 9, count_bits(completers(loose) & outlook.live), 10)
    row = note_pair(facts, row, count_bits(hand ^ loose), 6, count_bits(hand & fitting(table)), 3)
    return note_pair(facts, row, count_bits(hand & outlook.contested), 4, outlook.next_hand, HANDS)


cdef inline int _note_prospects(
    const Outlook* outlook, Facts* facts, int row, Cards held, Table table, Cards given
) noexcept nogil:
    cdef Prospects prospects
    cdef Cards hand = held ^ table.cards, seen = held, fits = fitting(table) & outlook.unseen
    cdef int missing, nearest = 0, promise = 0, in_hand = count_bits(hand)
    survey(&outlook.goals, table.cards, given, &prospects)
    for missing in range(1, FARTHEST + 1):
        row = note(facts, row, _scale(prospects.weights[missing]) // 4, 24)
        row = note(facts, row, count_bits(prospects.cards[missing] & ~seen), 14)
        seen |= prospects.cards[missing]
        promise = 4 * promise + prospects.weights[missing]
        nearest = missing if prospects.weights[missing] and not nearest else nearest
    row = note(facts, row, _scale(promise) // 4, 36)
    row = note(facts, row, _scale(promise) % 4, 4)

    cdef Cards best = prospects.cards[nearest] if nearest else 0
    cdef Cards good = best | prospects.cards[min(nearest + 1, FARTHEST)] if nearest else 0, junk = hand & ~best
    cdef Cards takes = completers(held) & outlook.live
    row = note_pair(facts, row, nearest, 6, outlook.position.stock_size // 2, 10)
    row = note_pair(facts, row, nearest, 6, count_bits(best & takes), 10)
    row = note_pair(facts, row, nearest, 6, count_bits(good & takes), 14)
    row = note_pair(facts, row, nearest, 6, count_bits(best & ~held & outlook.contested), 3)
    row = note_pair(facts, row, nearest, 6, count_bits(junk), 6)
    row = note_pair(facts, row, nearest, 4, count_bits(hand & ~good), 5)
    row = note_pair(facts, row, count_bits(junk & outlook.safe), 4, count_bits(junk & outlook.contested), 3)
    row = note_pair(facts, row, outlook.next_hand, 8, count_bits(junk & ~outlook.safe), 4)
    row = note_pair(facts, row, outlook.next_hand, 8, count_bits(junk & outlook.wanted), 3)
    row = note_pair(facts, row, nearest, 4, count_bits(best & ~held & outlook.safe & ~outlook.wanted), 5)
    row = note_pair(facts, row, count_bits(junk), 4, count_bits(fits & ~good), 4)
    row = note_pair(facts, row, in_hand, HANDS, count_bits(fits & best), 5)
    return note_pair(facts, row, in_hand, HANDS, count_bits(fits & ~best), 5)


cdef inline int _finishes(const Outlook* outlook, int seat, Cards card) noexcept nogil:
    """In how many ways the seat would go out on the card, where that is easy to tell; or else how it could go on."""
    cdef const Position* position = outlook.position
    cdef Cards table = position.tables[seat].cards, known = 0
    if seat == next_seat(position, position.to_move):
        known = outlook.unseen if position.players == 2 and not position.stock_size else outlook.unseen ^ outlook.live
    cdef int hidden = cards_in_hand(position, seat) - count_bits(known)
    if hidden == 0:
        return is_melded(table | known | card)
    if hidden == 1:
        return 2 + min(count_bits(find_outs(table | known | card, ~outlook.unseen)), 4)
    cdef Cards more = completers(table | card) & outlook.unseen
    return 7 + 5 * min(max(hidden - 2, 0), 2) + (1 + min(count_bits(more), 3) if card & completers(table) else 0)


cdef inline int _run_length(Cards run, Cards cards) noexcept nogil:
    """Of the card's run among `cards`, as far as four on either side."""
    for _ in range(4):
        run |= (above(run) | beneath(run)) & cards
    return count_bits(run)


cdef inline int _note_offer(
    const Outlook* outlook, Facts* facts, int row, int seat, Cards card, Cards kept, bint pushed
) noexcept nogil:
    """What `seat` may make of the card that it gets. `kept` is the mover's hand."""
    cdef Table table = outlook.position.tables[seat]
    cdef Cards unseen = outlook.unseen, fits = fitting(table), spares = _spares(table)
    cdef Cards ends = fits & unseen & (above(run_cards(table)) | beneath(run_cards(table)))
    cdef int hand = cards_in_hand(outlook.position, seat), peers = count_peers(unseen, lowest_index(card))
    cdef int beneath_it = (card & outlook.pairs[0] != 0) + (card & outlook.pairs[0] & ~outlook.doubted[0] != 0)
    cdef int above_it = (card & outlook.pairs[1] != 0) + (card & outlook.pairs[1] & ~outlook.doubted[1] != 0)
    cdef int around = card & outlook.pairs[2] != 0, fresh = not ranks_of(card) & ranks_of(outlook.position.dead)
    cdef int ways = beneath_it // 2 + above_it // 2 + around + fresh * peers * (peers - 1) // 2
    cdef Cards loans = completers(spares | card) & ~completers(spares) & unseen if spares else 0
    cdef int use = (
        5 if pushed else 4 if card & fits else 3 if card & completers(table.cards) else
        2 if card & (above(ends) | beneath(ends)) else loans != 0
    )
    row = note_pair(facts, row, 6 * beneath_it + 2 * above_it + around, 18, 2 * peers + fresh, 8)
    row = note_pair(facts, row, ways, 7, hand, HANDS)
    row = note_pair(facts, row, ways, 7, outlook.position.stock_size // 3, 7)
    row = note_pair(facts, row, _run_length(card, unseen) - 1, 6, hand, 8)
    row = note_pair(facts, row, use, 6, hand, HANDS)
    row = note_pair(facts, row, _finishes(outlook, seat, card), 22, pushed, 2)
    cdef bint near_gift = (unseen ^ outlook.live) & (partners(card) | of_ranks(ranks_of(card))) != 0
    row = note_pair(facts, row, card & fits != 0 and kept & (above(card) | beneath(card)) != 0, 2, hand, 8)
    return note_pair(facts, row, near_gift, 2, card & outlook.contested & ~fits != 0, 2)


cdef inline void describe(const Outlook* outlook, Play play, Facts* facts) noexcept nogil:
    """Of any legal move but going out."""
    cdef const Position* position = outlook.position
    cdef int mover = position.to_move, following = next_seat(position, mover)
    cdef Table table = play.table if lays_table(play.kind) else position.tables[mover]
    cdef Cards given = upcard_mask(position) if play.card == NO_CARD else bit(play.card)
    cdef Cards held = (position.hands[mover] | table.cards) & ~given
    cdef bint pushed = play.target != NOBODY, dies = play.kind == DECLINE and following == position.giver
    cdef int giver = play.target if pushed else position.giver if play.kind == DECLINE else mover
    cdef int turner = 0 if play.kind == GIVE else next_seat(position, giver)  # of the next card, if nobody takes this
    facts[0] = outlook.facts
    cdef int row = note_pair(facts, outlook.row, play.kind, 7, position.stock_size, 21)
    row = note_pair(facts, row, position.players - 2, 3, (turner - mover + position.players) % position.players, 4)
    row = _note_holding(outlook, facts, row, held, table)
    row = _note_prospects(outlook, facts, row, held, table, given)
    cdef bint slept = not pushed and given & fitting(table) != 0
    if not dies:
        row = note_pair(facts, row, count_bits(held ^ table.cards), HANDS, slept, 2)
        _note_offer(outlook, facts, row, play.target if pushed else following, given, held ^ table.cards, pushed)
