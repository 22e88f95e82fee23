"""A real hand, as `table` keeps it, and what the brief lines typed there mean."""

import re
from collections.abc import Iterator, Sequence

from _cardkit.errors import CardError, PositionError
from _cardkit.table.notes import Game, Notes
from _cardkit.wording import quoted
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import Event, View, follower
from milesolver._kinds import MoveKind, Phase
from milesolver._notation import HAND_SIZE, HAZARDS, SAFETIES, folded, listed_cards, names_starting
from milesolver._rules import Rules

_LINE = re.compile(r"(?:(?P<discard>discard|d\s|[x-])|play|draw|safety)?(?P<card>[^@]++)(?:@\s*+(?P<target>[0-9]))?")
_COUP = re.compile(r"(?:coup[\s_-]*+fourre|coup|cf)\b(?P<card>.*)")
_WORDS = dict.fromkeys(("pass", "no", "n", "-"), "pass") | {"finish": "finish", "extend": "extend"}


def _usual_move(view: View) -> Move | None:
    return Move("pass") if view.phase == Phase.RESPOND else None


GAME = Game("milesolver", Rules, follower, Event.parse, _usual_move)


def meanings(typed: str, notes: Notes) -> list[Event]:
    """The events that a brief line may stand for."""
    text, due, rules = folded(typed), notes.follower.expected, notes.rules
    if coup := _COUP.fullmatch(text):
        return _coups(notes, coup["card"].strip())
    if due is None:
        raise PositionError("the hand is over")
    if due.kind == "deal":
        return [Event("deal", seat=due.seat, cards=_hand(re.sub("(?i)^deal", "", typed)))]
    if text in _WORDS:
        return [Event("move", seat=due.seat, move=_WORDS[text])]
    if not (line := _LINE.fullmatch(text)):
        raise PositionError("write a card, with any target last, as in stop @1")
    card, target = _card(line["card"]), int(line["target"]) if line["target"] else None
    if due.kind != "move" and not line["discard"] and not line["target"] and not text.startswith("play"):
        return [Event(due.kind, seat=due.seat, cards=[card])]
    if line["discard"]:
        moves = [Move(MoveKind.DISCARD, card=card, target=target)]
    elif str(card) in SAFETIES and rules.auto_safeties:
        return [Event("safety", seat=due.seat, cards=[card])]
    elif str(card) in SAFETIES and due.kind == "move" and notes.last_view().phase == Phase.RESPOND:
        moves = [Move(MoveKind.COUP_FOURRE, card=card)]
    elif str(card) in HAZARDS and target is None:
        rivals = [side for side in range(rules._sides) if side != rules._side_of(due.seat)]
        moves = [Move(MoveKind.PLAY, card=card, target=side) for side in rivals]
    else:
        moves = [Move(MoveKind.PLAY, card=card, target=target)]
    return [Event("move", seat=due.seat, move=move) for move in moves]


def _coups(notes: Notes, card: str) -> list[Event]:
    """By any seat, since another's pass is only assumed. If it is this seat's choice, it is this seat's coup."""
    due, cards = notes.follower.expected, [_card(card)] if card else SAFETIES
    asked = due and due.kind == "move" and due.seat == notes.seat and notes.last_view().phase == Phase.RESPOND
    seats = [notes.seat] if asked else [seat for seat in range(notes.rules.players) if seat != notes.seat]
    events = [Event("move", seat=seat, move=Move("coup_fourre", card=card)) for seat in seats for card in cards]
    try:
        return notes.possible(events)
    except ValueError:
        raise PositionError("a coup fourré needs a hazard just played, and its safety in hand") from None


def _card(text: str) -> Card:
    """By any spelling, or by the start of its name."""
    try:
        return Card(text.strip())
    except CardError:
        names = names_starting(text)
        if len(names) > 1:
            raise CardError(f"{quoted(text.strip())} may be {' or '.join(names)}") from None
        if not names:
            raise
        return Card(names[0])


def _hand(text: str) -> Sequence[Card]:
    """The commas may be left out, if the words make a hand in just one way."""
    cards = list(map(str, listed_cards(text)))
    if len(cards) == 1 and len(words := cards[0].split()) <= 6 * HAND_SIZE:
        hands = set(_splits(words, HAND_SIZE))
        if len(hands) != 1:
            raise PositionError(f"a hand is {HAND_SIZE} cards; put commas between them")
        return hands.pop()
    return [_card(card) for card in cards]


def _splits(words: Sequence[str], count: int) -> Iterator[tuple[Card, ...]]:
    if not words and not count:
        yield ()
    for length in range(1, min(len(words), 5) + 1 if count else 0):
        try:
            card = _card(words[0]) if length == 1 else Card(" ".join(words[:length]))
        except CardError:
            continue
        yield from ((card, *rest) for rest in _splits(words[length:], count - 1))
