"""The kernel's rules, a step at a time. Events, following a deal and chance nodes all ask this, and know no rule."""

from typing import Any, Protocol, Self

Due = tuple[Any, int | None, tuple[Any, ...], int]  # kind, seat, the cards known to be shown, and how many are drawn
Parts = tuple[Any, int | None, tuple[Any, ...], Any]  # of an event: kind, seat, cards and move


class Step(Protocol):
    """A deal between two events, with every card known or as one seat sees it. It never changes."""

    @staticmethod
    def opening(rules: Any, *, seat: int | None = None, deck: bytes | None = None) -> "Step":
        """Returns the step before the deal: as a `seat` sees it, or of a `deck` of card indexes, or in card order."""

    @staticmethod
    def of(state: Any) -> "Step":
        """Returns the step at a state, where only a move is due."""

    @property
    def rules(self) -> Any: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def event(self) -> Parts:
        """The one that led here."""

    @property
    def due(self) -> Due | None:
        """The next event, or None after the last."""

    def take(self, cards: Any = ()) -> Self:
        """The step that is due, but for a move. Cards not named are the stock's next or, for a seat, unseen."""

    def play(self, move: Any) -> Self:
        """The move that is due, with nothing that follows from it."""

    def copies(self) -> bytes:
        """How many of each card could be drawn next, with every card known."""

    def situation(self, origin: object = None) -> Any:
        """The state, or the seat's view, where a move is due or play is over."""
