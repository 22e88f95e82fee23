"""`table`: follows a hand that is played with real cards."""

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
from _cardkit.wording import YOU
from milesolver import _story, _table
from milesolver._advice import advise
from milesolver._commands import options
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._explain import reasons
from milesolver._kinds import EventKind, MoveKind, Phase
from milesolver._notation import CARD_NAMES, folded
from milesolver._story import side_names, title

HELP = """\b
Type the six cards that you were dealt, and then answer each question with a line:
  roll                the card that you drew, or that was played
  x roll              that card was discarded
  stop @2             a hazard on side 2; with one other side, just stop
  coup                the hazard was answered with a coup fourre
  finish, extend      the choice at 700 miles
  1                   you made the move with that number in the advice
The start of a name will do: rep, spe, acc. French names work too.
In Thousand Miler, type another player's safety on their turn, before their move."""

_EVENT = re.compile(rf"[0-9]\s+(?:{'|'.join([*EventKind, *MoveKind])}|coup)\b|reshuffle$")


@click.command(help=f"Follow a hand played with real cards, and get advice.\n\n{FILE_HELP}\n\n{HELP}\n\n{COMMAND_HELP}")
@table_options
@options.rules
def table(
    file: str | None, seat: int | None, rules: str | None, players: int | None, changes: tuple[str, ...], **effort: Any
) -> int:
    given = rules is not None or players is not None or bool(changes)
    Effort(**effort)  # refused now, and not at the first choice
    return follow_table(
        _Talk(), file, options.read_rules(rules, players, changes), given, seat, partial(advise, **effort)
    )


class _Talk:
    game, help, words = _table.GAME, HELP, (*CARD_NAMES, *MoveKind)

    def is_event(self, text: str, notes: Notes) -> bool:
        """While play goes on, `end` is short for a card."""
        return bool(_EVENT.match(folded(text))) or (folded(text) == "end" and not notes.follower.expected)

    def meanings(self, text: str, notes: Notes) -> list[object]:
        return notes.possible(_table.meanings(text, notes))

    def question(self, notes: Notes, names: Sequence[str]) -> str:
        due = notes.follower.expected
        assert due is not None
        name = names[due.seat]
        assumed = notes.events[-1].move and notes.events[-1].move.kind == MoveKind.PASS
        coup = " (or coup)" if assumed and notes.events[-1].seat != notes.seat else ""
        if due.kind != EventKind.MOVE:
            return f"You drew{coup}" if due.kind == EventKind.DRAW else f"The safety that {name} drew"
        if notes.follower.view().phase == Phase.EXTEND:
            return f"{name}: finish or extend"
        return f"Your move{coup}" if name == YOU else f"{name} played{coup}"

    def told(self, notes: Notes, names: Sequence[str]) -> list[str]:
        events = [event for event in notes.follower.events if not event.move or event.move.kind != MoveKind.PASS]
        return _story.told(events, notes.rules, names)

    def position(self, view: View, names: Sequence[str]) -> list[str]:
        cars = [f"{name}: {_car(car)}" for name, car in zip(side_names(view, names), view.cars, strict=True)]
        piles = f"Goal {view.goal:,}; {view.stock_size} in the stock; {len(view.discards)} discarded"
        return [*cars, f"Your hand: {', '.join(map(title, view.hand)) or 'nothing'}", piles]

    def propose(self, view: View, move: Move, names: Sequence[str]) -> str:
        return _story.propose(view, move, names)

    def reasons(self, view: View, move: Move, names: Sequence[str]) -> list[str]:
        return reasons(view, move, names)

    def ending(self, view: View, names: Sequence[str]) -> str:
        points = [f"{name} {score.total:,}" for name, score in zip(side_names(view, names), view.scores, strict=True)]
        return _story.ending(view, names) + (f" Points: {'; '.join(points)}." if view.rules.scoring else "")

    def reason(self, error: ValueError, names: Sequence[str]) -> str:
        return _story.in_table_words(error, names) if isinstance(error, IllegalMoveError) else str(error)

    def spell(self, line: str) -> Text:
        return Text(line)


def _car(car: Car) -> str:
    limited = ["under a speed limit"] if car.limited else []
    return ", ".join([f"{car.miles:,} miles", car.status.replace("_", " "), *limited, *map(title, car.safeties)])
