from collections.abc import Iterable
from typing import Any, Self, final

from typing_extensions import disjoint_base

from _cardkit.history.origin import Origin
from milesolver._arrays.states import States
from milesolver._core.cards import Card, _Cards
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._game import Event
from milesolver._kinds import Phase
from milesolver._rules import Rules
from milesolver._score import Score
from milesolver._series import Series
from milesolver._text.dicts import ViewDict

__pyx_capi__: dict[str, object]

POSITION_BYTES: int

@disjoint_base
class Situation:
    """What a state and a view have in common: all that lies face up."""

    @property
    def rules(self) -> Rules:
        """The `Rules` of this hand."""
    @property
    def series(self) -> Series | None:
        """The game as it stood before this hand, if `Series.deal` dealt it; else None. It is no part of `==`."""
    @property
    def phase(self) -> Phase:
        """The `Phase` of the turn, which settles the kinds of move that are allowed."""
    @property
    def to_move(self) -> int | None:
        """The seat to move, or None when the hand is over."""
    @property
    def cars(self) -> tuple[Car, ...]:
        """The car of each side. A seat's side is `seat % len(cars)`."""
    @property
    def goal(self) -> int:
        """The miles that complete the trip. An extension raises it to 1000."""
    @property
    def extended_by(self) -> int | None:
        """The side that extended the trip, or None."""
    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, oldest first."""
    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that have left play, other than the safeties on the cars."""
    @property
    def drawn(self) -> Card | None:
        """The card that the mover has just drawn, or None. Only the mover's own view shows it."""
    @property
    def taken(self) -> tuple[tuple[Card, ...], ...]:
        """For each seat, the cards that everyone knows it to hold: it took them, and has shown none like them since."""
    @property
    def is_over(self) -> bool:
        """Whether the hand has ended."""
    @property
    def winner(self) -> int | None:
        """The side that completed the trip, or that won as the nearest to it; or None."""
    @property
    def scores(self) -> tuple[Score, ...]:
        """Each side's `Score` so far. It decides the returns only under rules with `scoring`."""
    @property
    def returns(self) -> tuple[float, ...]:
        """What the hand is worth to each seat: 0 until it is over."""
    @property
    def events(self) -> tuple[Event, ...]:
        """Each `Event` so far; for a view, as its seat saw it. Those of an earlier view are a prefix of a later one's.

        They are worked out when asked for. A position that was built has none from before, and one that was stored
        without events has only its moves.
        """
    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """The `(seat, move)` pairs since the hand was dealt or built."""
    @property
    def _attack(self) -> tuple[int, Card] | None: ...
    @property
    def _turns(self) -> int: ...
    @property
    def _reshuffled(self) -> tuple[Card, ...]: ...
    def _with_series(self, series: Series | None) -> Self: ...
    def _with_origin(self, origin: Origin | None) -> Self: ...
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...

@final
class State(Situation):
    """A hand with every card known. It never changes: `play` returns the next state, with its draws made.

    Make one with `deal`, `from_cards`, `from_position` or `from_json`. States are equal when their rules and positions
    are, whatever their `history` and `drawn`.

    >>> state = State.from_position(hands=["100, 75", "roll"], cars=[Car(300, "rolling"), Car()], stock="200, 25")
    >>> state.play("play 75").cars[0]
    Car(miles=375, status='rolling')
    """

    @staticmethod
    def deal(seed: int | None = None, rules: Rules = ..., *, hands: Iterable[_Cards | None] | None = None) -> State:
        """Return a shuffled deal, after the first player's draw.

        A seed, from 0 to 2**64 - 1, gives the same cards everywhere and in every release. None draws on the system's
        entropy. `hands` gives each seat its six cards, or None; the rest are shuffled.
        """
    @staticmethod
    def from_cards(hands: Iterable[_Cards], stock: _Cards, rules: Rules = ..., *, seed: int | None = None) -> State:
        """Return an opening, from six cards a hand and the rest of the deck in drawing order.

        `seed` starts the generator for reshuffles, and is otherwise made from the cards. Raises `PositionError` unless
        the whole deck is named.
        """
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
        seed: int | None = None,
        phase: str = "play",
    ) -> State:
        """Return a position in phase `play`, after the draw. Cards that are named nowhere have been played.

        The mover holds 1 to 7 cards and the others up to 6, and the cards played must cover the cars' miles, 200s and
        hazards; otherwise it raises `PositionError`. For an extended trip give `extended_by`; `goal=1000` alone will do
        if only one car has made 700. `seed` is as for `from_cards`. Where the top discard may be taken, a `phase` of
        "draw" is before that choice.
        """
    @staticmethod
    def from_json(text: str) -> State:
        """Return the state that `to_json` stored. Raises `PositionError` if the text describes none."""
    @staticmethod
    def _unpack(rules: Rules, deck: bytes, moves: bytes, first: int, seed: int, series: Series | None) -> State: ...
    def to_json(self) -> str:
        """Return the state as JSON text. It shows every card, so send a player their view's JSON instead."""
    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in card order."""
    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, in drawing order."""
    @property
    def start(self) -> State | None:
        """The state that the hand was dealt or built as. None for a sample, or one stored without events."""
    @property
    def previous(self) -> State | None:
        """The state before the last move, or None if there was none or it is not known."""
    @property
    def _seed(self) -> int: ...
    def legal_moves(self) -> list[Move]:
        """Return the mover's choices. Equal cards give one move.

        The order is: plays on the mover's own car, hazards on each other side in the order of play, and then discards,
        each group in card order. `coup_fourre` comes before `pass`, `finish` before `extend`, and `draw` before `take`.
        """
    def play(self, move: Move | str) -> State:
        """Return the state after a move, given as a `Move` or its text.

        Raises `IllegalMoveError`, with the reason, if the rules do not allow it.
        """
    def view(self, seat: int | None = None) -> View:
        """Return the `View` of what that seat may know, and nothing else. With no seat, it is the mover's."""

