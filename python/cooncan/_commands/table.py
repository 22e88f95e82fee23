"""`table`: follows a deal that is played with real cards."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import click
from rich.text import Text

from _cardkit.errors import IllegalMoveError
from _cardkit.opponents.advice import Effort
from _cardkit.table.notes import Notes
from _cardkit.table.session import COMMAND_HELP, FILE_HELP, follow_table, table_options
from _cardkit.wording import YOU, counted
from cooncan import _story, _table
from cooncan._advice import advise
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._explain import reasons
from cooncan._kinds import EventKind, MoveKind, Phase
from cooncan._notation import refusals_in
from cooncan._story import sign, signs, table_signs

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


@click.command(help=f"Follow a deal played with real cards, and get advice.\n\n{FILE_HELP}\n\n{HELP}\n\n{COMMAND_HELP}")
@table_options
@options.rules
@options.notation
def table(file: str | None, seat: int | None, notation: Notation, **others: Any) -> int:
    chosen = [others.pop(name) for name in ("rules", "players", "hand_size")]
    Effort(**others)  # refused now, and not at the first choice
    given = any(value is not None for value in chosen)
    return follow_table(_Talk(notation), file, options.read_rules(*chosen), given, seat, partial(advise, **others))


class _Talk:
    game, help, words = _table.GAME, HELP, tuple(MoveKind)

    def __init__(self, notation: Notation) -> None:
        self._notation, self._painter = notation, Painter.of(notation)

    def is_event(self, text: str, notes: Notes) -> bool:
        return bool(_EVENT.match(text))

    def meanings(self, text: str, notes: Notes) -> list[object]:
        with refusals_in(self._notation):
            return notes.possible(_table.meanings(text, notes, self._notation))

    def question(self, notes: Notes, names: Sequence[str]) -> str:
        due = notes.follower.expected
        assert due is not None
        name = names[due.seat]
        if due.kind == EventKind.RECEIVE:
            return "The card you got"
        if due.kind == EventKind.TURN:
            return f"{name} turned"
        view = notes.follower.view()
        if view.phase == Phase.EXCHANGE:
            return "The card you give"
        if view.phase == Phase.FORCED:
            return f"{name} must use {sign(view.upcard)}"
        return (
            f"Your move, with {sign(view.upcard)}" if name == YOU else f"{name}, with {sign(view.upcard)} (- if left)"
        )

    def told(self, notes: Notes, names: Sequence[str]) -> list[str]:
        return _story.told(notes.follower.events, names)

    def position(self, view: View, names: Sequence[str]) -> list[str]:
        held = [
            signs(view.hand) if seat == view.seat else counted(size, "card")
            for seat, size in enumerate(view.hand_sizes)
        ]
        lines = [
            f"{name}: {hand or 'nothing'} in hand; {table_signs(melds) or 'nothing'} melded"
            for name, hand, melds in zip(names, held, view.melds, strict=True)
        ]
        upcard = f"Upcard {sign(view.upcard)}; " if view.upcard else ""
        return [*lines, f"{upcard}{view.stock_size} in the stock; dead: {signs(view.dead) or 'none'}"]

    def propose(self, view: View, move: Move, names: Sequence[str]) -> str:
        return _story.propose(view, move, names)

    def reasons(self, view: View, move: Move, names: Sequence[str]) -> list[str]:
        return reasons(view, move, names)

    def ending(self, view: View, names: Sequence[str]) -> str:
        return _story.ending(view, names)

    def reason(self, error: ValueError, names: Sequence[str]) -> str:
        return _story.in_table_words(error, names) if isinstance(error, IllegalMoveError) else str(error)

    def spell(self, line: str) -> Text:
        return _story.spell(line, lambda card: self._painter.cards([card]))
