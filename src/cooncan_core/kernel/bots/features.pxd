"""What the value network is told of a move: how things would stand after it, as far as its mover can see.

Nothing here reads a hidden card or an earlier move. Any change to the rows needs new weights.
"""

from libc.stdint cimport uint64_t

from common.bits cimport bit, count_bits, highest_index, lowest_index
from common.returns cimport NOBODY

from ..rules.deck cimport DECK, NO_CARD, Cards, above, beneath, completers, in_melds, in_sets, of_ranks, ranks_of
from ..rules.game cimport DECLINE, GIVE, Play, Position, cards_in_hand, lays_table, next_seat, upcard_mask
from ..rules.hidden cimport unseen_cards, unseen_gift
from ..rules.melding cimport find_outs, is_melded
from ..rules.tables cimport Table, fitting, run_cards
from ..vectors cimport FARTHEST, Vectors
from .goals cimport Goals, list_goals, survey
from .network cimport ROW_ZERO, Facts, note, note_pair
from .patterns cimport PATTERNS, count_peers, note_patterns, partners

cdef enum:
    HANDS = 11  # a hand has 0 to 10 cards

# The rows, as `network.h` lays them out. A feature `a_by_b` has a row for each count of a with each count of b.
cdef struct ShapeRows:
    char[3][9] runs_by_sets

cdef struct RivalRows:
    char[HANDS][5] hand_by_fits
    char[5][8] hand_by_room
    ShapeRows shape

cdef struct HoldingRows:
    char[PATTERNS] hand_patterns
    char[PATTERNS] table_patterns
    ShapeRows shape
    char[9][10] loose_by_takes
    char[6][3] melded_by_hits
    char[4][HANDS] contested_by_next_hand

cdef struct DistanceRows:  # for the goals that lack so many cards
    char[24] weight
    char[14] wants

cdef struct ProspectRows:
    DistanceRows[FARTHEST] lacking
    char[36] promise
    char[4] promise_fraction
    char[6][10] distance_by_stock
    char[6][10] distance_by_best_takes
    char[6][14] distance_by_good_takes
    char[6][3] distance_by_contested_wants
    char[6][6] distance_by_junk
    char[4][5] distance_by_useless
    char[4][3] safe_by_contested_junk
    char[8][4] next_hand_by_risky_junk
    char[8][3] next_hand_by_wanted_junk
    char[4][5] distance_by_free_wants
    char[4][4] junk_by_useless_fits
    char[HANDS][5] hand_by_best_fits
    char[HANDS][5] hand_by_other_fits

cdef struct OfferRows:
    char[18][8] neighbours_by_peers
    char[7][HANDS] ways_by_hand
    char[7][7] ways_by_stock
    char[6][8] run_by_hand
    char[6][HANDS] use_by_hand
    char[22][2] finishes_by_pushed
    char[2][8] kept_neighbour_by_hand
    char[2][2] near_gift_by_contested

cdef struct ValueRows:
    char[4][6] hand_size_by_variant
    char[10][HANDS] stock_by_next_hand
    char[8][12] next_hand_by_threes
    char[8][6] next_hand_by_fours
    RivalRows[2] rivals  # the next seat, and any others
    char[7][21] kind_by_stock
    char[3][4] players_by_turner
    HoldingRows holding
    ProspectRows prospects
    char[HANDS][2] hand_by_slept
    OfferRows offer

# What the mover sees, worked out once for all their moves.
cdef struct Outlook:
    const Position* position
    const Vectors* vectors
    Cards unseen
    Cards live  # unseen, and not known to be in a hand
    Cards contested  # cards that fit another seat's table
    Cards wanted  # cards that would meld with the next seat's table, with one unseen card's help at most
    Cards safe  # cards that no two unseen ones would meld with, unless those two would have taken a dead card
    Cards[3] pairs  # cards that have two unseen ones beneath, above and around them
    Cards[2] doubted  # cards whose two beneath, or two above, would have taken a dead card
    int next_hand  # how many cards the next seat has in hand
    Facts facts  # those that no move changes
    Goals goals


