"""What a seat has done, and a network that says how well a hand fits those deeds.

A hand only shrinks, so whatever it holds now, it held when it let each card go.
"""

from common.bits cimport bit, count_bits
from common.returns cimport NOBODY

from .deck cimport DECK, Cards, above, beneath, completers, in_melds, in_runs, of_ranks, ranks_of
from .distance cimport find_distance
from .game cimport GIVE, OFFERED, Play, Position, cards_in_hand, next_seat, tabled_cards, upcard_mask
from .melding cimport find_outs
from .network cimport OUTPUTS, Facts, Network, note, note_pair, run_network
from .patterns cimport PATTERNS, note_patterns, partners
from .tables cimport fitting

cdef enum:
    CLUE_ROWS = 1494

# What one seat has been seen to do. All is 0 where the history is unknown.
cdef struct Deeds:
    Cards refused  # upcards that it left
    Cards just_refused  # those since its last take, and so with the very holding that it has
    Cards discards
    Cards last_discard
    int takes

# Those, and what the table shows.
cdef struct Evidence:
    Deeds deeds
    Cards table, fits
    Cards contested  # cards that fit another seat's table
    Cards dangerous  # cards that lie near a meld on another table
    Cards gone  # cards that it can no longer hope for
    Facts facts  # those that do not depend on the hand
    int row  # the first after those


cdef inline void add_deed(Deeds* deeds, Play play, Cards upcard) noexcept nogil:
    """Adds a move, made on this upcard. A gift counts as a discard, if it was seen."""
    if play.card < 0:
        deeds.refused |= upcard
        deeds.just_refused |= upcard
        return
    deeds.just_refused, deeds.last_discard = 0, bit(play.card) if play.target == NOBODY else 0
    deeds.discards |= deeds.last_discard
    deeds.takes += play.kind != GIVE


cdef inline void gather_evidence(Evidence* evidence, const Position* position, int seat, Deeds deeds) noexcept nogil:
    cdef bint recalled = deeds.refused | deeds.discards != 0
    cdef int other = position.giver
    while position.phase == OFFERED and other != position.to_move:
        deeds.refused |= upcard_mask(position) * (other == seat)
        other = next_seat(position, other)
    deeds.refused = (deeds.refused | position.dead) & ~deeds.discards
    evidence.deeds, evidence.table, evidence.fits = deeds, position.tables[seat].cards, fitting(position.tables[seat])
    evidence.gone, evidence.contested = position.dead | (tabled_cards(position) ^ evidence.table), 0
    for other in range(position.players):
        evidence.contested |= fitting(position.tables[other]) * (other != seat)
    cdef Cards others = tabled_cards(position) ^ evidence.table
    evidence.dangerous = partners(in_runs(others)) | completers(others)
    cdef Facts* facts = &evidence.facts
    facts.count = 0
    cdef int row = note_pair(facts, 0, cards_in_hand(position, seat), 11, 1 + deeds.takes if recalled else 0, 6)
    row = note_pair(facts, row, position.hand_size - 7, 4, position.players - 2, 3)
    evidence.row = note(facts, row, position.stock_size // 3, 8)


cdef inline void describe_hand(const Evidence* evidence, Cards hand, Facts* facts) noexcept nogil:
    """Any change to the rows needs new weights."""
    cdef const Deeds* deeds = &evidence.deeds
    cdef Cards held = hand | evidence.table, live = DECK & ~(held | evidence.gone), loose = held & ~in_melds(held)
    cdef Cards pair_takes = completers(loose), takes = completers(held) & ~evidence.fits
    cdef Cards hand_takes = completers(hand) & ~pair_takes, ends = evidence.fits & hand
    cdef Cards plain_takes = hand_takes | ((above(ends) | beneath(ends)) & takes & ~pair_takes)
    cdef Cards lonely = loose & ~in_melds(loose | (pair_takes & live)), earlier = deeds.refused & ~deeds.just_refused
    cdef Cards outs = find_outs(held, 0) if count_bits(loose) <= 2 else 0
    cdef Cards discards = deeds.discards & ~(held | deeds.last_discard)
    facts[0] = evidence.facts
    cdef int row = evidence.row
    row = note_pair(facts, row, count_bits(pair_takes & deeds.just_refused), 3, count_bits(pair_takes & earlier), 3)
    row = note_pair(facts, row, count_bits(plain_takes & deeds.just_refused), 3, count_bits(plain_takes & earlier), 3)
    takes &= ~(pair_takes | plain_takes)
    row = note_pair(facts, row, count_bits(takes & deeds.just_refused), 3, count_bits(takes & earlier), 3)
    row = note_pair(facts, row, outs & deeds.just_refused != 0, 2, outs & earlier != 0, 2)
    if not evidence.table | deeds.discards:  # the hand is as it was dealt, so only its refusals can speak against it
        return
    note_patterns(facts, row + PATTERNS * (count_bits(evidence.table) > 5), hand, held, live)
    note_patterns(facts, row + 2 * PATTERNS, deeds.last_discard & ~held, held, live)
    note_patterns(facts, row + 3 * PATTERNS, discards, held, live)
    row = note_pair(facts, row + 4 * PATTERNS, count_bits(outs & live), 5, outs & deeds.discards != 0, 2)
    row = note_pair(facts, row, count_bits(loose), 8, count_bits(pair_takes & live), 8)
    row = note_pair(facts, row, count_bits(lonely), 5, count_bits(hand ^ loose), 7)
    row = note_pair(facts, row, count_bits(ends), 3, count_bits(hand & evidence.contested), 3)
    row = note_pair(facts, row, find_distance(held, evidence.table, evidence.gone), 7, count_bits(hand) // 2, 4)
    row = note_pair(facts, row, count_bits(loose), 7, count_bits(completers(held) & live), 12)
    row = note_pair(facts, row, count_bits(loose & evidence.dangerous), 4, count_bits(lonely & evidence.dangerous), 3)
    cdef Cards near = partners(deeds.discards) | of_ranks(ranks_of(deeds.discards))
    note_pair(facts, row, count_bits(loose & near), 5, count_bits(pair_takes & deeds.discards), 3)


cdef inline int plausibility(const Evidence* evidence, const Network* network, Cards hand) noexcept nogil:
    """The logarithm of how likely the hand is, give or take a constant."""
    cdef Facts facts
    cdef int[OUTPUTS] outputs
    describe_hand(evidence, hand, &facts)
    run_network(network, &facts, outputs)
    return outputs[0]
