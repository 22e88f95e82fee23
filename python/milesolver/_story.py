"""A hand told in words."""

import re
from collections.abc import Sequence

from _cardkit.wording import counted, whom
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import State
from milesolver._kinds import MoveKind
from milesolver._notation import CARD_NAMES
from milesolver._records import Record

SCORE_LINES = {
    "miles": "Miles",
    "safeties": "Safeties",
    "coups": "Coups fourrés",
    "trip": "Trip completed",
    "delayed": "Delayed action",
    "safe_trip": "Safe trip",
    "shutout": "Shutout",
    "extension": "Extension",
}


def title(card: Card | str | None) -> str:
    return str(card).replace("_", " ").title().replace(" Of ", " of ")


def side_names(state: State, names: Sequence[str]) -> list[str]:
    return [" & ".join(names[side :: len(state.cars)]) for side in range(len(state.cars))]


def in_table_words(reason: Exception, state: State, names: Sequence[str]) -> str:
    """The engine's refusal, with the names that are on the cards and the cars."""
    text = re.sub(rf"\b({'|'.join(CARD_NAMES)})\b", lambda found: title(found[0]), str(reason))
    text = text.replace("out of Gas", "out of gas").replace("an Accident", "an accident")
    return re.sub("side ([0-9])", lambda found: f"{names[int(found[1])]}'s car", text)


def tell(before: State, move: Move, names: Sequence[str]) -> str:
    """One move and what came of it, as anyone at the table sees it."""
    assert before.to_move is not None
    after, name, card = before.play(move), names[before.to_move], title(move.card)
    sides, side = side_names(before, names), before.rules._side_of(before.to_move)
    if after.cars[side].miles > before.cars[side].miles:
        played = f"drove {card} miles, to {after.cars[side].miles:,}"
    else:
        played = f"played {card}" if move.target is None else f"played {card} on {whom(sides[move.target])}"
    told = {
        MoveKind.PLAY: f"{name} {played}.",
        MoveKind.DISCARD: f"{name} discarded {card}.",
        MoveKind.COUP_FOURRE: f"Coup fourré! {name} answered with {card}.",
        MoveKind.PASS: f"{name} made no coup fourré.",
        MoveKind.FINISH: f"{name} ended the trip at {before.goal:,}.",
        MoveKind.EXTEND: f"{name} extended the trip to {after.goal:,}.",
    }[move.kind]
    reshuffle = ["The discards were shuffled into a new stock."] if len(after.stock) > len(before.stock) else []
    return " ".join([told, *reshuffle, *drawn_safeties(before, after, names)])


def drawn_safeties(before: State | None, after: State, names: Sequence[str]) -> list[str]:
    """A sentence for each safety laid automatically, by a move or (with no `before`) at the deal."""
    return [
        f"{name} drew {title(safety)} and laid it."
        for side, name in enumerate(side_names(after, names) if after.rules.auto_safeties else ())
        for safety in after.cars[side].safeties
        if before is None or safety not in before.cars[side].safeties
    ]


def propose(state: State, move: Move, names: Sequence[str]) -> str:
    """A move that has not been made."""
    words = [move.kind.replace("coup_fourre", "coup fourré with"), *([title(move.card)] if move.card else [])]
    return " ".join(words if move.target is None else [*words, "on", side_names(state, names)[move.target]])


def ending(end: State, names: Sequence[str]) -> str:
    if not end.is_over:
        return "The record ends here, with the hand unfinished."
    if end.winner is not None:
        return f"{side_names(end, names)[end.winner]} completed the trip of {end.goal:,} miles."
    if not end.rules.reshuffle:
        return "The cards ran out before the trip's end."
    if end._turns == end.rules.max_turns:
        return f"The game is drawn: it has reached its limit of {counted(end._turns, 'turn')}."
    return "The game is drawn: no car can finish."


def story(record: Record) -> list[str]:
    return [tell(state, move, record.names) for state, move in zip(record.states, record.moves, strict=False)]
