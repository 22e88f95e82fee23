"""`table`: follows a deal that is played with real cards."""

import re
from collections.abc import Sequence
from typing import Any

import click

from _cardkit.cli.table.notes import Notes
from _cardkit.cli.table.session import COMMAND_HELP, FILE_HELP, Dialogue, follow_table, table_options
from _cardkit.errors import PositionError
from _cardkit.history.events import AnyEvent
from _cardkit.history.follower import Outcome
from _cardkit.wording import YOU
from cooncan._analysis.advice import advise
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter
from cooncan._commands.rules import for_any
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import partitions
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._game import Event
from cooncan._kinds import EventKind, MoveKind, Phase
from cooncan._narrator import ConquianNarrator
from cooncan._text.notation import read_card, read_cards, refusals_in, split_melds
from cooncan._text.story import sign

HELP = """\b
Type your hand, and then answer each question with a line:
  7c                  the card turned, given or received
  -                   the upcard was left: passed or declined
  5h 6h kd            it was taken: the cards laid with it, then the discard
  hit 5h 6h kd        the same, but that card was pushed onto another's melds
  force               the upcard was pushed onto another's melds
  pass 2c 3c 4c       a turned card was left, and these cards were laid
  out 5h 6h           went out, laying these cards
  1                   you made the move with that number in the advice
Add @2 to name the seat pushed. Where melds were rearranged, give them all:
  discard kd: 2c 3c 4c / 5c 5h 5s"""

_EVENT = re.compile(rf"[0-9]+\s+(?:{'|'.join([*EventKind, *MoveKind])})\b|dead\b|end\b", re.IGNORECASE)
_VERBS = {kind.value: kind for kind in MoveKind} | {"take": MoveKind.DISCARD}
_VERBS |= dict.fromkeys(("decline", "no", "n", "p", "-"), MoveKind.PASS)
_LINE = re.compile(
    rf"(?:(?P<verb>{'|'.join(_VERBS)})(?![a-z]))?(?P<cards>[^@:]*+)(?:@\s*+(?P<target>[0-9])\s*+)?(?::(?P<melds>.*))?",
    re.IGNORECASE,
)


@click.command(help=f"Follow a deal played with real cards, and get advice.\n\n{FILE_HELP}\n\n{HELP}\n\n{COMMAND_HELP}")
@table_options
@for_any
@options.notation
def table(notation: Notation, **typed: Any) -> int:
    return follow_table(_Dialogue(notation), advise, typed)


class _Dialogue(ConquianNarrator, Dialogue):
    help, words = HELP, tuple(MoveKind)

    def __init__(self, notation: Notation) -> None:
        super().__init__(Painter.of(notation).card)
        self._notation = notation

    def question(self, due: AnyEvent, notes: Notes, names: Sequence[str]) -> str:
        name = names[due.seat or 0]
        if due.kind != EventKind.MOVE:
            return "The card you got" if due.kind == EventKind.RECEIVE else f"{name} turned"
        view = notes.follower.view()
        upcard = sign(view.upcard)
        if view.phase == Phase.EXCHANGE:
            return "The card you give"
        if view.phase == Phase.FORCED:
            return f"{name} must use {upcard}"
        return f"Your move, with {upcard}" if name == YOU else f"{name}, with {upcard} (- if left)"

    def is_event(self, text: str, notes: Notes) -> bool:
        return bool(_EVENT.match(text))

    def meanings(self, text: str, notes: Notes) -> list[Outcome]:
        with refusals_in(self._notation):
            return notes.told.outcomes(_events(text, notes, self._notation))


def _events(text: str, notes: Notes, notation: str) -> list[Event]:
    """The events that a brief line may stand for."""
    due = notes.follower.expected
    if due is None:
        raise PositionError("the deal is over")
    if due.kind != "move":
        cards = text.lower().removeprefix(due.kind)
        return [Event(due.kind, seat=due.seat, cards=read_cards(cards, notation))]
    if not (line := _LINE.fullmatch(text)):
        raise PositionError("write the cards laid and then the discard, with any target last, as in @1")
    view: View = notes.follower.view()
    kind = _VERBS.get((line["verb"] or "").lower(), MoveKind.GIVE if view.upcard is None else MoveKind.DISCARD)
    if kind == MoveKind.PASS and view.phase == Phase.OFFERED:
        kind = MoveKind.DECLINE
    targets: Sequence[int | None] = [int(line["target"]) if line["target"] else None]
    if not line["target"] and kind in (MoveKind.HIT, MoveKind.FORCE):
        targets = [seat for seat in range(view.rules.players) if seat != due.seat]

    if line["melds"] is not None:
        card = Card(read_card(line["cards"], notation)) if line["cards"].strip() else None
        tables = [tuple(CardSet(read_cards(meld, notation)) for meld in split_melds(line["melds"]))]
    else:
        laid = [Card(index) for index in read_cards(line["cards"].replace("/", " "), notation)]
        card = laid.pop() if laid and kind in (MoveKind.GIVE, MoveKind.DISCARD, MoveKind.HIT) else None
        tables = _tables(view, kind, CardSet(laid), card)
    moves = [Move(kind, melds=table, card=card, target=target) for table in tables for target in targets]
    return [Event("move", seat=due.seat, move=move) for move in moves]


def _tables(view: View, kind: MoveKind, laid: CardSet, card: Card | None) -> list[tuple[CardSet, ...]]:
    """The ways to lay these cards. Melds are taken to stay as they lie, wherever they can."""
    assert view.to_move is not None
    before = view.melds[view.to_move]
    if kind in (MoveKind.GIVE, MoveKind.FORCE, MoveKind.DECLINE) or view.upcard is None:
        if laid - CardSet([view.upcard] if view.upcard else []):
            raise PositionError(f"no cards are laid in a {kind}")
        return [()]
    if card is not None and card == view.upcard:
        raise PositionError(f"the last card is the discard, and {card} is the upcard; to leave it, type -")
    if kind == MoveKind.OUT and view.to_move == view.seat:
        laid |= view.hand
    cards = CardSet({*laid, *(card for meld in before for card in meld)})
    if kind != MoveKind.PASS:
        cards |= CardSet([view.upcard])
    tables: list[tuple[CardSet, ...]] = partitions(cards) if cards else [()]
    if not tables:
        hint = "; to leave the upcard, type -" if kind == MoveKind.DISCARD and not laid else ""
        discard = f"with {card} as the discard, " if card else ""
        raise PositionError(f"{discard}{cards} would not lie in melds{hint}")
    kept = [table for table in tables if all(any(not old - new for new in table) for old in before)]
    kept = [table for table in kept if all(sum(not old - new for old in before) <= 1 for new in table)] or tables
    return kept[:1] if kind == MoveKind.OUT else kept
