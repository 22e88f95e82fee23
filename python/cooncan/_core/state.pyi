from collections.abc import Iterable
from typing import Any, Self, final

from typing_extensions import disjoint_base

from _cardkit.history.origin import Origin
from cooncan._arrays.states import States
from cooncan._core.cards import Card, CardSet, _CardLike, _CardsLike, _MeldsLike
from cooncan._core.moves import Move
from cooncan._game import Event
from cooncan._kinds import Phase
from cooncan._rules import Rules
from cooncan._text.dicts import ViewDict

__pyx_capi__: dict[str, object]

@disjoint_base
class Situation:
    """What a state and a view have in common: all that lies face up."""

    @property
    def rules(self) -> Rules:
        """The `Rules` of this deal."""
    @property
    def phase(self) -> Phase:
        """The `Phase` of the turn, which settles the kinds of move that are allowed."""
    @property
    def to_move(self) -> int | None:
        """The seat to move, or None when the deal is over."""
    @property
    def giver(self) -> int | None:
        """In phase `offered`, the seat that passed or discarded the upcard. Otherwise None."""
    @property
    def melds(self) -> tuple[tuple[CardSet, ...], ...]:
        """Each seat's table: a tuple of `CardSet`s, in the order of their lowest cards."""
    @property
    def upcard(self) -> Card | None:
        """The card that is face up in play, or None if there is none."""
    @property
    def dead(self) -> CardSet:
        """The cards that every seat has refused, which are out of play."""
    @property
    def is_over(self) -> bool:
        """Whether the deal has ended, in a win or a tableau."""
    @property
    def winner(self) -> int | None:
        """The seat that went out, or None if none has."""
    @property
    def returns(self) -> tuple[float, ...]:
        """By seat: 1 for the winner, with the others sharing -1. All 0 in a tableau, and until the deal is over."""
    @property
    def events(self) -> tuple[Event, ...]:
        """Each `Event` so far; for a view, as its seat saw it. Those of an earlier view are a prefix of a later one's.

        They are worked out when asked for. A position that was built has none from before, and one that was stored
        without events has only its moves.
        """
    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """The `(seat, move)` pairs since the deal was made or built. A gift that a view cannot see has no card."""
    def _with_origin(self, origin: Origin | None) -> Self: ...
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class State(Situation):
    """A position with every card known. It never changes: `play` returns the next state.

    Make one with `deal`, `from_cards`, `from_position` or `from_json`. States are equal when their rules and positions
    are, whatever their history.

    >>> state = State.deal(2).play("pass")
    >>> state.phase, state.to_move, state.legal_moves()[-1]
    ('offered', 1, Move.parse('decline'))
    """

    @staticmethod
    def deal(seed: int | None = None, rules: Rules = ..., *, hands: Iterable[_CardsLike | None] | None = None) -> State:
        """Return a shuffled deal.

        A seed, from 0 to 2**64 - 1, gives the same cards everywhere and in every release. None draws on the system's
        entropy. `hands` gives each seat its cards, or None; the rest are shuffled.
        """
    @staticmethod
    def from_cards(
        hands: Iterable[_CardsLike], stock: _CardsLike, rules: Rules = ..., *, dead: _CardsLike | None = None
    ) -> State:
        """Return the opening of a deal, with `hands` by seat and `stock` in drawing order.

        Raises `PositionError` unless the hands, the stock and any `dead` cards name all 40 cards once.
        """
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
        """Return a position, with `hands` and `melds` by seat and `stock` in drawing order.

        `giver` is the seat before the mover unless it is given. Raises `PositionError` unless all 40 cards are named
        once, and lie as the phase allows. The one position that it cannot build is the middle of an exchange, which
        depends on the cards given so far: build its start, and play those moves.
        """
    @staticmethod
    def from_json(text: str) -> State:
        """Return the state that `to_json` stored. Raises `PositionError` if the text describes none."""
    @staticmethod
    def _unpack(rules: Rules, deck: bytes, moves: bytes) -> State: ...
    def to_json(self) -> str:
        """Return the state as JSON text. It shows every card, so send a player their view's JSON instead."""
    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards in each seat's hand."""
    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be turned, in drawing order."""
    @property
    def start(self) -> State | None:
        """The state that the deal was dealt or built as. None for a sample, or one stored without events."""
    @property
    def previous(self) -> State | None:
        """The state before the last move, or None if there was none or it is not known."""
    def legal_moves(self) -> list[Move]:
        """Return the mover's choices, in the order of `MoveKind`, and then by table, target and card."""
    def play(self, move: Move | str) -> State:
        """Return the state after a move, given as a `Move` or its text.

        Raises `IllegalMoveError`, with the reason, if the rules do not allow it.
        """
    def view(self, seat: int | None = None) -> View:
        """Return the `View` of what that seat may know, and nothing else. With no seat, it is the mover's."""

