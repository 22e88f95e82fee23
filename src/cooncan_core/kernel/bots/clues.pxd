"""What a seat has done, and a network that says how well a hand fits that.

A hand only shrinks, so whatever it holds now, it held when it let each card go.
"""

from common.bits cimport bit, count_bits
from common.network cimport OUTPUTS
from common.returns cimport NOBODY

from ..rules.deck cimport DECK, Cards, above, beneath, completers, in_melds, in_runs, of_ranks, ranks_of
from ..rules.distance cimport find_distance
from ..rules.game cimport GIVE, OFFERED, Play, Position, cards_in_hand, next_seat, tabled_cards, upcard_mask
from ..rules.melding cimport find_outs
from ..rules.tables cimport fitting
from .network cimport ROW_ZERO, Facts, Network, note, note_pair, run_network
from .patterns cimport PATTERNS, note_patterns, partners

# The rows, as `network.h` lays them out. Any change needs new weights. Each `refused` feature counts the takes of one
# kind that the hand would have had among the cards just refused, and among those refused earlier.
cdef struct ClueRows:
    char[11][6] hand_by_takes
    char[4][3] hand_size_by_players
    char[8] stock
    char[3][3] refused_pairs
    char[3][3] refused_plain
    char[3][3] refused_others
    char[2][2] refused_outs
    char[2][PATTERNS] hand_patterns  # by whether the table has more than five cards
    char[PATTERNS] last_discard_pattern
    char[PATTERNS] discard_patterns
    char[5][2] outs_by_discarded
    char[8][8] loose_by_pair_takes
    char[5][7] lonely_by_melded
    char[3][3] hits_by_contested
    char[7][4] distance_by_hand
    char[7][12] loose_by_takes
    char[4][3] dangerous  # loose cards by lonely ones
    char[5][3] near_discards_by_takes

# What one seat has been seen to do. All is 0 where the history is unknown.
cdef struct Observed:
    Cards refused  # upcards that it left
    Cards just_refused  # those since its last take, and so with the very holding that it has
    Cards discards
    Cards last_discard
    int takes

# Those, and what the table shows.
cdef struct Evidence:
    Observed observed
    Cards table, fits
    Cards contested  # cards that fit another seat's table
    Cards dangerous  # cards that lie near a meld on another table
    Cards gone  # cards that it can no longer hope for
    Facts facts  # those that do not depend on the hand


cdef inline void observe_move(Observed* observed, Play play, Cards upcard) noexcept nogil:
    """Adds a move, made on this upcard. The position remembers a gift, which its move may hide."""
    if play.kind == GIVE:
        return
    if play.card < 0:
        observed.refused |= upcard
        observed.just_refused |= upcard
        return
    observed.just_refused, observed.last_discard = 0, bit(play.card) if play.target == NOBODY else 0
    observed.discards |= observed.last_discard
    observed.takes += 1


cdef inline void observe_gift(Observed* observed, int card) noexcept nogil:
    """Adds the gift, which counts as the discard before any other."""
    observed.discards |= bit(card)
    if not observed.takes:
        observed.last_discard = bit(card)


