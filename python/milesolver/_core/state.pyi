from collections.abc import Iterable
from typing import Any, Self, final

from typing_extensions import disjoint_base

from milesolver._core.cards import Card, _Cards
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._kinds import Phase
from milesolver._rules import Rules
from milesolver._score import Score

__pyx_capi__: dict[str, object]

POSITION_BYTES: int

@disjoint_base
class Situation:
    """What a state and a view have in common: all that lies face up."""

    @property
    def rules(self) -> Rules: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def to_move(self) -> int | None:
        """The seat to move, or None when the hand is over."""
    @property
    def cars(self) -> tuple[Car, ...]:
        """The car of each side. A seat's side is `seat % len(cars)`."""
    @property
    def goal(self) -> int: ...
    @property
    def extended_by(self) -> int | None:
        """The side that extended the trip, if one has."""
    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, oldest first."""
    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that have left play, other than the safeties on the cars."""
    @property
    def drawn(self) -> Card | None:
        """The card that the mover has just drawn, if it is known."""
    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """Each `(seat, move)` since the hand was dealt or built."""
    @property
    def _attack(self) -> tuple[int, Card] | None: ...
    @property
    def _turns(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...

@final
class State(Situation):
    """A hand in progress, with every card known. It never changes: `play` returns the next state."""

    @staticmethod
    def deal(seed: int | None = None, rules: Rules = ...) -> State:
        """Shuffle and deal. A seed gives the same cards everywhere; None draws on the system's entropy."""
    @staticmethod
    def from_cards(hands: Iterable[_Cards], stock: _Cards, rules: Rules = ..., *, seed: int = 0) -> State:
        """An opening: six cards a hand, and the rest of the deck in drawing order. `seed` is for reshuffles."""
    @staticmethod
    def from_position(
        *,
        hands: Iterable[_Cards],
        cars: Iterable[Car],
        stock: _Cards,
        discards: _Cards = (),
        to_move: int = 0,
        goal: int | None = None,
        extended_by: int | None = None,
        rules: Rules = ...,
        seed: int = 0,
    ) -> State:
        """A position in phase play, after the draw. Cards that are named nowhere have been played."""
    @staticmethod
    def from_json(text: str) -> State: ...
    def to_json(self) -> str:
        """The position and its history. This shows every card: send players `view(seat).to_json()`."""
    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in card order."""
    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, in drawing order."""
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None:
        """The side that completed the trip, if one has."""
    @property
    def scores(self) -> tuple[Score, ...]:
        """Each side's score sheet so far."""
    @property
    def returns(self) -> tuple[float, ...]:
        """What the hand is worth to each seat: 0 until it is over."""
    @property
    def _seed(self) -> int: ...
    def legal_moves(self) -> list[Move]:
        """The mover's choices: plays in card order, then discards. Equal cards give one move."""
    def play(self, move: Move | str) -> State:
        """The state after a move, given as a `Move` or as text. An illegal move is refused with the reason."""
    def view(self, seat: int) -> View:
        """What that seat may know, and nothing else."""

@final
class View(Situation):
    """One seat's hand, and all that is public."""

    @staticmethod
    def from_table(
        hand: _Cards,
        cars: Iterable[Car],
        *,
        discards: _Cards,
        played: _Cards | None = None,
        goal: int | None = None,
        extended_by: int | None = None,
        rules: Rules = ...,
    ) -> View:
        """The view of a player at a real table, who has drawn and is to move. Their own car comes first.

        `played` is the mileage, hazards and remedies on the table. Without it, cards that account for each car are
        set aside.
        """
    @staticmethod
    def from_json(text: str) -> View: ...
    def to_json(self) -> str: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> tuple[Card, ...]: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def stock_size(self) -> int: ...
    def legal_moves(self) -> list[Move]:
        """As the state's, or none if another seat is to move."""
    def sample(self, seed: int | None) -> State:
        """A state that this seat could be in, with the unseen cards dealt fairly."""

def deal_from(first: int, seed: int | None, rules: Rules) -> State: ...
def restore(rules: Rules, fields: dict[str, Any], history: Iterable[tuple[int, Move | str]]) -> State: ...
def perft(state: State, depth: int) -> int:
    """The number of move sequences of exactly that length."""