@final
class View(Situation):
    """A deal as one seat sees it: its own hand, and all that lies face up. Bots and advice get nothing else.

    Make one with `State.view`, `from_events`, `from_table` or `from_json`.

    >>> view = State.deal(3).view(1)
    >>> view.hand, view.hand_sizes, view.stock_size
    (CardSet('AC 3C QC KD 2H 3H AS 2S 3S 5S'), (10, 10), 19)
    """

    def __new__(cls, state: State, seat: int) -> Self: ...
    @staticmethod
    def from_events(events: Iterable[Event | str], *, seat: int, rules: Rules = ...) -> View:
        """Return the view of a seat that has seen these events, given as `Event`s or their texts.

        Those that follow from the rules or show nothing may be left out. An impossible one is refused with its number,
        from 1, and the reason: `IllegalMoveError` for a move, and otherwise `PositionError`.

        >>> seen = ["1 deal AC 2C 3C 5D 5H 7H JS QS KD KH", "0 turn 5S", "0 pass"]
        >>> print(View.from_events(seen, seat=1).legal_moves()[-1])
        decline
        """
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
        """Return the view of the player who is to move at a real table.

        They are seat 0, and `melds` lists every seat's table, theirs first. `giver` is the last seat unless it is
        given. Raises `PositionError` if the cards cannot lie that way.

        >>> View.from_table("6H", ["AC 2C 3C 4C 5C 6C 7C JC QC", None], "6D", phase="offered", dead="KS").gone
        CardSet('KS')
        """
    @staticmethod
    def from_json(text: str) -> View:
        """Return the view that `to_json` stored. Raises `PositionError` if the text describes none."""
    def to_json(self) -> str:
        """Return the view as JSON text, which is safe to send to its player."""
    def to_dict(self) -> ViewDict:
        """Return every attribute and the legal moves as plain values, for showing. To store a view, use `to_json`."""
    @property
    def seat(self) -> int:
        """The seat whose view this is."""
    @property
    def hand(self) -> CardSet:
        """The cards in this seat's hand."""
    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat has in hand."""
    @property
    def stock_size(self) -> int:
        """How many cards are still to be turned."""
    @property
    def unseen(self) -> CardSet:
        """The cards that this seat cannot see: those in the other hands and the stock."""
    @property
    def gone(self) -> CardSet:
        """The cards that can no longer come: the dead ones, and those on the other seats' tables."""
    def legal_moves(self) -> list[Move]:
        """Return the moves that `State.legal_moves` would, or none if another seat is to move."""
    def _earlier_views(self) -> list[tuple[View, Move]]: ...
    def samples(self, count: int, seed: int | None = None, *, informed: bool = True) -> States:
        """Return `count` states with this view, as a `batch.States`.

        When `informed`, they are the deals that `advise` tries with this `seed`, which favour hands that fit what their
        owners have done. Otherwise they are uniform, as `sample`'s are.

        >>> len(State.deal(3).view().samples(1000, seed=1))
        1000
        """
    def sample(self, seed: int | None) -> State:
        """Return a state with this view, in which the unseen cards are dealt uniformly from `seed`.

        This seat's own gift stays where it went. The sample's earlier events are only those that this seat saw.
        """

def perft(state: State, depth: int) -> int:
    """Return how many sequences of exactly `depth` legal moves there are, for checking another engine.

    `depth` is at most 500.
    """

def restore_state(
    hands: Any,
    melds: Any,
    upcard: Any,
    stock: Any,
    dead: Any,
    phase: Any,
    to_move: Any,
    giver: Any,
    rules: Any,
    history: Any,
) -> State: ...
def restore_view(
    seat: Any,
    hand: Any,
    melds: Any,
    upcard: Any,
    dead: Any,
    phase: Any,
    to_move: Any,
    giver: Any,
    rules: Any,
    history: Any,
) -> View: ...
