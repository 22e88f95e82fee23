from typing import Self

from _cardkit.events import BaseEvent
from milesolver._core.cards import Card, _Cards
from milesolver._core.moves import Move
from milesolver._core.state import Situation, State
from milesolver._dicts import EventDict
from milesolver._kinds import EventKind

__pyx_capi__: dict[str, object]

class Event(BaseEvent[EventKind, Card, Move]):
    """One thing that happened in a hand. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    >>> drew = Event.parse("0 draw Feu Vert")
    >>> drew.kind, drew.seat, drew.cards
    ('draw', 0, (Card('roll'),))
    >>> Event.parse("1 play stop @0").move
    Move.parse('play stop @0')
    """

    __slots__ = ()

    def __new__(
        cls, kind: str, *, seat: int | None = None, cards: _Cards = (), move: Move | str | None = None
    ) -> Self: ...
    def to_dict(self) -> EventDict:
        """Return the event's `text` and its parts, as plain values."""

def events_of(situation: Situation) -> tuple[Event, ...]: ...
def start_of(state: State) -> State | None: ...
def previous_of(state: State) -> State | None: ...
