"""A deal told in words. A card in a sentence is one private character, so that it can be spelled in any deck."""

import re
from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from _cardkit.wording import whom
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._kinds import MoveKind, Phase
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


def in_table_words(reason: Exception, names: Sequence[str]) -> str:
    """The engine's refusal, with the players' names and the cards' faces."""
    text = re.sub(r"\b[A2-7JQK][CDHS]\b", lambda found: sign(Card(found[0])), str(reason).split("': ")[-1])
    return re.sub(r"seat ([0-9])", lambda found: whom(names[int(found[1])]), text)


def tell(before: State, move: Move, names: Sequence[str], seen_by: int | None = None) -> str:
    """One move. With `seen_by`, only what that seat may know."""
    assert before.to_move is not None
    seat, after, upcard = before.to_move, before.play(move), sign(before.upcard)
    name, target = names[seat], whom(names[move.target or 0])
    melded = table_signs(_new_melds(before, move))
    if move.kind == MoveKind.GIVE:
        gift = sign(move.card if seen_by in (None, seat) else None)
        told = f"{name} gave {gift} to {whom(names[(seat + 1) % len(names)])}."
        if seen_by is None or after.phase == Phase.EXCHANGE:
            return told
        return f"{told} {names[seen_by]} got {signs(after.hands[seen_by] - before.hands[seen_by])}."
    took = f"{name} {'used' if before.phase == Phase.FORCED else 'took'} {upcard} for {melded}"
    return {
        MoveKind.DISCARD: f"{took}, discarded {sign(move.card)}.",
        MoveKind.HIT: f"{took} and hit {target} with {sign(move.card)}.",
        MoveKind.OUT: f"{name} went out with {upcard}.",
        MoveKind.PASS: f"{name} turned {upcard}{melded and f', laid {melded}'} and passed it.",
        MoveKind.FORCE: f"{name} forced {upcard} on {target}.",
        MoveKind.DECLINE: f"{name} declined {upcard}{', which is dead' if after.dead != before.dead else ''}.",
    }[move.kind]


def propose(before: State, move: Move, names: Sequence[str]) -> str:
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


def ending(end: State, names: Sequence[str]) -> str:
    if not end.is_over:
        return "The record ends here, with the deal unfinished."
    return "The stock ran out: a tableau." if end.winner is None else f"{names[end.winner]} won the deal."


def story(record: Record, seen_by: int | None = None) -> list[str]:
    return [tell(state, move, record.names, seen_by) for state, move in zip(record.states, record.moves, strict=False)]


def _new_melds(before: State, move: Move) -> list[CardSet]:
    return [meld for meld in move.melds if meld not in before.melds[before.to_move or 0]]
