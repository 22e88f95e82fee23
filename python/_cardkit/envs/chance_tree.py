"""A game as a tree in which chance is a player, who picks each card when it is dealt or drawn."""

from random import Random
from typing import Any

from _cardkit.envs.encoding import Draft, Encoding
from _cardkit.game import AnyGame, Turn
from _cardkit.history.steps import Step


class Node:
    """A point in the tree. It never changes, so clones can share it.

    `actions` are those of the move so far. Once they make a `move`, the node belongs to chance until `cards` has all
    that the move draws; `copies` then counts the cards that could come next.
    """

    __slots__ = (
        "_chosen",
        "_draft",
        "actions",
        "cards",
        "copies",
        "encoding",
        "game",
        "move",
        "receivers",
        "step",
        "turns",
    )

    def __init__(
        self, encoding: Encoding, game: AnyGame, step: Step, turns: tuple[Turn, ...] = (), actions: tuple[int, ...] = ()
    ) -> None:
        self.encoding, self.game, self.step, self.turns, self.actions = encoding, game, step, turns, actions
        self.move: Any = None
        self.cards = self.copies = self._chosen = b""  # the last are those chosen so far for the step that is due
        self.receivers: tuple[int | None, ...] = ()
        self._draft: Draft | None = None

    @classmethod
    def root(cls, encoding: Encoding, game: AnyGame, rules: Any) -> "Node":
        return cls(encoding, game, step := game.step_class.opening(rules))._drawing(step, (), None, b"")

    @property
    def rules(self) -> Any:
        return self.step.rules

    @property
    def state(self) -> Any:
        """The state after the last whole turn, or None during the deal."""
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
            return self._drawing(self.step, self.actions, self.move, bytes([action]))
        if self.state.is_over:
            raise self.encoding.refuse("game_over", "the game is over")
        draft = self.draft(self.state.to_move)
        actions = (*self.actions, self.encoding.checked_action(draft, action, self.rules))
        if (move := draft.move(action)) is None:
            return Node(self.encoding, self.game, self.step, self.turns, actions)
        return self._drawing(self.step.play(move), actions, move, b"")

    def _drawing(self, step: Step, actions: tuple[int, ...], move: Any, card: bytes) -> "Node":
        """Takes the steps that chance has no say in, or has had it, with `card` as its latest choice."""
        cards, chosen = self.cards + card, self._chosen + card
        while (due := step.due) and due[0] != "move" and due[3] == len(chosen):
            step, chosen = step.take([self.game.card_names[index] for index in chosen]), b""
        if not due or due[0] == "move":
            turn = Turn(self.state and self.state.to_move, move, actions, cards, self.receivers, step.situation(), {})
            return Node(self.encoding, self.game, step, (*self.turns, turn))
        node = Node(self.encoding, self.game, step, self.turns, actions)
        node.move, node.cards, node._chosen = move, cards, chosen
        node.receivers = (*self.receivers, due[1] if self.game.shapes[due[0]].private else None)
        node.copies = bytes(count - chosen.count(index) for index, count in enumerate(step.copies()))
        return node

    def recall(self, seat: int) -> str:
        """All that a seat has seen and done, in order. The text only ever grows at its end."""
        text = "".join([turn.told.get(seat) or self._tell(turn, seat) for turn in self.turns])
        begun = self._show_move(seat, self.state.to_move, self.move, self.actions) if self.actions else ""
        return f"seat {seat}{text}{begun}"

    def _tell(self, turn: Turn, seat: int) -> str:
        cards = self.game.show_cards(turn, seat)
        turn.told[seat] = self._show_move(seat, turn.mover, turn.move, turn.actions) + (cards and f"\n{cards}")
        return turn.told[seat]

    def _show_move(self, seat: int, mover: int | None, move: Any, actions: tuple[int, ...]) -> str:
        if seat == mover:
            return "".join(f"\n{seat}: {self.encoding.action_names(self.rules)[action]}" for action in actions)
        return "" if move is None else f"\n{mover}: {self.game.seen_move(move)}"

    def resampled(self, seat: int, random: Random) -> list[int]:
        """The path to a node that the seat cannot tell from this one, with what it has not seen chosen afresh."""
        if self.copies:
            raise ValueError("a chance node cannot be resampled")
        path: list[int] = []
        for turn, (move, cards) in zip(self.turns, self.game.redeal(self.turns, seat, random), strict=True):
            actions = turn.actions if move is None else [self.encoding.action_names(self.rules).index(str(move))]
            # The order of another seat's actions is hidden too. The one that closes a move has the highest number.
            path += [*(actions if turn.mover == seat else sorted(actions)), *cards]
        return [*path, *self.own_actions(seat)]