cdef inline void gather_evidence(
    Evidence* evidence, const Position* position, int seat, Observed observed
) noexcept nogil:
    if position.gifts[seat] >= 0:
        observe_gift(&observed, position.gifts[seat])
    cdef bint recalled = observed.refused | observed.discards != 0
    cdef int other = position.giver
    while position.phase == OFFERED and other != position.to_move:
        observed.refused |= upcard_mask(position) * (other == seat)
        other = next_seat(position, other)
    observed.refused = (observed.refused | position.dead) & ~observed.discards
    evidence.table, evidence.fits = position.tables[seat].cards, fitting(position.tables[seat])
    evidence.observed = observed
    evidence.gone, evidence.contested = position.dead | (tabled_cards(position) ^ evidence.table), 0
    for other in range(position.rules.players):
        evidence.contested |= fitting(position.tables[other]) * (other != seat)
    cdef Cards others = tabled_cards(position) ^ evidence.table
    evidence.dangerous = partners(in_runs(others)) | completers(others)
    cdef Facts* facts = &evidence.facts
    cdef const ClueRows* rows = <const ClueRows*>ROW_ZERO
    facts.count = 0
    note_pair(facts, rows.hand_by_takes, cards_in_hand(position, seat), 1 + observed.takes if recalled else 0)
    note_pair(facts, rows.hand_size_by_players, position.rules.hand_size - 7, position.rules.players - 2)
    note(facts, rows.stock, position.stock_size // 3)


cdef inline void describe_hand(const Evidence* evidence, Cards hand, Facts* facts) noexcept nogil:
    """Writes the facts of a hand that the seat may hold."""
    cdef const Observed* observed = &evidence.observed
    cdef Cards held = hand | evidence.table, live = DECK & ~(held | evidence.gone), loose = held & ~in_melds(held)
    cdef Cards pair_takes = completers(loose), takes = completers(held) & ~evidence.fits
    cdef Cards hand_takes = completers(hand) & ~pair_takes, ends = evidence.fits & hand
    cdef Cards plain_takes = hand_takes | ((above(ends) | beneath(ends)) & takes & ~pair_takes)
    cdef Cards lonely = loose & ~in_melds(loose | (pair_takes & live))
    cdef Cards lately = observed.just_refused, earlier = observed.refused & ~lately
    cdef Cards outs = find_outs(held, 0) if count_bits(loose) <= 2 else 0
    cdef Cards discards = observed.discards & ~(held | observed.last_discard)
    cdef const ClueRows* rows = <const ClueRows*>ROW_ZERO
    facts[0] = evidence.facts
    note_pair(facts, rows.refused_pairs, count_bits(pair_takes & lately), count_bits(pair_takes & earlier))
    note_pair(facts, rows.refused_plain, count_bits(plain_takes & lately), count_bits(plain_takes & earlier))
    takes &= ~(pair_takes | plain_takes)
    note_pair(facts, rows.refused_others, count_bits(takes & lately), count_bits(takes & earlier))
    note_pair(facts, rows.refused_outs, outs & lately != 0, outs & earlier != 0)
    if not evidence.table | observed.discards:  # the hand is as it was dealt, so only its refusals can speak against it
        return
    note_patterns(facts, rows.hand_patterns[count_bits(evidence.table) > 5], hand, held, live)
    note_patterns(facts, rows.last_discard_pattern, observed.last_discard & ~held, held, live)
    note_patterns(facts, rows.discard_patterns, discards, held, live)
    note_pair(facts, rows.outs_by_discarded, count_bits(outs & live), outs & observed.discards != 0)
    note_pair(facts, rows.loose_by_pair_takes, count_bits(loose), count_bits(pair_takes & live))
    note_pair(facts, rows.lonely_by_melded, count_bits(lonely), count_bits(hand ^ loose))
    note_pair(facts, rows.hits_by_contested, count_bits(ends), count_bits(hand & evidence.contested))
    note_pair(facts, rows.distance_by_hand, find_distance(held, evidence.table, evidence.gone), count_bits(hand) // 2)
    note_pair(facts, rows.loose_by_takes, count_bits(loose), count_bits(completers(held) & live))
    note_pair(facts, rows.dangerous, count_bits(loose & evidence.dangerous), count_bits(lonely & evidence.dangerous))
    cdef Cards near = partners(observed.discards) | of_ranks(ranks_of(observed.discards))
    note_pair(facts, rows.near_discards_by_takes, count_bits(loose & near), count_bits(pair_takes & observed.discards))


cdef inline int plausibility(const Evidence* evidence, const Network* network, Cards hand) noexcept nogil:
    """The logarithm of how likely the hand is, give or take a constant."""
    cdef Facts facts
    cdef int[OUTPUTS] outputs
    describe_hand(evidence, hand, &facts)
    run_network(network, &facts, outputs)
    return outputs[0]
