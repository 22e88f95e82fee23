"""Plays with each card chosen only when it is drawn, for frameworks in which chance is a player.

The game itself does the drawing, from a stock that has been stacked for it.
"""

from libc.stdint cimport uint8_t

from common.returns cimport NOBODY, losing_return

from .cars cimport read_rules
from .kernel.actions cimport COUP_FOURRE, DISCARDS, card_of
from .kernel.car cimport Options
from .kernel.deck cimport DECK_SIZE, HAND_SIZE, KINDS, NO_CARD
from .kernel.game cimport Position, apply_action, deal_deck, dealt_to, fill_deck
from .moves cimport Move, legal_action
from .state cimport State, new_state


cdef bytearray _counts(const uint8_t* cards, int count):
    cdef bytearray copies = bytearray(KINDS)
    cdef int place
    for place in range(count):
        copies[cards[place]] += 1
    return copies


cdef int _take(bytearray copies, bytes cards) except -1:
    cdef uint8_t card
    for card in cards:
        if card >= KINDS or not copies[card]:
            raise ValueError(f"card {card} cannot come next")
        copies[card] -= 1
    return 0


cdef bytearray _bring_forward(uint8_t* pile, int size, bytes cards):
    """Sort a pile so that it starts with these cards, and count the others."""
    cdef bytearray copies = _counts(pile, size)
    cdef int card, place
    _take(copies, cards)
    for place in range(len(cards)):
        pile[place] = cards[place]
    place = len(cards)
    for card in range(KINDS):
        for _ in range(<int>copies[card]):
            pile[place] = card
            place += 1
    return copies


cdef int _next_served(const Options* rules, bytes cards):
    """Who gets the next card of an opening: the first seat that these cards leave short, or else the leader."""
    cdef Position position
    cdef int seat
    if len(cards) < HAND_SIZE * rules.players:
        return dealt_to(len(cards))
    deal_deck(&position, rules, cards, len(cards), 0, 0)
    for seat in range(rules.players):
        if position.hand_sizes[seat] < HAND_SIZE:
            return seat
    return 0


def deal_with(rules, bytes cards not None):
    """The opening in which the deck starts with these cards.

    If that takes more cards, the answer is instead the seat that gets the next, and how many copies of each card
    could come.
    """
    cdef Options options
    cdef uint8_t deck[DECK_SIZE]
    cdef State state = new_state(rules, None)
    read_rules(rules, &options)
    cdef int size = fill_deck(deck, options.short_deck)
    copies = _bring_forward(deck, size, cards)
    deal_deck(&state.position, &options, deck, size, 0, 0)
    state.origin = deck[:size]
    return state if len(cards) >= size - state.position.stock_size else (_next_served(&options, cards), bytes(copies))


def play_with(State state not None, Move move not None, bytes cards not None):
    """Play a move as if the stock, and then any reshuffled discards, started with these cards."""
    cdef Position stacked = state.position
    cdef uint8_t stock[DECK_SIZE]
    cdef int action = legal_action(&stacked, move), size = stacked.stock_size, place
    cdef bint discarding = DISCARDS <= action < COUP_FOURRE
    copies = _bring_forward(stacked.stock, size, cards[:size])
    stock = stacked.stock
    for place in range(size):
        stacked.stock[size - 1 - place] = stock[place]

    cdef State after = new_state(state.rules, (state.past, stacked.to_move, move))
    after.position = stacked
    apply_action(&after.position, action)
    cdef int drawn = size + stacked.discard_count + discarding
    drawn -= after.position.stock_size + after.position.discard_count
    if len(cards) > drawn:
        raise ValueError(f"the move draws {drawn} cards, not {len(cards)}")
    if drawn > size and len(cards) >= size:
        copies = _counts(stacked.discards, stacked.discard_count)
        if discarding:
            copies[card_of(action)] += 1
        _take(copies, cards[size:])
    if len(cards) < drawn:
        return stacked.to_move if after.position.to_move == NOBODY else after.position.to_move, bytes(copies)

    # A reshuffle cannot be stacked, so try seeds. It serves two cards at most, and mostly takes a dozen tries.
    while drawn > size and not (
        after.position.drawn in (NO_CARD, cards[drawn - 1])
        and _counts(after.position.stock, after.position.stock_size) == copies
    ):
        stacked.generator += 1
        after.position = stacked
        apply_action(&after.position, action)
    cdef State before = new_state(state.rules, state.past)
    before.position, before.origin, after.origin = stacked, (state,), before
    return after


def lowest_return(rules):
    """A loser's return under rules with no scoring."""
    return losing_return(rules._sides - 1)