cdef inline int _scale(unsigned int weight) noexcept nogil:
    """About eight times its logarithm in base 2; and 0 for none."""
    cdef int halvings = highest_index(weight | 1)
    return 8 * halvings + (weight << 3 >> halvings) - 4 if weight else 0


cdef inline Cards _spares(Table table) noexcept nogil:
    """The cards that a meld could give up: any of a set of four, and the ends of a longer run."""
    cdef Cards sets = table.cards ^ run_cards(table), long_runs = table.links & (table.links >> 1) & (table.links >> 2)
    return (sets & ~of_ranks(ranks_of(of_ranks(ranks_of(sets)) ^ sets))) | (long_runs >> 1) | (long_runs << 2)


cdef inline void _note_shape(Facts* facts, const ShapeRows* shape, Table table, Cards usable) noexcept nogil:
    """How many runs the table has, how many sets of three that can grow, and how many that cannot."""
    cdef Cards runs = run_cards(table), fourths = of_ranks(ranks_of(table.cards ^ runs)) & ~(table.cards ^ runs)
    cdef int sets = 3 * min(count_bits(fourths & usable), 2) + min(count_bits(fourths & ~usable), 2)
    note_pair(facts, shape.runs_by_sets, count_bits(runs ^ table.links), sets)


cdef inline void _note_rival(Outlook* outlook, const RivalRows* rows, int seat) noexcept nogil:
    cdef Table table = outlook.position.tables[seat]
    cdef int hand = cards_in_hand(outlook.position, seat)
    cdef Cards unseen = outlook.unseen, fits = fitting(table) & unseen, ends = fits & partners(run_cards(table))
    cdef Cards room = fits | (above(ends) | beneath(ends) | completers(_spares(table) | fits)) & unseen
    if not hand:
        room = find_outs(table.cards, ~unseen)
    note_pair(&outlook.facts, rows.hand_by_fits, hand, count_bits(fits))
    note_pair(&outlook.facts, rows.hand_by_room, hand, count_bits(room))
    _note_shape(&outlook.facts, &rows.shape, table, unseen | table.cards)


cdef inline void _note_threat(Outlook* outlook, const ValueRows* rows, int seat) noexcept nogil:
    """The new melds, short and long, that the next seat could be holding or making."""
    cdef Table table = outlook.position.tables[seat]
    cdef Cards unseen = outlook.unseen, threes = unseen & outlook.pairs[0], fours = threes & above(threes)
    cdef Cards sets = in_sets(unseen), whole = sets & (sets >> 10) & (sets >> 20) & (sets >> 30)
    cdef Cards ends = (above(run_cards(table)) | beneath(run_cards(table))) & unseen
    outlook.wanted = completers(table.cards) | above(ends) | beneath(ends)
    note_pair(&outlook.facts, rows.next_hand_by_threes, outlook.next_hand, count_bits(threes | ranks_of(sets) << 40))
    note_pair(&outlook.facts, rows.next_hand_by_fours, outlook.next_hand, count_bits(fours | whole << 40))


