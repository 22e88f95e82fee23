"""All that the shared code knows of a game, apart from its `Encoding` for agents and its `Narrator` for people."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from _cardkit.history.steps import Due, Step
from _cardkit.options import RulesT

if TYPE_CHECKING:
    from random import Random

    from _cardkit.history.events import AnyEvent
    from _cardkit.storage.headings import Heading

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class Shape(NamedTuple):
    """What one kind of event has."""

    seated: bool | None  # None if it may have a seat or not
    least: int = 0  # cards, unless they are hidden
    most: int = 0
    private: bool = False  # only its own seat sees them


class Turn(NamedTuple):
    """A move, or the deal, and the cards that it brought out of the stock, where chance is a player."""

    mover: int | None  # these two are None for the deal
    move: Any
    actions: tuple[int, ...]
    cards: bytes
    receivers: tuple[int | None, ...]  # of each card; None if it was turned face up
    state: Any  # afterwards
    told: dict[int, str]  # by seat, what has been recalled of it


class Game(ABC, Generic[RulesT, StateT, ViewT, MoveT]):
    """Each package has one, as `_game.GAME`."""

    package: ClassVar[str]
    title: ClassVar[str]
    winner_noun: ClassVar[str]  # what `state.winner` counts
    card_names: ClassVar[Sequence[str]]  # by index
    between_cards: ClassVar[str]  # in text
    shapes: ClassVar[Mapping[str, Shape]]  # by kind of event
    state_fields: ClassVar[Sequence[str]]  # in version 1 of the JSON
    view_fields: ClassVar[Sequence[str]]
    later_fields: ClassVar[Mapping[str, int]] = {}  # of both, with the version that first had each

    presets: Mapping[str, Callable[..., RulesT]]  # by name, the default first; each takes options
    rules_class: type[RulesT]
    state_class: Any
    view_class: Any
    move_class: Any
    event_class: "type[AnyEvent]"
    step_class: type[Step]
    event_kinds: Any
    move_kinds: Any
    refusals: Any

    def __reduce__(self) -> str:
        return "GAME"

    def name_of(self, rules: RulesT) -> str:
        """The name of the preset that gives these rules, or else "house"."""
        for name, preset in self.presets.items():
            with suppress(ValueError):
                if preset(players=rules.players) == rules:
                    return name
        return "house"

    def states_class(self) -> Any:
        """`batch.States`, which is imported late since it needs NumPy."""
        return import_module(f"{self.package}.batch").States

    def sides(self, rules: RulesT) -> int:
        """Seat `s` plays for side `s % sides`."""
        return rules.players

    def return_bounds(self, rules: RulesT) -> tuple[float, float]:
        """The lowest return and the highest. Unless points are scored, the winner takes 1 from the rest."""
        return -1 / (self.sides(rules) - 1), 1.0

    # Stored positions

    @abstractmethod
    def fields_of(self, situation: StateT | ViewT) -> dict[str, Any]:
        """The `state_fields` or `view_fields`, and the `later_fields`, as JSON has them."""

    @abstractmethod
    def restore(self, fields: dict[str, Any]) -> StateT | ViewT:
        """The inverse, with the rules already read. Only a view has a `seat`."""

    def beside_deck(self, start: StateT, state: StateT) -> tuple[Any, ...]:
        """What else `State._unpack` needs to deal a pickled game again."""
        return ()

    # Events

    @abstractmethod
    def read_cards(self, cards: Any) -> Sequence[Any]: ...

    def seen_by(self, events: "list[AnyEvent]", view: Any) -> "list[AnyEvent]":
        """The events without the cards that the view's seat does not see."""
        hidden, seat = {kind for kind, shape in self.shapes.items() if shape.private}, view.seat
        return [event._blank() if event._parts[0] in hidden and event.seat != seat else event for event in events]

    def seen_move(self, move: MoveT) -> MoveT:
        """Returns the move as the other seats see it."""
        return move

    def opening(self, start: StateT, deck: bytes) -> Step:
        """The first step of the deal that made a start."""
        return self.step_class.opening(start.rules, deck=deck)  # type: ignore[attr-defined]

    @abstractmethod
    def deal_again(self, start: StateT, events: "Sequence[AnyEvent]") -> StateT:
        """The start that these events of a deal lead to, with the rest of this one's stock."""

    @abstractmethod
    def next_due(self, step: Any, told: "AnyEvent | None") -> Due | None:
        """Returns what is due for a seat that follows a deal. What it is `told` may choose among several."""

    @abstractmethod
    def follow(self, step: Any, event: "AnyEvent") -> Step:
        """The step after an event of the kind and seat that are due. Raises `ValueError` if it cannot be."""

    def implied_move(self, step: Any, told: "AnyEvent") -> MoveT | None:
        """The move that is due, where an event that only it can lead to is told in its place."""
        return None

    def doubt(self, step: Any) -> str | None:
        """Why the event just followed cannot be, where a release let it pass and so may have stored it."""
        return None

    @abstractmethod
    def usual_move(self, view: ViewT) -> MoveT | None:
        """The move of another seat that shows nothing, and so need not be told at a table."""

    # A game of several deals, where they know its score

    def read_series(self, heading: "Heading", rules: RulesT) -> Any:
        """The series that the heading of a record or a table gives, or None."""
        return None

    def series_lines(self, series: Any) -> dict[str, str]:
        return {}

    def series_after(self, end: ViewT) -> Any:
        """The series after a finished deal, if deals keep one; else None."""
        return None

    # With chance as a player

    @abstractmethod
    def longest(self, rules: RulesT) -> tuple[int, int]:
        """The most actions in one game, and the most cards dealt or drawn."""

    @abstractmethod
    def show_cards(self, turn: Turn, seat: int) -> str:
        """Words the cards that a turn brought, as a seat sees them."""

    @abstractmethod
    def redeal(self, turns: Sequence[Turn], seat: int, random: "Random") -> list[tuple[MoveT | None, bytes]]:
        """Each turn's move, if it is to change, and its cards, in a game that the seat cannot tell from this one."""


AnyGame = Game[Any, Any, Any, Any]
