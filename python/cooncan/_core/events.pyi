from typing import Self

from _cardkit.events import BaseEvent
from cooncan._core.cards import Card, _CardsLike
from cooncan._core.moves import Move
from cooncan._core.state import Situation, State
from cooncan._dicts import EventDict
from cooncan._kinds import EventKind

__pyx_capi__: dict[str, object]

class Event(BaseEvent[EventKind, Card, Move]):
    """One thing that happened in a deal. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    >>> turned = Event.parse("0 turn seven of clubs")
    >>> turned.kind, turned.seat, turned.cards
    ('turn', 0, (Card('7C'),))
    >>> Event.parse("1 decline").move
    Move.parse('decline')
    """

    __slots__ = ()

    def __new__(
        cls, kind: str, *, seat: int | None = None, cards: _CardsLike = (), move: Move | str | None = None
    ) -> Self: ...
    def to_dict(self) -> EventDict:
        """Return the event's `text` and its parts, as plain values."""

def events_of(situation: Situation) -> tuple[Event, ...]: ...
def start_of(state: State) -> State | None: ...
def previous_of(state: State) -> State | None: ...
