"""What the built-in bots of both games have in common."""

from collections.abc import Iterable
from typing import Any, TypeVar

from _cardkit.arguments import seed_or_entropy
from _cardkit.chance import Generator
from _cardkit.errors import PositionError
from _cardkit.opponents.levels import Level
from _cardkit.wording import quoted, type_name

T = TypeVar("T")


class Bot:
    """A function from a view to a move. `reset(seed)` makes it play the same way again."""

    name: Level

    def __init__(self, view_type: type, seed: int | None) -> None:
        self._view_type = view_type
        self.reset(seed)

    def reset(self, seed: int | None) -> None:
        self._generator = Generator(seed_or_entropy(seed))

    def __call__(self, view: Any) -> Any:
        checked_view(view, self._view_type)
        moves = view.legal_moves()
        if not moves:
            problem = "the deal is over" if view.to_move is None else f"seat {view.to_move} is to move"
            raise PositionError(f"seat {view.seat} has no move: {problem}")
        return moves[0] if len(moves) == 1 else self._choose(view, moves)

    def _choose(self, view: Any, moves: list[Any]) -> Any:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


class RandomBot(Bot):
    name = Level.RANDOM

    def _choose(self, view: Any, moves: list[Any]) -> Any:
        return moves[self._generator.below(len(moves))]


def checked_view(view: object, view_type: type[T]) -> T:
    if not isinstance(view, view_type):
        package = view_type.__module__.partition(".")[0]
        raise TypeError(f"expected a {package}.View, such as state.view(seat), not {type_name(view)}")
    return view


def check_view_or_hand(given: object, view_type: type, seat: object, rules: object) -> None:
    """Refuses a state, the other game's view, and a view with the arguments that go with a hand."""
    if isinstance(given, view_type):
        if seat is not None or rules is not None:
            raise TypeError("a view has its own seat and rules: give those only with a hand")
    elif type(given).__name__ in ("State", "View"):
        package = view_type.__module__.partition(".")[0]
        raise TypeError(f"expected a {package}.View, such as state.view(seat), or a hand, not {type_name(given)}")


def named_bot(name: str, kinds: Iterable[type[Bot]], view_type: type, seed: int | None) -> Bot:
    by_name = {str(kind.name): kind for kind in kinds}
    if not isinstance(name, str):
        raise TypeError(f"a bot's name must be text, not {type(name).__name__}")
    if name.strip().lower() not in by_name:
        raise ValueError(f"there is no bot {quoted(name)}: choose from {', '.join(by_name)}")
    return by_name[name.strip().lower()](view_type, seed)
