# `Event`, and the events of a deal.

from common.returns cimport NOBODY

from .cards cimport card_or_none, new_cards, read_cards
from .kernel.game cimport EXCHANGE, GIVE, OVER, Position, previous_seat
from .moves cimport Move

from _cardkit.events import BaseEvent
from cooncan._kinds import EventKind

cdef Move HIDDEN_GIVE = Move("give")


class Event(BaseEvent):
    """One thing that happened in a deal. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    >>> turned = Event.parse("0 turn seven of clubs")
    >>> turned.kind, turned.seat, turned.cards
    ('turn', 0, (Card('7C'),))
    >>> Event.parse("1 decline").move
    Move.parse('decline')
    """

    __slots__ = ()

    _MOVE, _KINDS, _LAST_SEAT, _BETWEEN_CARDS = Move, EventKind, 3, " "
    _PRIVATE = ("deal", "receive")
    _SHAPES = {
        "deal": (True, 7, 10),
        "receive": (True, 1, 1),
        "turn": (True, 1, 1),
        "move": (True, 0, 0),
        "dead": (False, 1, 25),
        "end": (None, 0, 0),
    }

    @staticmethod
    def _read_cards(cards):
        return new_cards(read_cards(cards))

    def to_dict(self):
        """Return the event's `text` and its parts, as plain values."""
        from cooncan._dicts import event_dict

        return event_dict(self)


cdef object _turned(const Position* position):
    return Event._make(EventKind.TURN, position.to_move, (card_or_none(position.upcard),))


cdef list opening_events(State start):
    if start.origin == "built":
        return []
    events = [Event._make(EventKind.DEAL, seat, tuple(hand)) for seat, hand in enumerate(start.hands)]
    if start.position.dead:
        events.append(Event._make(EventKind.DEAD, None, tuple(start.dead)))
    return events if start.position.phase == EXCHANGE else [*events, _turned(&start.position)]


cdef int tell_outcome(const Position* before, Move move, const Position* after, list events) except -1:
    """Add what follows from a move."""
    cdef int seat, gift
    for seat in range(after.players if move.play.kind == GIVE and after.phase != EXCHANGE else 0):
        gift = after.gifts[previous_seat(after, seat)]
        events.append(Event._make(EventKind.RECEIVE, seat, (card_or_none(gift),) if gift >= 0 else ()))
    if after.dead != before.dead:
        events.append(Event._make(EventKind.DEAD, None, (card_or_none(before.upcard),)))
    if after.stock_size != before.stock_size:
        events.append(_turned(after))
    if after.phase == OVER:
        events.append(Event._make(EventKind.END, None if after.winner == NOBODY else after.winner))
    return 0


cdef int tell_move(State before, Move move, State after, list events) except -1:
    return tell_outcome(&before.position, move, &after.position, events)


cdef list seen_by(list events, View view):
    """A gift is seen when it is received. Only where that went unrecorded does the give itself show it."""
    cdef list seen = []
    cdef int donor = previous_seat(&view.position, view.seat)
    if view.position.phase == EXCHANGE or any([event.kind is EventKind.RECEIVE for event in events]):
        donor = NOBODY
    for event in events:
        if event.cards and event.seat != view.seat:
            if event.kind in Event._PRIVATE:
                event = Event._make(event.kind, event.seat)
            elif event.move is not None and (<Move>event.move).play.kind == GIVE and event.seat != donor:
                event = Event._of_move(event.seat, HIDDEN_GIVE)
        seen.append(event)
    return seen


cdef list seen_moves(View view):
    """Those of a dealt view's events."""
    return [
        HIDDEN_GIVE if seat != view.seat and (<Move>move).play.kind == GIVE else move for seat, move in view.history
    ]


include "common/past.pxi"