cdef inline void look(Outlook* outlook, const Position* position, const Vectors* vectors) noexcept nogil:
    cdef int mover = position.to_move, seat = next_seat(position, mover), i
    cdef Cards unseen = unseen_cards(position, mover), dead = position.dead, table = position.tables[mover].cards
    cdef Facts* facts = &outlook.facts
    cdef const ValueRows* rows = <const ValueRows*>ROW_ZERO
    outlook.position, outlook.vectors = position, vectors
    outlook.unseen, outlook.live = unseen, unseen ^ unseen_gift(position, mover)
    outlook.pairs[0], outlook.doubted[0] = above(unseen & above(unseen)), above(above(above(dead)))
    outlook.pairs[1], outlook.doubted[1] = beneath(unseen & beneath(unseen)), beneath(beneath(beneath(dead)))
    outlook.pairs[2] = above(unseen) & beneath(unseen)
    cdef Cards suits = unseen & (unseen >> 10 | unseen >> 20 | unseen >> 30)
    outlook.safe = ~(
        (outlook.pairs[0] & ~outlook.doubted[0]) | (outlook.pairs[1] & ~outlook.doubted[1]) | outlook.pairs[2]
        | of_ranks(ranks_of(suits) & ~ranks_of(dead))
    )

    facts.count, outlook.contested, outlook.next_hand = 0, 0, cards_in_hand(position, seat)
    cdef int variant = 2 * (position.rules.players - 2) + position.rules.force_drawn
    note_pair(facts, rows.hand_size_by_variant, position.rules.hand_size - 7, variant)
    note_pair(facts, rows.stock_by_next_hand, position.stock_size // 2, outlook.next_hand)
    _note_threat(outlook, rows, seat)
    for i in range(position.rules.players - 1):
        _note_rival(outlook, &rows.rivals[min(i, 1)], seat)
        outlook.contested |= fitting(position.tables[seat])
        seat = next_seat(position, seat)
    list_goals(
        &outlook.goals, position.hands[mover] | table | upcard_mask(position), table, outlook.live, outlook.contested,
        position.rules.hand_size + 1,
    )


cdef inline void _note_holding(
    const Outlook* outlook, Facts* facts, const HoldingRows* rows, Cards held, Table table
) noexcept nogil:
    cdef Cards hand = held ^ table.cards, loose = held & ~in_melds(held)
    note_patterns(facts, rows.hand_patterns, hand, held, outlook.live)
    note_patterns(facts, rows.table_patterns, table.cards, held, outlook.live)
    _note_shape(facts, &rows.shape, table, outlook.live | held)
    note_pair(facts, rows.loose_by_takes, count_bits(loose), count_bits(completers(loose) & outlook.live))
    note_pair(facts, rows.melded_by_hits, count_bits(hand ^ loose), count_bits(hand & fitting(table)))
    note_pair(facts, rows.contested_by_next_hand, count_bits(hand & outlook.contested), outlook.next_hand)


cdef inline void _note_prospects(
    const Outlook* outlook, Facts* facts, const ProspectRows* rows, Cards held, Table table, Cards given
) noexcept nogil:
    cdef uint64_t[FARTHEST + 1] prospects
    cdef Cards hand = held ^ table.cards, seen = held, fits = fitting(table) & outlook.unseen
    cdef int missing, weight, nearest = 0, promise = 0, in_hand = count_bits(hand)
    survey(&outlook.goals, outlook.vectors, table.cards, given, prospects)
    for missing in range(1, FARTHEST + 1):
        weight, prospects[missing] = prospects[missing] >> 48, prospects[missing] & DECK
        note(facts, rows.lacking[missing - 1].weight, _scale(weight) // 4)
        note(facts, rows.lacking[missing - 1].wants, count_bits(prospects[missing] & ~seen))
        seen |= prospects[missing]
        promise = 4 * promise + weight
        nearest = missing if weight and not nearest else nearest
    note(facts, rows.promise, _scale(promise) // 4)
    note(facts, rows.promise_fraction, _scale(promise) % 4)

    cdef Cards best = prospects[nearest] if nearest else 0
    cdef Cards good = best | prospects[min(nearest + 1, FARTHEST)] if nearest else 0, junk = hand & ~best
    cdef Cards takes = completers(held) & outlook.live
    note_pair(facts, rows.distance_by_stock, nearest, outlook.position.stock_size // 2)
    note_pair(facts, rows.distance_by_best_takes, nearest, count_bits(best & takes))
    note_pair(facts, rows.distance_by_good_takes, nearest, count_bits(good & takes))
    note_pair(facts, rows.distance_by_contested_wants, nearest, count_bits(best & ~held & outlook.contested))
    note_pair(facts, rows.distance_by_junk, nearest, count_bits(junk))
    note_pair(facts, rows.distance_by_useless, nearest, count_bits(hand & ~good))
    note_pair(facts, rows.safe_by_contested_junk, count_bits(junk & outlook.safe), count_bits(junk & outlook.contested))
    note_pair(facts, rows.next_hand_by_risky_junk, outlook.next_hand, count_bits(junk & ~outlook.safe))
    note_pair(facts, rows.next_hand_by_wanted_junk, outlook.next_hand, count_bits(junk & outlook.wanted))
    note_pair(facts, rows.distance_by_free_wants, nearest, count_bits(best & ~held & outlook.safe & ~outlook.wanted))
    note_pair(facts, rows.junk_by_useless_fits, count_bits(junk), count_bits(fits & ~good))
    note_pair(facts, rows.hand_by_best_fits, in_hand, count_bits(fits & best))
    note_pair(facts, rows.hand_by_other_fits, in_hand, count_bits(fits & ~best))


cdef inline int _finishes(const Outlook* outlook, int seat, Cards card) noexcept nogil:
    """Counts the seat's ways to go out on the card, where that is easy to tell; or else how it could go on."""
    cdef const Position* position = outlook.position
    cdef Cards table = position.tables[seat].cards, known = 0
    if seat == next_seat(position, position.to_move):
        known = outlook.unseen ^ (0 if position.rules.players == 2 and not position.stock_size else outlook.live)
    cdef int hidden = cards_in_hand(position, seat) - count_bits(known)
    if hidden == 0:
        return is_melded(table | known | card)
    if hidden == 1:
        return 2 + min(count_bits(find_outs(table | known | card, ~outlook.unseen)), 4)
    cdef Cards more = completers(table | card) & outlook.unseen
    return 7 + 5 * min(max(hidden - 2, 0), 2) + (1 + min(count_bits(more), 3) if card & completers(table) else 0)


cdef inline int _run_length(Cards run, Cards cards) noexcept nogil:
    """Measures the card's run among `cards`, as far as four on either side."""
    for _ in range(4):
        run |= (above(run) | beneath(run)) & cards
    return count_bits(run)


cdef inline void _note_offer(
    const Outlook* outlook, Facts* facts, const OfferRows* rows, int seat, Cards card, Cards kept, bint pushed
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
    note_pair(facts, rows.neighbours_by_peers, 6 * beneath_it + 2 * above_it + around, 2 * peers + fresh)
    note_pair(facts, rows.ways_by_hand, ways, hand)
    note_pair(facts, rows.ways_by_stock, ways, outlook.position.stock_size // 3)
    note_pair(facts, rows.run_by_hand, _run_length(card, unseen) - 1, hand)
    note_pair(facts, rows.use_by_hand, use, hand)
    note_pair(facts, rows.finishes_by_pushed, _finishes(outlook, seat, card), pushed)
    cdef bint near_gift = (unseen ^ outlook.live) & (partners(card) | of_ranks(ranks_of(card))) != 0
    cdef bint kept_neighbour = card & fits != 0 and kept & (above(card) | beneath(card)) != 0
    note_pair(facts, rows.kept_neighbour_by_hand, kept_neighbour, hand)
    note_pair(facts, rows.near_gift_by_contested, near_gift, card & outlook.contested & ~fits != 0)


cdef inline void describe(const Outlook* outlook, Play play, Facts* facts) noexcept nogil:
    """Writes the facts of the position after a legal move, which must not go out."""
    cdef const Position* position = outlook.position
    cdef int mover = position.to_move, following = next_seat(position, mover)
    cdef Table table = play.table if lays_table(play.kind) else position.tables[mover]
    cdef Cards given = upcard_mask(position) if play.card == NO_CARD else bit(play.card)
    cdef Cards held = (position.hands[mover] | table.cards) & ~given
    cdef bint pushed = play.target != NOBODY, dies = play.kind == DECLINE and following == position.giver
    cdef int giver = play.target if pushed else position.giver if play.kind == DECLINE else mover
    cdef int turner = 0 if play.kind == GIVE else next_seat(position, giver)  # of the next card, if nobody takes this
    cdef int players = position.rules.players
    cdef const ValueRows* rows = <const ValueRows*>ROW_ZERO
    facts[0] = outlook.facts
    note_pair(facts, rows.kind_by_stock, play.kind, position.stock_size)
    note_pair(facts, rows.players_by_turner, players - 2, (turner - mover + players) % players)
    _note_holding(outlook, facts, &rows.holding, held, table)
    _note_prospects(outlook, facts, &rows.prospects, held, table, given)
    cdef bint slept = not pushed and given & fitting(table) != 0
    if not dies:
        note_pair(facts, rows.hand_by_slept, count_bits(held ^ table.cards), slept)
        following = play.target if pushed else following
        _note_offer(outlook, facts, &rows.offer, following, given, held ^ table.cards, pushed)
