"""A deal told in words. A card in a sentence is one private character, so that it can be spelled in any deck."""

import re
from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from _cardkit.wording import whom
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State, View
from cooncan._game import Event
from cooncan._kinds import EventKind, MoveKind
from cooncan._records import Record

_FIRST = 0xE000  # no name can hold these: they are not printable
_SIGN = re.compile(f"([{chr(_FIRST)}-{chr(_FIRST + 39)}])")


def sign(card: Card | None) -> str:
    return "a card" if card is None else chr(_FIRST + int(card))


def signs(cards: Iterable[Card]) -> str:
    return " ".join(map(sign, cards))


def table_signs(melds: Iterable[CardSet]) -> str:
    return " / ".join(map(signs, melds))


def spell(text: str, face: Callable[[Card], Text]) -> Text:
    parts = _SIGN.split(text)
    return Text.assemble(*(face(Card(ord(part) - _FIRST)) if odd % 2 else part for odd, part in enumerate(parts)))


def in_letters(text: str) -> str:
    return _SIGN.sub(lambda found: str(Card(ord(found[0]) - _FIRST)), text)


def told(events: Sequence[Event], names: Sequence[str], since: int = 0) -> list[str]:
    """A line for each move from event `since` on, with what came of it. It says no more than the events show."""
    lines: list[str] = []
    tables: dict[int, tuple[CardSet, ...]] = {}
    received: list[str] = []
    upcard, forced = None, False
    for place, event in enumerate(events):
        seat, move = event.seat or 0, event.move
        if place == since:
            lines.clear()
        if move:
            melded = table_signs(meld for meld in move.melds if meld not in tables.get(seat, ()))
            lines.append(_tell_move(move, seat, names, sign(upcard), melded, forced))
            tables[seat] = move.melds or tables.get(seat, ())
            upcard, forced = move.card or upcard, move.target is not None
        elif event.kind == EventKind.TURN:
            upcard = event.cards[0]
            if len(received) == 1:  # with every gift in sight, the gives have said it all
                lines[-1:] = [" ".join([*lines[-1:], received.pop()])]
        elif event.kind == EventKind.RECEIVE and event.cards:
            received.append(f"{names[seat]} got {signs(event.cards)}.")
        elif event.kind == EventKind.DEAD and lines:
            lines[-1] = f"{lines[-1].removesuffix('.')}, which is dead."
    return lines if since < len(events) else []


def _tell_move(move: Move, seat: int, names: Sequence[str], upcard: str, melded: str, forced: bool) -> str:
    name, target = names[seat], whom(names[move.target or 0])
    took = f"{name} {'used' if forced else 'took'} {upcard} for {melded}"
    return {
        MoveKind.GIVE: f"{name} gave {sign(move.card)} to {whom(names[(seat + 1) % len(names)])}.",
        MoveKind.DISCARD: f"{took}, discarded {sign(move.card)}.",
        MoveKind.HIT: f"{took} and hit {target} with {sign(move.card)}.",
        MoveKind.OUT: f"{name} went out with {upcard}.",
        MoveKind.PASS: f"{name} turned {upcard}{melded and f', laid {melded}'} and passed it.",
        MoveKind.FORCE: f"{name} forced {upcard} on {target}.",
        MoveKind.DECLINE: f"{name} declined {upcard}.",
    }[move.kind]


def propose(before: State | View, move: Move, names: Sequence[str]) -> str:
    """A move that has not been made, with the part that matters most first."""
    upcard, target = sign(before.upcard), whom(names[move.target or 0])
    melded = table_signs(_new_melds(before, move))
    return {
        MoveKind.GIVE: f"give {sign(move.card)}",
        MoveKind.DISCARD: f"take, discard {sign(move.card)}: {melded}",
        MoveKind.HIT: f"take, hit {target} with {sign(move.card)}: {melded}",
        MoveKind.OUT: f"go out: {melded}",
        MoveKind.PASS: f"pass {upcard}{melded and f', lay {melded}'}",
        MoveKind.FORCE: f"force {upcard} on {target}",
        MoveKind.DECLINE: f"decline {upcard}",
    }[move.kind]


def ending(end: State | View, names: Sequence[str]) -> str:
    if not end.is_over:
        return "The record ends here, with the deal unfinished."
    return "The stock ran out: a tableau." if end.winner is None else f"{names[end.winner]} won the deal."


def story(record: Record, seen_by: int | None = None) -> list[str]:
    """A line for each move. With `seen_by`, only what that seat may know."""
    end = record.states[-1]
    return told(end.events if seen_by is None else end.view(seen_by).events, record.names)


def _new_melds(before: State | View, move: Move) -> list[CardSet]:
    return [meld for meld in move.melds if meld not in before.melds[before.to_move or 0]]