@final
class View(Situation):
    """A hand as one seat sees it: its own cards, and all that lies face up. Bots and advice get nothing else.

    Make one with `State.view`, `from_events`, `from_table` or `from_json`.

    >>> view = State.deal(3, mille_bornes(2)).view(1)
    >>> len(view.hand), view.hand_sizes, view.stock_size
    (6, (7, 6), 88)
    """

    @staticmethod
    def from_events(events: Iterable[Event | str], *, seat: int, rules: Rules = ...) -> View:
        """Return the view of a seat that has seen these events, given as `Event`s or their texts.

        Those that follow from the rules or show nothing may be left out. An impossible one is refused with its number,
        from 1, and the reason: `IllegalMoveError` for a move, and otherwise `PositionError`.

        >>> seen = ["1 deal 25, 50, 100, roll, gas, stop", "0 play roll", "1 draw 200"]
        >>> view = View.from_events(seen, seat=1)
        >>> view.cars[0].status, view.stock_size
        ('rolling', 92)
        """
    @staticmethod
    def from_table(
        hand: _Cards,
        cars: Iterable[Car],
        *,
        discards: _Cards,
        played: _Cards | None = None,
        stock_size: int | None = None,
        goal: int | None = None,
        extended_by: int | None = None,
        rules: Rules = ...,
        phase: str = "play",
    ) -> View:
        """Return the view of a player at a real table, who has drawn and is to move. Their own car comes first.

        `played` is the mileage, hazards and remedies on the table. Without it, likely cards are set aside, to explain
        the cars and to leave `stock_size` cards in the stock; advice guesses them afresh for each sample. With neither,
        only the cars are explained. If the stock may be empty, that would be a guess at the other hands, so it raises
        `PositionError`. With a `phase` of "draw", the player has yet to choose between the stock and the last discard.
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
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, in card order."""
    @property
    def _guessed(self) -> tuple[Card, ...] | None: ...
    def with_series(self, series: Series | None) -> View:
        """Return the same view in a game that stood as this `Series` before the hand; for None, as a hand by itself.

        Raises `PositionError` if the series has other rules, or is over.

        >>> view = State.deal(3, mille_bornes(2)).view()
        >>> view.with_series(Series(totals=(4400, 4250))).series.totals
        (4400, 4250)
        """
    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat cannot see, in card order: those in the other hands and the stock."""
    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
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

        It fits all that this seat's events show, reshuffles included. The sample's earlier events are only those that
        this seat saw.
        """

def deal_from(first: int, seed: int | None, rules: Rules, hands: Iterable[_Cards | None] | None = None) -> State: ...
def open_with(first: int, hands: Iterable[_Cards], stock: _Cards, rules: Rules, seed: int) -> State: ...
def perft(state: State, depth: int) -> int:
    """Return how many sequences of exactly `depth` legal moves there are, for checking another engine.

    `depth` is at most 200.
    """

def restore_state(rules: Rules, fields: dict[str, Any], history: Iterable[tuple[int, Move]]) -> State: ...
def restore_view(rules: Rules, fields: dict[str, Any], history: Iterable[tuple[int, Move]]) -> View: ...
