"""What one seat may know of a game, and fair guesses at the rest.

A seat's view is a `Position` with the other hands, the stock's cards and the generator wiped. Their sizes and
`hidden` stay, since anyone can count them. So do its own `stock_limits`: an unseen card beyond them is in a hand.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.chance cimport Generator, below, next_word, shuffle

from .deck cimport DECK_SIZE, KINDS, NO_CARD, Cards, among, count_in, with_card
from .game cimport LIMIT_BYTES, UNLIMITED, Position
from .options cimport MAX_SEATS, laid_at_once


cdef inline void hide_cards(Position* position, int seat) noexcept nogil:
    cdef int other
    for other in range(position.rules.players):
        if other != seat:
            position.hands[other] = 0
            memset(position.stock_limits[other], UNLIMITED, LIMIT_BYTES)
    memset(position.stock, 0, DECK_SIZE)
    position.generator = 0
    if seat != position.to_move:
        position.drawn = NO_CARD


cdef inline int unseen(const Position* position, int seat, int card) noexcept nogil:
    return position.hidden[card] - count_in(position.hands[seat], card)


cdef inline int may_be_in_stock(const Position* position, int seat, int card) noexcept nogil:
    return min(unseen(position, seat, card), <int>(position.stock_limits[seat][card // 2] >> card % 2 * 4 & 15))


cdef inline void deal_known(Position* position, int seat, int* places, Generator* generator) noexcept nogil:
    """Deals the unseen cards that cannot be in the stock, and writes the `places` that each hand then has free."""
    cdef int other, card, pick, free = 0
    for other in range(position.rules.players):
        places[other] = position.hand_sizes[other] * (other != seat)
        free += places[other]
    for card in range(KINDS):
        for _ in range(unseen(position, seat, card) - may_be_in_stock(position, seat, card)):
            other, pick = 0, below(generator, free)
            while pick >= places[other]:
                other, pick = other + 1, pick - places[other]
            position.hands[other] = with_card(position.hands[other], card)
            places[other], free = places[other] - 1, free - 1


cdef inline int _list_loose(const Position* position, int seat, Cards kinds, uint8_t* cards) noexcept nogil:
    cdef int card, count = 0
    for card in range(KINDS):
        if among(card, kinds):
            memset(cards + count, card, may_be_in_stock(position, seat, card))
            count += may_be_in_stock(position, seat, card)
    return count


cdef inline void deal_unseen(Position* position, int seat, Generator* generator) noexcept nogil:
    """Turn a seat's view into a whole game. The cards that it cannot place are dealt uniformly."""
    cdef uint8_t cards[DECK_SIZE]
    cdef int places[MAX_SEATS]
    cdef Cards stock_only = laid_at_once(&position.rules)
    cdef int other, count = _list_loose(position, seat, ~stock_only, cards)
    deal_known(position, seat, places, generator)
    shuffle(cards, count, generator)
    for other in range(position.rules.players):
        for _ in range(places[other]):
            count -= 1
            position.hands[other] = with_card(position.hands[other], cards[count])
    if _list_loose(position, seat, stock_only, cards + count):
        shuffle(cards, position.stock_size, generator)
    memcpy(position.stock, cards, position.stock_size)
    if position.rules.reshuffle:
        position.generator = next_word(generator)
