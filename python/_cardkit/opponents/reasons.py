"""`Fact`, and the picking of the facts that tell a move from its rivals."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

from _cardkit.enums import Word
from _cardkit.errors import PositionError
from _cardkit.results import MoveT

MOST_FACTS = 4


class Fact(str):
    """One thing that is true of a move. It is its English sentence, which `code` and `values` give to a program."""

    __slots__ = ("_code", "_values")

    _code: Word
    _values: dict[str, Any]

    def __new__(cls, sentence: str, code: Word, /, **values: Any) -> Self:
        fact = super().__new__(cls, sentence)
        fact._code, fact._values = code, values
        return fact

    @property
    def code(self) -> Word:
        """Which `FactCode` it is."""
        return self._code

    @property
    def values(self) -> dict[str, Any]:
        """Its numbers, seats and cards, by the names that its code lists. A card is its text; several are a tuple."""
        return dict(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Fact, str(self), self._code, **self._values), ()


def setting_apart(
    view: Any, move: MoveT | str, facts: Callable[[MoveT], list[Fact]], rivals: Iterable[MoveT] | None
) -> list[Fact]:
    """`facts` gives all that is true of a legal move, the weightiest first. With no `rivals`, all other moves are."""
    if view.to_move not in (view.seat, None):
        raise PositionError(f"seat {view.seat} has no move to explain: seat {view.to_move} is to move")
    made = view.sample(0).play(move).history[-1][1]  # reads the move, and refuses an illegal one
    own = facts(made)
    shared = set(own)
    for rival in view.legal_moves() if rivals is None else rivals:
        if shared and rival != made:
            shared.intersection_update(facts(rival))
    return [fact for fact in own if fact not in shared][:MOST_FACTS] or own[:2]
