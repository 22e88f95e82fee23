"""What one seat may know of a game, and fair guesses at the rest.

A seat's view is a `Position` with the other hands, the stock's cards and the generator wiped. Their sizes,
`hidden` and `taken` stay, since anyone can count them. After a reshuffle, its `Trail` says more.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from common.chance cimport Generator, next_word, shuffle

from .deck cimport ALL_KINDS, DECK_SIZE, KINDS, NO_CARD, Cards, among, count_among, count_in, with_card
from .game cimport Position
from .options cimport MAX_SEATS, laid_at_once
from .trail cimport STILL_HELD, Link, Trail, draw_from

cdef struct Loose:  # the unseen cards that may be in the stock, and the room for them in each hand
    uint8_t counts[KINDS]
    int places[MAX_SEATS]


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


cdef inline int unplaced(const Position* position, int seat, int card) noexcept nogil:
    """The unseen copies of a card, less those that other seats are known to have taken."""
    cdef int other, count = unseen(position, seat, card)
    for other in range(position.rules.players if position.rules.draw_discard else 0):
        count -= count_in(position.taken[other], card) * (other != seat)
    return count


cdef inline Loose deal_known(Position* position, int seat, Trail* reading, Generator* generator) noexcept nogil:
    """Deals the cards that were taken, and those that a `reading`, unless NULL, keeps out of the stock."""
    cdef Loose loose
    cdef const Link* link
    cdef int other, card, index
    for other in range(position.rules.players):
        loose.places[other] = position.hand_sizes[other] * (other != seat)
        if position.taken[other] and other != seat:
            position.hands[other] = position.taken[other]
            loose.places[other] -= count_among(position.taken[other], ALL_KINDS)
    for card in range(KINDS):
        loose.counts[card] = reading.piles[reading.stock].counts[card] if reading else unplaced(position, seat, card)
    for index in range(reading.length if reading else 0):
        link = &reading.links[index]
        if link.other == STILL_HELD and link.pile != reading.stock:
            card = draw_from(&reading.piles[link.pile], generator)
            position.hands[link.seat] = with_card(position.hands[link.seat], card)
            loose.places[link.seat] -= 1
    return loose


cdef inline int _list_loose(const Loose* loose, Cards kinds, uint8_t* cards) noexcept nogil:
    cdef int card, count = 0
    for card in range(KINDS):
        if among(card, kinds):
            memset(cards + count, card, loose.counts[card])
            count += loose.counts[card]
    return count


cdef inline void deal_unseen(Position* position, int seat, Trail* reading, Generator* generator) noexcept nogil:
    """Turn a seat's view into a whole game. The cards that it cannot place are dealt uniformly."""
    cdef uint8_t cards[DECK_SIZE]
    cdef Loose loose = deal_known(position, seat, reading, generator)
    cdef Cards stock_only = laid_at_once(&position.rules)
    cdef int other, count = _list_loose(&loose, ~stock_only, cards)
    shuffle(cards, count, generator)
    for other in range(position.rules.players):
        for _ in range(loose.places[other]):
            count -= 1
            position.hands[other] = with_card(position.hands[other], cards[count])
    if _list_loose(&loose, stock_only, cards + count):
        shuffle(cards, position.stock_size, generator)
    memcpy(position.stock, cards, position.stock_size)
    if position.rules.reshuffle:
        position.generator = next_word(generator)
