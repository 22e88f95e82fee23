"""Deals the unseen cards so that each hand comes about as often as it fits what its owner has done.

The hand network proposes a hand. Its owner's moves are then judged again with that hand, and the worse they look, the
more likely it is to be turned down. Without that test the guessed hands are weaker than real ones.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from common.bits cimport bit, count_bits, lowest_index, without_lowest
from common.chance cimport Generator, below

from ..rules.deck cimport DECK_SIZE, NO_CARD, Cards
from ..rules.game cimport EXCHANGE, GIVE, MAX_PLAYERS, UNSEEN, Play, Position, next_seat, previous_seat, upcard_mask
from ..rules.hidden cimport deal_unseen, unseen_gift
from .clues cimport Evidence, observe_gift, plausibility
from .memo cimport Memo, Verdict, find_verdict
from .network cimport CERTAIN, DOUBLING, Network, odds
from .policy cimport WIN, Shortlist, greedy_play, rank_moves

cdef enum:
    SWAPS = 10  # tried for each proposal, and then
    SWAPS_PER_CARD = 3
    TRIES = 6  # the last proposal stands, so a careless player's hand is still guessed in time
    HALVING = WIN // 15  # a regret that halves the odds of a hand
    WORST = WIN // 5  # no one move counts for more, since anyone may blunder
    MEMORY = 40  # moves of each seat

# A move, and the position before it. The mover's hand there has just the cards that have left it since.
cdef struct Turn:
    Position position
    Play play

cdef struct History:
    int count
    Turn[MEMORY] turns

# What a seat's guessed hands are judged by.
cdef struct Judge:
    Evidence evidence
    const History* history
    const Network* hands
    const Network* values
    Memo* memo
    int seat, gift  # the card that it is taken to have given unseen, or NO_CARD

# The unseen cards that no guessed hand has yet.
cdef struct Pile:
    int size
    uint8_t[DECK_SIZE] cards


cdef inline void add_turn(History* history, const Position* position, Play play) noexcept nogil:
    """Adds the next move of one seat. The exchange is left out, since it changes the hand out of sight."""
    cdef int seat = position.to_move, i
    cdef Cards shown = play.table.cards & ~(position.tables[seat].cards | upcard_mask(position))
    if play.kind == GIVE:
        return
    if history.count < MEMORY:
        history.turns[history.count] = Turn(position[0], play)
        history.turns[history.count].position.hands[seat] = 0
        history.count += 1
    for i in range(history.count):
        history.turns[i].position.hands[seat] |= shown if play.card == NO_CARD else shown | bit(play.card)


cdef inline int _regret(const Turn* turn, const Network* values, Cards hand) noexcept nogil:
    """How much worse than the best the move would have been, however its melds were laid."""
    cdef Position position = turn.position
    cdef Shortlist best
    cdef Play play
    cdef int i
    position.hands[position.to_move] |= hand
    rank_moves(&position, values, &best)
    for i in range(best.count):
        play = best.options[i].play
        if play.kind == turn.play.kind and play.card == turn.play.card and play.target == turn.play.target:
            return min(best.options[0].worth - best.options[i].worth, WORST)
    return WORST if best.count else 0


cdef inline int _doubt(const Judge* judge, Cards hand) noexcept nogil:
    """The regrets of all the moves, as a shortfall for `odds`."""
    cdef int total = 0, i
    cdef bint is_known
    cdef Verdict* verdict = find_verdict(judge.memo, hand, 1 + judge.seat, &is_known)
    if not is_known:
        for i in range(judge.history.count):
            total += _regret(&judge.history.turns[i], judge.values, hand)
        verdict.value = total // 16 * DOUBLING // (HALVING // 16)
    return verdict.value


cdef inline int _standing(const Judge* judge, Cards hand) noexcept nogil:
    cdef bint is_known
    cdef Verdict* verdict = find_verdict(judge.memo, hand, 1 + judge.seat + MAX_PLAYERS * (2 + judge.gift), &is_known)
    if not is_known:
        verdict.value = plausibility(&judge.evidence, judge.hands, hand)
    return verdict.value


cdef inline Pile _gather(const Position* position, int viewer, Cards gift) noexcept nogil:
    """The stock, and on it the other hands, with the next seat's on top."""
    cdef Pile pile
    cdef Cards cards
    cdef int seat = previous_seat(position, viewer)
    pile.size = position.stock_size
    memcpy(pile.cards, position.stock, pile.size)
    while seat != viewer:
        cards, seat = position.hands[seat] & ~gift, previous_seat(position, seat)
        while cards:
            pile.cards[pile.size], cards = lowest_index(cards), without_lowest(cards)
            pile.size += 1
    return pile


cdef inline Cards _propose_hand(
    Pile* pile, int count, Cards hand, const Judge* judge, Generator* generator
) noexcept nogil:
    """Metropolis sampling: swaps the `count` cards of the hand that lie just above the pile with those in it."""
    cdef int standing = _standing(judge, hand), place, pick, trial, swap
    cdef Cards swapped
    for swap in range(min(SWAPS + SWAPS_PER_CARD * count, 3 * count * pile.size)):
        pick, place = pile.size + swap % count, below(generator, pile.size)
        swapped = hand ^ bit(pile.cards[pick]) ^ bit(pile.cards[place])
        trial = _standing(judge, swapped)
        # No swap is certain, or two equal hands would just take turns.
        if below(generator, CERTAIN + CERTAIN // 16) < odds(max(standing - trial, 0)):
            pile.cards[pick], pile.cards[place] = pile.cards[place], pile.cards[pick]
            hand, standing = swapped, trial
    return hand


cdef inline void _choose_gifts(Position* position, int viewer, const Network* values) noexcept nogil:
    """The other seats that have given a card in this exchange gave the one that `greedy` would."""
    cdef Position then = position[0]
    cdef int seat
    for seat in range(position.to_move):
        if seat != viewer:
            then.to_move = seat
            position.gifts[seat] = greedy_play(&then, values).card


cdef inline void deal_likely(
    Position* position, int viewer, const Evidence* evidence, const History* history, const Network* hands,
    const Network* values, Memo* memo, Generator* generator,
) noexcept nogil:
    """Deals the unseen cards to fit the `evidence` and `history` of each seat. The next seat has the first pick."""
    deal_unseen(position, viewer, generator)
    if position.phase == EXCHANGE:
        _choose_gifts(position, viewer, values)
        return
    cdef Judge judge
    cdef Cards gift = unseen_gift(position, viewer), hand, shown
    cdef Pile pile = _gather(position, viewer, gift)
    cdef int seat = next_seat(position, viewer), count, tried, i
    while seat != viewer:
        hand, count = position.hands[seat] & gift, count_bits(position.hands[seat] & ~gift)
        pile.size -= count
        for i in range(count):
            hand |= bit(pile.cards[pile.size + i])
        judge = Judge(evidence[seat], history + seat, hands, values, memo, seat, NO_CARD)
        if position.gifts[seat] == UNSEEN and pile.size:  # some card was its worst, and any will show what that means
            judge.gift = pile.cards[below(generator, pile.size)]
            observe_gift(&judge.evidence.observed, judge.gift)
        shown = judge.evidence.observed.refused | judge.evidence.observed.discards | judge.evidence.table
        for tried in range(1, TRIES + 1 if shown and count and pile.size else 0):
            hand = _propose_hand(&pile, count, hand, &judge, generator)
            if tried == TRIES or below(generator, CERTAIN) < odds(_doubt(&judge, hand)):
                break
        position.hands[seat], seat = hand, next_seat(position, seat)
    memcpy(position.stock, pile.cards, pile.size)
