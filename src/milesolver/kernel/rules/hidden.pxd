"""What one seat may know of a game, and fair guesses at the rest.

A seat's view is a `Position` with the other hands, the stock's cards and the generator wiped. Their sizes and
`hidden` stay, since anyone can count them.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.chance cimport Generator, next_word, shuffle

from .deck cimport DECK_SIZE, KINDS, NO_CARD, Cards, among, count_in, with_card
from .game cimport Position
from .options cimport laid_at_once


cdef inline void hide_cards(Position* position, int seat) noexcept nogil:
    cdef int other
    for other in range(position.rules.players):
        if other != seat:
            position.hands[other] = 0
    memset(position.stock, 0, DECK_SIZE)
    position.generator = 0
    if seat != position.to_move:
        position.drawn = NO_CARD


cdef inline int unseen(const Position* position, int seat, int card) noexcept nogil:
    return position.hidden[card] - count_in(position.hands[seat], card)


cdef inline int list_unseen(const Position* position, int seat, Cards kinds, uint8_t* cards) noexcept nogil:
    cdef int card, count = 0
    for card in range(KINDS):
        if among(card, kinds):
            memset(cards + count, card, unseen(position, seat, card))
            count += unseen(position, seat, card)
    return count


cdef inline void deal_unseen(Position* position, int seat, Generator* generator) noexcept nogil:
    """Turn a seat's view into a whole game. Every way that the cards can lie is equally likely."""
    cdef uint8_t cards[DECK_SIZE]
    cdef Cards stock_only = laid_at_once(&position.rules)
    cdef int other, count = list_unseen(position, seat, ~stock_only, cards)
    shuffle(cards, count, generator)
    for other in range(position.rules.players):
        for _ in range(position.hand_sizes[other] if other != seat else 0):
            count -= 1
            position.hands[other] = with_card(position.hands[other], cards[count])
    if list_unseen(position, seat, stock_only, cards + count):
        shuffle(cards, position.stock_size, generator)
    memcpy(position.stock, cards, position.stock_size)
    if position.rules.reshuffle:
        position.generator = next_word(generator)
