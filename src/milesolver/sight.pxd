"""What one seat may know of a game, and fair guesses at the rest.

A seat's sight is a `Game` with the other hands, the stock's cards and the generator wiped. Their sizes and
`hidden` stay, since anyone can count them.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.chance cimport Generator, next_word, shuffle

from .deck cimport DECK_SIZE, KINDS, NO_CARD, SAFETIES, Cards, among, count_in, with_card
from .game cimport Game


cdef inline void hide_from(Game* game, int seat) noexcept nogil:
    cdef int other
    for other in range(game.rules.players):
        if other != seat:
            game.hands[other] = 0
    memset(game.stock, 0, DECK_SIZE)
    game.generator = 0
    if seat != game.to_move:
        game.drawn = NO_CARD


cdef inline int unseen(const Game* game, int seat, int card) noexcept nogil:
    return game.hidden[card] - count_in(game.hands[seat], card)


cdef inline int list_unseen(const Game* game, int seat, Cards kinds, uint8_t* cards) noexcept nogil:
    cdef int card, count = 0
    for card in range(KINDS):
        if among(card, kinds):
            memset(cards + count, card, unseen(game, seat, card))
            count += unseen(game, seat, card)
    return count


cdef inline void deal_unseen(Game* game, int seat, Generator* generator) noexcept nogil:
    """Turn a seat's sight into a whole game, with every way that the unseen cards can lie equally likely."""
    cdef uint8_t cards[DECK_SIZE]
    cdef Cards stock_only = SAFETIES if game.rules.auto_safeties else 0
    cdef int other, count = list_unseen(game, seat, ~stock_only, cards)
    shuffle(cards, count, generator)
    for other in range(game.rules.players):
        if other != seat:
            for _ in range(game.hand_sizes[other]):
                count -= 1
                game.hands[other] = with_card(game.hands[other], cards[count])
    if list_unseen(game, seat, stock_only, cards + count):
        shuffle(cards, game.stock_size, generator)
    memcpy(game.stock, cards, game.stock_size)
    if game.rules.reshuffle:
        game.generator = next_word(generator)
