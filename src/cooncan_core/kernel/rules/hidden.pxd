"""What one seat may know of a position, and how the rest may lie."""

from libc.stdint cimport uint8_t

from common.bits cimport bit, count_bits, lowest_index, nth_index, without_lowest
from common.chance cimport Generator, below, shuffle

from .deck cimport DECK, DECK_SIZE, NO_CARD, Cards
from .game cimport (
    EXCHANGE, MAX_PLAYERS, MAX_STOCK, UNSEEN, Position, cards_in_hand, next_seat, previous_seat, tabled_cards,
    upcard_mask,
)


cdef inline void hide_cards(Position* position, int seat) noexcept nogil:
    """Blanks the other hands, the stock, and the gifts that this seat neither made nor received."""
    cdef int other, received = -1 if position.phase == EXCHANGE else previous_seat(position, seat)
    for other in range(MAX_PLAYERS):
        if other != seat:
            position.hands[other] = 0
            if other != received and position.gifts[other] != NO_CARD:
                position.gifts[other] = UNSEEN
    for other in range(MAX_STOCK):
        position.stock[other] = 0


cdef inline Cards unseen_cards(const Position* position, int seat) noexcept nogil:
    return DECK & ~(position.hands[seat] | tabled_cards(position) | position.dead | upcard_mask(position))


cdef inline Cards unseen_gift(const Position* position, int seat) noexcept nogil:
    """The card that this seat gave, while it is still in the next seat's hand."""
    return bit(position.gifts[seat]) & unseen_cards(position, seat) if position.gifts[seat] >= 0 else 0


cdef inline void deal_unseen(Position* position, int seat, Generator* generator) noexcept nogil:
    """Fills in what `hide_cards` blanked, with every possible way as likely as any other."""
    cdef uint8_t[DECK_SIZE] deck
    cdef Cards gift = unseen_gift(position, seat), unseen = unseen_cards(position, seat) ^ gift
    cdef int count = 0, other, i
    while unseen:
        deck[count], count, unseen = lowest_index(unseen), count + 1, without_lowest(unseen)
    shuffle(deck, count, generator)
    for other in range(position.rules.players):
        if other == seat:
            continue
        position.hands[other] = gift if other == next_seat(position, seat) else 0
        while count_bits(position.hands[other]) < cards_in_hand(position, other):
            count -= 1
            position.hands[other] |= bit(deck[count])
        if position.phase == EXCHANGE and position.gifts[other] == UNSEEN:
            position.gifts[other] = nth_index(position.hands[other], below(generator, position.rules.hand_size))
    for i in range(count):
        position.stock[i] = deck[i]
