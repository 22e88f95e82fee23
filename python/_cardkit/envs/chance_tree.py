"""A game as a tree in which chance is a player, who picks each card when it is dealt or drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from _cardkit.envs.encoding import Draft, Encoding


@dataclass(frozen=True)
class Turn:
    """A move, or the deal, and the cards that it brought out of the stock."""

    mover: int | None  # these two are None for the deal
    move: Any
    actions: tuple[int, ...]
    cards: bytes
    receivers: tuple[int | None, ...]  # of each card; None if it was turned face up
    state: Any  # afterwards
    told: dict[int, str] = field(default_factory=dict, compare=False)  # by seat, what `Node.recall` said of it


class Bounds(NamedTuple):
    actions: int  # in one game
    draws: int
    lowest_return: float
    highest_return: float


@dataclass(frozen=True)
class Chance:
    """What a tree needs of a game, beyond its encoding."""

    title: str
    rules: Any  # the default
    seats: tuple[int, int]  # the fewest and the most
    card_names: Sequence[str]
    deal_with: Callable[[Any, bytes], Any]  # these two are in the game's `draws.pyx`
    play_with: Callable[[Any, Any, bytes], Any]
    bounds: Callable[[Any], Bounds]
    show_move: Callable[[Any], str]  # as the other seats see it
    show_cards: Callable[[Turn, int], str]  # those that a turn brought, as a seat sees them
    # Each turn's actions and cards, in a game that the seat cannot tell from this one.
    redeal: Callable[[Sequence[Turn], int, Random], list[tuple[tuple[int, ...], bytes]]]


class Node:
    """A point in the tree. It never changes, so clones can share it.

    `actions` are those of the move so far. Once they make a `move`, the node belongs to chance until `cards` has all
    that the move draws; `copies` then counts the cards that could come next, and `receivers` ends with who gets it.
    """

    __slots__ = "_draft", "actions", "cards", "chance", "copies", "encoding", "move", "receivers", "rules", "turns"

    def __init__(
        self,
        encoding: Encoding,
        chance: Chance,
        rules: Any,
        turns: tuple[Turn, ...] = (),
        actions: tuple[int, ...] = (),
    ) -> None:
        self.encoding, self.chance, self.rules, self.turns, self.actions = encoding, chance, rules, turns, actions
        self.move: Any = None
        self.cards = self.copies = b""
        self.receivers: tuple[int | None, ...] = ()
        self._draft: Draft | None = None

    @classmethod
    def root(cls, encoding: Encoding, chance: Chance, rules: Any) -> "Node":
        return cls(encoding, chance, rules)._drawing((), None, b"")

    @property
    def state(self) -> Any:
        """After the last whole turn, or None during the deal."""
        return self.turns[-1].state if self.turns else None

    def own_actions(self, seat: int) -> tuple[int, ...]:
        """The move that a seat has begun. The others see nothing of it until it is made."""
        return self.actions if not self.copies and seat == self.state.to_move else ()

    def draft(self, seat: int) -> Draft:
        if seat != self.state.to_move:
            return self.encoding.draft(self.state.view(seat), ())
        if self._draft is None:
            self._draft = self.encoding.draft(self.state.view(seat), self.own_actions(seat))
        return self._draft

    def after(self, action: int) -> "Node":
        if self.copies:
            if not (0 <= action < len(self.copies) and self.copies[action]):
                raise self.encoding.refuse("not_listed", f"card {action} cannot come next")
            return self._drawing(self.actions, self.move, self.cards + bytes([action]))
        if self.state.is_over:
            raise self.encoding.refuse("game_over", "the game is over")
        draft = self.draft(self.state.to_move)
        actions = (*self.actions, self.encoding.checked_action(draft, action, self.rules))
        if (move := draft.move(action)) is None:
            return Node(self.encoding, self.chance, self.rules, self.turns, actions)
        return self._drawing(actions, move, b"")

    def _drawing(self, actions: tuple[int, ...], move: Any, cards: bytes) -> "Node":
        state = self.state
        result = self.chance.play_with(state, move, cards) if state else self.chance.deal_with(self.rules, cards)
        if not isinstance(result, tuple):
            turn = Turn(state and state.to_move, move, actions, cards, self.receivers, result)
            return Node(self.encoding, self.chance, self.rules, (*self.turns, turn))
        node = Node(self.encoding, self.chance, self.rules, self.turns, actions)
        node.move, node.cards, node.receivers, node.copies = move, cards, (*self.receivers, result[0]), result[1]
        return node

    def recall(self, seat: int) -> str:
        """All that a seat has seen and done, in order. The text only ever grows at its end."""
        text = "".join([turn.told.get(seat) or self._tell(turn, seat) for turn in self.turns])
        begun = self._show_move(seat, self.state.to_move, self.move, self.actions) if self.actions else ""
        return f"seat {seat}{text}{begun}"

    def _tell(self, turn: Turn, seat: int) -> str:
        cards = self.chance.show_cards(turn, seat)
        turn.told[seat] = self._show_move(seat, turn.mover, turn.move, turn.actions) + (cards and f"\n{cards}")
        return turn.told[seat]

    def _show_move(self, seat: int, mover: int | None, move: Any, actions: tuple[int, ...]) -> str:
        if seat == mover:
            return "".join(f"\n{seat}: {self.encoding.action_names(self.rules)[action]}" for action in actions)
        return "" if move is None else f"\n{mover}: {self.chance.show_move(move)}"

    def resampled(self, seat: int, random: Random) -> list[int]:
        """The path to a node that the seat cannot tell from this one, with what it has not seen chosen afresh."""
        if self.copies:
            raise ValueError("a chance node cannot be resampled")
        path: list[int] = []
        for turn, (actions, cards) in zip(self.turns, self.chance.redeal(self.turns, seat, random), strict=True):
            # The order of another seat's actions is hidden too. The one that closes a move has the highest number.
            path += [*(actions if turn.mover == seat else sorted(actions)), *cards]
        return [*path, *self.own_actions(seat)]
