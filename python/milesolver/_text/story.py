"""A hand told in words."""

from collections.abc import Sequence

from _cardkit.wording import counted, whom
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import State, View
from milesolver._game import Event
from milesolver._kinds import EventKind, MoveKind
from milesolver._records import Record
from milesolver._rules import EXTENDED_GOAL, Rules
from milesolver._series import Series
from milesolver._text.notation import MILEAGE, SAFETIES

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


def side_names(state: State | View, names: Sequence[str]) -> list[str]:
    return _sides(state.rules, names)


def _sides(rules: Rules, names: Sequence[str]) -> list[str]:
    return [" & ".join(names[side :: rules._sides]) for side in range(rules._sides)]


def told(events: Sequence[Event], rules: Rules, names: Sequence[str], since: int = 0) -> list[str]:
    """Tells the events from `since` on: a line, perhaps empty, for what comes before any move, and one a move."""
    sides = _sides(rules, names)
    lines: list[list[str]] = [[]]
    miles = [0] * len(sides)
    for place, event in enumerate(events):
        if place == since:
            lines = [[]]
        name, side, move = names[event.seat or 0], rules._side_of(event.seat or 0), event.move
        if move and move.kind == MoveKind.PLAY and str(move.card) in MILEAGE:
            miles[side] += int(str(move.card))
            lines.append([f"{name} drove {move.card} miles, to {miles[side]:,}."])
        elif move:
            lines.append([_tell_move(move, name, sides, rules.goal)])
        elif event.kind == EventKind.TAKE:
            lines[-1][-1:] = [f"{name} took {title(event.cards[0])} from the discards."]
        elif event.kind == EventKind.RESHUFFLE:
            lines[-1].append("The discards were shuffled into a new stock.")
        elif event.kind == EventKind.SAFETY:
            lines[-1].append(f"{name} drew {title(event.cards[0])} and laid it.")
        if gain := _laid_miles(event, rules):
            miles[side] += gain
            lines[-1].append(f"That is {gain} miles, to {miles[side]:,}.")
    return list(map(" ".join, lines)) if since < len(events) else [""]


def _laid_miles(event: Event, rules: Rules) -> int:
    if not event.move:
        return rules.safety_miles * (event.kind == EventKind.SAFETY)
    if event.move.kind == MoveKind.COUP_FOURRE:
        return rules.coup_miles
    return rules.safety_miles * (event.move.kind == MoveKind.PLAY and str(event.move.card) in SAFETIES)


def _tell_move(move: Move, name: str, sides: Sequence[str], first_goal: int) -> str:
    card = title(move.card)
    played = card if move.target is None else f"{card} on {whom(sides[move.target])}"
    return {
        MoveKind.PLAY: f"{name} played {played}{', which gives another turn' if str(move.card) in SAFETIES else ''}.",
        MoveKind.DISCARD: f"{name} discarded {card}.",
        MoveKind.COUP_FOURRE: f"Coup fourré! {name} answered with {card}.",
        MoveKind.PASS: f"{name} made no coup fourré.",
        MoveKind.FINISH: f"{name} ended the trip at {first_goal:,}.",
        MoveKind.EXTEND: f"{name} extended the trip to {EXTENDED_GOAL:,}.",
        MoveKind.DRAW: f"{name} drew from the stock.",
        MoveKind.TAKE: f"{name} took the top discard.",
    }[move.kind]


def propose(state: State | View, move: Move, names: Sequence[str]) -> str:
    """A move that has not been made."""
    if move.kind in (MoveKind.DRAW, MoveKind.TAKE):
        return "draw from the stock" if move.kind == MoveKind.DRAW else f"take {title(state.discards[-1])}"
    words = [move.kind.replace("coup_fourre", "coup fourré with"), *([title(move.card)] if move.card else [])]
    return " ".join(words if move.target is None else [*words, "on", side_names(state, names)[move.target]])


def ending(end: State | View, names: Sequence[str]) -> str:
    if not end.is_over:
        return "The record ends here, with the hand unfinished."
    if end.winner is not None:
        name, miles = side_names(end, names)[end.winner], end.cars[end.winner].miles
        if miles >= end.goal:
            return f"{name} completed the trip of {end.goal:,} miles."
        return f"The cards ran out, and {whom(name)} won as the nearest, at {miles:,} miles."
    if not end.rules.reshuffle:
        return "The cards ran out " + ("with the lead shared." if end.rules.nearest_wins else "before the trip's end.")
    if end._turns == end.rules.max_turns:
        return f"The game is drawn: it has reached its limit of {counted(end._turns, 'turn')}."
    return "The game is drawn: no car can finish."


def standing(series: Series, names: Sequence[str]) -> str:
    sides = _sides(series.rules, names)
    totals = "; ".join(f"{side} {total:,}" for side, total in zip(sides, series.totals, strict=True))
    won = "" if series.winner is None else f" {sides[series.winner]} won the game."
    return f"Totals, in a game to {series.target:,}: {totals}.{won}"


def story(record: Record) -> list[str]:
    """A line for each move."""
    return told(record.states[-1].events, record.start.rules, record.names)[1:]
