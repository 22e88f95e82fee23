"""`table`: follows a hand that is played with real cards."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import click

from _cardkit.cli.table.notes import Notes
from _cardkit.cli.table.session import COMMAND_HELP, FILE_HELP, Dialogue, follow_table, table_options
from _cardkit.errors import CardError, PositionError
from _cardkit.history.events import AnyEvent
from _cardkit.history.follower import Outcome
from _cardkit.wording import YOU, folded, quoted
from milesolver._analysis.advice import advise
from milesolver._commands import options
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._game import Event
from milesolver._kinds import EventKind, MoveKind, Phase
from milesolver._narrator import MileageNarrator
from milesolver._text import story
from milesolver._text.notation import CARD_NAMES, HAND_SIZE, HAZARDS, SAFETIES, listed_cards, names_starting

HELP = """\b
Type the six cards that you were dealt, and then answer each question with a line:
  roll                the card that you drew, or that was played
  x roll              that card was discarded
  stop @2             a hazard on side 2; with one other side, just stop
  coup                the hazard was answered with a coup fourre
  finish, extend      the choice at 700 miles
  take                the top discard was taken, where the rules allow that
  1                   you made the move with that number in the advice
The start of a name will do: rep, spe, acc. French names work too.
In Thousand Miler, type another player's safety on their turn, before their move.
Where hands are scored, the next one follows, with the first turn passed on, and the totals are kept."""

_EVENT = re.compile(rf"[0-9]\s+(?:{'|'.join([*EventKind, *MoveKind])}|coup)\b|reshuffle$")
_LINE = re.compile(r"(?:(?P<discard>discard|d\s|[x-])|play|draw|safety)?(?P<card>[^@]++)(?:@\s*+(?P<target>[0-9]))?")
_COUP = re.compile(r"(?:coup[\s_-]*+fourre|coup|cf)\b(?P<card>.*)")
_WORDS = dict.fromkeys(("pass", "no", "n", "-"), "pass") | {"finish": "finish", "extend": "extend"}


@click.command(help=f"Follow a game played with real cards, and get advice.\n\n{FILE_HELP}\n\n{HELP}\n\n{COMMAND_HELP}")
@table_options
@options.series
@options.rules
def table(**typed: Any) -> int:
    return follow_table(_Dialogue(), advise, typed)


class _Dialogue(MileageNarrator, Dialogue):
    help, words = HELP, (*CARD_NAMES, *MoveKind)
    typed_series, standing = staticmethod(options.typed_series), staticmethod(story.standing)

    def question(self, due: AnyEvent, notes: Notes, names: Sequence[str]) -> str:
        name, last = names[due.seat or 0], notes.events[-1]
        coup = " (or coup)" if last.move and last.move.kind == MoveKind.PASS and last.seat != notes.seat else ""
        if due.kind != EventKind.MOVE:
            return f"You drew{coup}" if due.kind == EventKind.DRAW else f"The safety that {name} drew"
        if (view := notes.follower.view()).phase == Phase.EXTEND:
            return f"{name}: finish or extend"
        if view.phase == Phase.DRAW:
            return f"You drew (or take){coup}"
        if last.move and last.move.kind == MoveKind.DRAW and last.seat != notes.seat:
            coup = " (or take)"
        return f"Your move{coup}" if name == YOU else f"{name} played{coup}"

    def is_event(self, text: str, notes: Notes) -> bool:
        """While play goes on, `end` is short for a card."""
        return bool(_EVENT.match(folded(text))) or (folded(text) == "end" and not notes.follower.expected)

    def meanings(self, text: str, notes: Notes) -> list[Outcome]:
        coup = _COUP.fullmatch(folded(text))
        return _coups(notes, coup["card"].strip()) if coup else notes.told.outcomes(_events(text, notes))


def _events(typed: str, notes: Notes) -> list[Event]:
    """The events that a brief line may stand for."""
    text, due, rules = folded(typed), (notes.follower.onward or notes.follower).expected, notes.rules
    if due is None:
        raise PositionError("the hand is over")
    if due.kind == "deal":
        return [Event("deal", seat=due.seat, cards=_hand(re.sub("(?i)^deal", "", typed)))]
    if text in (MoveKind.TAKE, MoveKind.DRAW, "draw from the stock"):
        return [Event("move", seat=due.seat, move=text[:4])]
    if text.startswith("take "):
        return [Event("take", seat=due.seat, cards=[_card(text.removeprefix("take "))])]
    if text in _WORDS:
        return [Event("move", seat=due.seat, move=_WORDS[text])]
    if not (line := _LINE.fullmatch(text)):
        raise PositionError("write a card, with any target last, as in stop @1")
    card, target = _card(line["card"]), int(line["target"]) if line["target"] else None
    kind = EventKind.DRAW if due.kind == "move" and notes.last_view().phase == Phase.DRAW else due.kind
    if kind != "move" and not line["discard"] and not line["target"] and not text.startswith("play"):
        return [Event(kind, seat=due.seat, cards=[card])]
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


def _coups(notes: Notes, card: str) -> list[Outcome]:
    """Finds this seat's coup if the choice is its own, and else any other's, whose pass was only assumed."""
    due, cards = notes.follower.expected, [_card(card)] if card else SAFETIES
    asked = due and due.kind == "move" and due.seat == notes.seat and notes.last_view().phase == Phase.RESPOND
    seats = [notes.seat] if asked else [seat for seat in range(notes.rules.players) if seat != notes.seat]
    events = [Event("move", seat=seat, move=Move("coup_fourre", card=card)) for seat in seats for card in cards]
    try:
        return notes.told.outcomes(events)
    except ValueError:
        raise PositionError("a coup fourré needs a hazard just played, and its safety in hand") from None


def _card(text: str) -> Card:
    """Reads a card by any spelling, or by the start of its name."""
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
