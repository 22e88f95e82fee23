# `Event`, and the events of a hand.

from libc.stdint cimport uint8_t

from common.chance cimport shuffle
from common.returns cimport NOBODY

from .cards cimport card_at, read_cards
from .kernel.actions cimport COUP_FOURRE, DISCARDS, card_of
from .kernel.car cimport laid_at_once
from .kernel.deck cimport FIRST_SAFETY, HAND_SIZE, Cards, among
from .kernel.game cimport OVER, Position
from .moves cimport Move, legal_action

from _cardkit.events import BaseEvent
from milesolver._kinds import EventKind


class Event(BaseEvent):
    """One thing that happened in a hand. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    >>> drew = Event.parse("0 draw Feu Vert")
    >>> drew.kind, drew.seat, drew.cards
    ('draw', 0, (Card('roll'),))
    >>> Event.parse("1 play stop @0").move
    Move.parse('play stop @0')
    """

    __slots__ = ()

    _MOVE, _KINDS, _LAST_SEAT, _BETWEEN_CARDS = Move, EventKind, 5, ", "
    _PRIVATE = ("deal", "draw")
    _SHAPES = {
        "deal": (True, 6, 6),
        "draw": (True, 1, 1),
        "safety": (True, 1, 1),
        "move": (True, 0, 0),
        "reshuffle": (False, 0, 0),
        "end": (None, 0, 0),
    }

    @staticmethod
    def _read_cards(cards):
        return [card_at(card) for card in read_cards(cards)]

    def to_dict(self):
        """Return the event's `text` and its parts, as plain values."""
        from milesolver._dicts import event_dict

        return event_dict(self)


cdef bint _tell_draw(int seat, int card, Cards automatic, list events) except -1:
    """Returns whether the card was laid at once."""
    events.append(Event._make(EventKind.DRAW, seat, (card_at(card),)))
    if among(card, automatic):
        events.append(Event._make(EventKind.SAFETY, seat, (card_at(card),)))
    return among(card, automatic)


cdef list opening_events(State start):
    """The steps of `deal_deck`, from the deck that it was given."""
    if type(start.origin) is not bytes:
        return []
    cdef bytes deck = start.origin
    cdef Cards automatic = laid_at_once(&start.position.rules)
    cdef int seat, card, players = start.position.rules.players
    hands = [sorted(deck[HAND_SIZE * seat:HAND_SIZE * (seat + 1)]) for seat in range(players)]
    stock = iter(deck[HAND_SIZE * players:])
    events = [
        Event._make(EventKind.DEAL, seat, tuple([card_at(card) for card in hands[seat]])) for seat in range(players)
    ]
    for seat in range(players):
        for card in hands[seat]:
            if among(card, automatic):
                events.append(Event._make(EventKind.SAFETY, seat, (card_at(card),)))
                while _tell_draw(seat, next(stock), automatic, events):
                    pass
    while _tell_draw(start.position.to_move, next(stock), automatic, events):
        pass
    return events


cdef int count_drawn(const Position* before, int action, const Position* after) noexcept nogil:
    cdef int loose = before.stock_size + before.discard_count + (DISCARDS <= action < COUP_FOURRE)
    return loose - after.stock_size - after.discard_count


cdef int tell_move(State before, Move move, State after, list events) except -1:
    """Add what follows from a move."""
    cdef Position piles = before.position
    cdef int action = legal_action(&piles, move), place, seat = after.position.to_move
    cdef uint8_t card
    if DISCARDS <= action < COUP_FOURRE:
        piles.discards[piles.discard_count] = card_of(action)
        piles.discard_count += 1
    if action == COUP_FOURRE:
        seat = piles.to_move
    for place in range(count_drawn(&before.position, action, &after.position)):
        if place == piles.stock_size:
            events.append(Event._make(EventKind.RESHUFFLE, None))
            shuffle(piles.discards, piles.discard_count, &piles.generator)
        if place < piles.stock_size:
            card = piles.stock[piles.stock_size - 1 - place]
        else:
            card = piles.discards[place - piles.stock_size]
        _tell_draw(_drawer(&piles, &after.position, seat, card), card, laid_at_once(&piles.rules), events)
    if after.position.phase == OVER:
        events.append(Event._make(EventKind.END, None if after.position.winner == NOBODY else piles.to_move))
    return 0


cdef int _drawer(const Position* before, const Position* after, int mover, int card) noexcept nogil:
    """The next mover; but in a built position a seat with no cards may draw only safeties, and lose its turn."""
    cdef int step, seat
    for step in range(before.rules.players if among(card, laid_at_once(&before.rules)) else 0):
        seat = (before.to_move + 1 + step) % before.rules.players
        if among(card - FIRST_SAFETY, after.cars[seat % before.rules.sides].safeties):
            return seat
    return mover


cdef list seen_by(list events, View view):
    return [
        Event._make(event.kind, event.seat) if event.kind in Event._PRIVATE and event.seat != view.seat else event
        for event in events
    ]


cdef list seen_moves(View view):
    return [move for _, move in view.history]


include "common/past.pxi"
