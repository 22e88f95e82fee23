from collections.abc import Iterable
from typing import Self, final

from typing_extensions import disjoint_base

from cooncan._core.cards import Card, CardSet, _CardLike, _CardsLike, _MeldsLike
from cooncan._core.moves import Move
from cooncan._kinds import Phase
from cooncan._rules import Rules

__pyx_capi__: dict[str, object]

@disjoint_base
class Situation:
    """What a state and a view have in common: all that lies face up."""

    @property
    def rules(self) -> Rules: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def to_move(self) -> int | None:
        """The seat to move, or None when the deal is over."""
    @property
    def giver(self) -> int | None:
        """In phase `offered`, the seat that passed or discarded the upcard."""
    @property
    def melds(self) -> tuple[tuple[CardSet, ...], ...]:
        """Each seat's table."""
    @property
    def upcard(self) -> Card | None: ...
    @property
    def dead(self) -> CardSet: ...
    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """(seat, move) pairs since the deal was made or the position built."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class State(Situation):
    """A position with every card known. Make one with `deal`, `from_cards`, `from_position` or `from_json`."""

    @staticmethod
    def deal(seed: int | None = None, rules: Rules = ...) -> State:
        """A shuffled deal. A seed gives the same cards everywhere, in every release."""
    @staticmethod
    def from_cards(
        hands: Iterable[_CardsLike], stock: _CardsLike, rules: Rules = ..., *, dead: _CardsLike | None = None
    ) -> State:
        """The opening of a deal, with the stock in drawing order. All 40 cards must be named."""
    @staticmethod
    def from_position(
        *,
        hands: Iterable[_CardsLike],
        melds: Iterable[_MeldsLike] | None,
        upcard: _CardLike | None,
        stock: _CardsLike,
        dead: _CardsLike | None,
        phase: str,
        to_move: int | None,
        giver: int | None = None,
        rules: Rules = ...,
    ) -> State:
        """Any position, with hands and melds by seat. All 40 cards must be named."""
    @staticmethod
    def from_json(text: str) -> State: ...
    def to_json(self) -> str:
        """Every card is shown. To tell a player only what they may know, send their view's JSON."""
    @property
    def hands(self) -> tuple[CardSet, ...]: ...
    @property
    def stock(self) -> tuple[Card, ...]:
        """In drawing order."""
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def returns(self) -> tuple[float, ...]:
        """By seat: 1 for the winner, with the others sharing -1. All 0 in a tableau, and until the deal is over."""
    def legal_moves(self) -> list[Move]:
        """By kind (give, discard, hit, out, pass, force, decline), then melds, target and card."""
    def play(self, move: Move | str) -> State:
        """The state after a move, given as a `Move` or its text. An illegal one is refused with the reason."""
    def view(self, seat: int) -> View:
        """What that seat may know, and nothing else."""

@final
class View(Situation):
    """What one seat may know. Make one with `State.view`, `from_table` or `from_json`."""

    def __new__(cls, state: State, seat: int) -> Self: ...
    @staticmethod
    def from_table(
        hand: _CardsLike,
        melds: Iterable[_MeldsLike] | None,
        upcard: _CardLike | None,
        *,
        phase: str,
        dead: _CardsLike | None,
        giver: int | None = None,
        rules: Rules = ...,
    ) -> View:
        """The view of a player who is to move at a real table. They are seat 0, and their melds come first."""
    @staticmethod
    def from_json(text: str) -> View: ...
    def to_json(self) -> str: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> CardSet: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def stock_size(self) -> int: ...
    @property
    def gone(self) -> CardSet:
        """The cards that can no longer come: the dead ones, and those on the other seats' tables."""
    def legal_moves(self) -> list[Move]:
        """As for the state, but empty unless this seat is to move."""
    def sample(self, seed: int | None) -> State:
        """A state with this view, in which the unseen cards are dealt afresh and fairly."""

def perft(state: State, depth: int) -> int:
    """How many sequences of exactly `depth` legal moves there are."""
