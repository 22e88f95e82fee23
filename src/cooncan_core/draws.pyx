"""Plays with each card chosen only when it leaves the stock, for frameworks in which chance is a player."""

from libc.stdint cimport uint8_t

from common.bits cimport bit, lowest_index, without_lowest
from common.flags cimport write_flags
from common.returns cimport NOBODY, losing_return

from .kernel.deck cimport DECK, DECK_SIZE, Cards
from .kernel.game cimport Position, deal_deck, dealt_to
from .positions cimport blank_position
from .state cimport State, new_state


cdef Cards _without(Cards pool, bytes cards) except? 0:
    cdef uint8_t card
    for card in cards:
        if card >= DECK_SIZE or not pool & bit(card):
            raise ValueError(f"card {card} cannot come next")
        pool ^= bit(card)
    return pool


cdef bytes _in_order(bytes first, Cards rest):
    cdef list cards = list(first)
    while rest:
        cards.append(lowest_index(rest))
        rest = without_lowest(rest)
    return bytes(cards)


cdef tuple _wanted(object seat, Cards pool):
    cdef bytearray copies = bytearray(DECK_SIZE)
    write_flags(copies, pool, DECK_SIZE)
    return seat, bytes(copies)


def deal_with(rules, bytes cards not None):
    """The opening in which the deck starts with these cards.

    If that takes more cards, the answer is instead the seat that gets the next (None for the upcard), and how many
    copies of each card could come.
    """
    cdef Position position = blank_position(rules)
    cdef Cards pool = _without(DECK, cards)
    deck = _in_order(cards, pool)
    deal_deck(&position, deck)
    cdef State state = new_state(&position, rules, None)
    state.origin = "dealt"
    if len(cards) >= DECK_SIZE - position.stock_size:
        return state
    cdef int seat = dealt_to(&position, len(cards))
    return _wanted(None if seat == NOBODY else seat, pool)


def play_with(State state not None, move, bytes cards not None):
    """Play a move as if the stock started with these cards."""
    cdef State stacked = new_state(&state.position, state.rules, state.past)
    cdef int place, size = state.position.stock_size
    cdef Cards pool = 0
    for place in range(size):
        pool |= bit(state.position.stock[place])
    pool = _without(pool, cards)
    stock = _in_order(cards, pool)
    for place in range(size):
        stacked.position.stock[size - 1 - place] = stock[place]
    stacked.origin = (state,)
    cdef State after = stacked.play(move)
    return after if len(cards) >= size - after.position.stock_size else _wanted(None, pool)


def lowest_return(rules):
    return losing_return(blank_position(rules).players - 1)
