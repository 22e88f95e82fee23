"""Picks out the facts that tell a move from its rivals."""

from collections.abc import Callable, Iterable
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.results import MoveT

MOST_FACTS = 4


def setting_apart(
    view: Any, move: MoveT | str, facts: Callable[[MoveT], list[str]], rivals: Iterable[MoveT] | None
) -> list[str]:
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
