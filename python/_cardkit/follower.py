"""Follows a deal as one seat sees it, an event at a time. `View.from_events`, `review` and `table` rest on it."""

from collections.abc import Iterable
from typing import Any, Generic, Protocol, Self, TypeVar

from _cardkit.errors import IllegalMoveError, PositionError, naming
from _cardkit.events import BaseEvent
from _cardkit.wording import quoted, type_name

EventT = TypeVar("EventT", bound=BaseEvent[Any, Any, Any])
ViewT = TypeVar("ViewT")
ViewT_co = TypeVar("ViewT_co", covariant=True)


class Sight(Protocol[EventT, ViewT_co]):
    """A game's part: the position as the seat knows it, which may be between two events of one move."""

    @property
    def seat(self) -> int: ...
    @property
    def players(self) -> int: ...
    def copy(self) -> Self: ...
    def due(self, told: EventT | None) -> EventT | None:
        """The next event, with whatever the rules do not settle left blank. Where several may come, `told` chooses."""

    def take(self, event: EventT) -> EventT:
        """Apply an event of the kind and seat that are due, or refuse it. Returns it as the game would write it."""

    def view(self, events: list[EventT]) -> ViewT_co: ...


class Follower(Generic[EventT, ViewT]):
    """Events that follow from the rules, or show nothing, may be told or left out. `events` has them all."""

    def __init__(self, sight: Sight[EventT, ViewT], event_class: type[EventT], refusals: Any) -> None:
        self._sight, self._class, self._refusals = sight, event_class, refusals
        self._log: list[EventT] = []

    def copy(self) -> Self:
        twin = type(self)(self._sight, self._class, self._refusals)
        twin._log = list(self._log)
        return twin

    def add(self, told: EventT | str) -> None:
        """Take the next event, or refuse it with the reason and change nothing."""
        event = told if isinstance(told, self._class) else self._class.parse(told)  # type: ignore[arg-type]
        if event.seat is not None and event.seat >= self._sight.players:
            raise PositionError(
                f"there is no seat {event.seat}: the {self._sight.players} seats count from 0; "
                "if the deal has more players, give its rules"
            )
        sight, taken = self._sight.copy(), []
        while (due := sight.due(event)) and not self._must_be_told(due):
            taken.append(sight.take(due))
            if event.kind == due.kind and event.seat in (None, due.seat):
                if event.cards not in ((), due.cards):
                    raise PositionError(
                        f"seat {sight.seat} cannot see those cards, so this is '{due}'"
                        if due.kind in due._PRIVATE
                        else f"this can only be '{due}'"
                    )
                break
        else:
            self._check_due(event, due)
            taken.append(sight.take(event))
        self._sight = sight
        self._log += taken

    def extend(self, events: Iterable[EventT | str]) -> None:
        """Add each. A refusal gives the event's number, from 1."""
        if isinstance(events, str | bytes) or not isinstance(events, Iterable):
            raise TypeError(f"events must be a list of events or of their texts, not {type_name(events)}")
        for number, event in enumerate(events, 1):
            try:
                self.add(event)
            except ValueError:
                with naming(f"event {number}, {quoted(str(event))}"):
                    raise

    @property
    def expected(self) -> EventT | None:
        """The next event that must be told, with only its kind and seat; None when the deal is over."""
        return self._settled()[2]

    @property
    def events(self) -> tuple[EventT, ...]:
        """All so far, and those that follow from them."""
        return tuple(self._settled()[1])

    def view(self) -> ViewT:
        """Refused unless a move is expected, or the deal is over."""
        sight, log, due = self._settled()
        if due is not None and due.kind != "move":
            raise PositionError(f"the events stop short: next comes {_described(due)}")
        return sight.view(log)

    def _settled(self) -> tuple[Sight[EventT, ViewT], list[EventT], EventT | None]:
        """On a copy, since an event told next may belong before one that is assumed here."""
        sight, log = self._sight.copy(), list(self._log)
        while (due := sight.due(None)) and not self._must_be_told(due):
            log.append(sight.take(due))
        return sight, log, due

    def _must_be_told(self, due: EventT) -> bool:
        if due.kind in due._PRIVATE:
            return due.seat == self._sight.seat
        return due.kind == "move" or (not due.cards and due._SHAPES[due.kind][2] > 0)

    def _check_due(self, event: EventT, due: EventT | None) -> None:
        if due is None and event.kind == "move":
            raise IllegalMoveError("play is over", code=self._refusals.GAME_OVER)
        if due is None:
            raise PositionError(f"play is over, and ended with '{self.events[-1]}'")
        if event.kind == due.kind == "move" and event.seat != due.seat:
            reason = f"seat {due.seat} is to move, not seat {event.seat}"
            raise IllegalMoveError(reason, code=self._refusals.OUT_OF_TURN, seat=event.seat)
        if (event.kind, event.seat) != (due.kind, due.seat) or not (event.cards or event.move):
            raise PositionError(f"next comes {_described(due)}")


def _described(due: BaseEvent[Any, Any, Any]) -> str:
    if due.kind == "move":
        return f"a move by seat {due.seat}"
    return f"'{due} {'CARD' if due._SHAPES[due.kind][2] == 1 else 'CARDS'}'"
