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


cdef inline void deal_unseen(Game* game, int seat, const Cards* lacks, Generator* generator) noexcept nogil:
    """Turn a seat's sight into a whole game. With no `lacks`, every way that the cards can lie is equally likely.

    `lacks` gives, by seat, the kinds to keep out of a hand for as long as there are others to fill it.
    """
    cdef uint8_t cards[DECK_SIZE]
    cdef Cards stock_only = SAFETIES if game.rules.auto_safeties else 0
    cdef int other, place, count = list_unseen(game, seat, ~stock_only, cards)
    shuffle(cards, count, generator)
    for other in range(game.rules.players):
        place = count - 1
        for _ in range(game.hand_sizes[other] if other != seat else 0):
            while lacks and place > 0 and among(cards[place], lacks[other]):
                place -= 1
            game.hands[other] = with_card(game.hands[other], cards[place])
            count -= 1
            cards[place] = cards[count]
            place = max(place - 1, 0)
        if lacks and lacks[other]:  # the cards passed over have gathered at the end
            shuffle(cards, count, generator)
    if list_unseen(game, seat, stock_only, cards + count):
        shuffle(cards, game.stock_size, generator)
    memcpy(game.stock, cards, game.stock_size)
    if game.rules.reshuffle:
        game.generator = next_word(generator)
