"""The dialogue: ask for what comes next, read a line, say what happened, advise, and keep the file."""

import os
import re
import sys
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import takewhile
from operator import eq
from typing import Any, ClassVar

import click

from _cardkit.arguments import short_text, whole_number
from _cardkit.cli import options
from _cardkit.cli.inputs import read_file
from _cardkit.cli.output import console, note, printable
from _cardkit.cli.rules import is_chosen, read_rules
from _cardkit.cli.table.keyboard import line_reader
from _cardkit.cli.table.notes import Notes
from _cardkit.display.figures import decimals_for, with_error
from _cardkit.history.events import AnyEvent
from _cardkit.history.follower import Outcome
from _cardkit.narrator import Narrator
from _cardkit.opponents.advice import Effort
from _cardkit.storage.text_files import claimed, write_atomically
from _cardkit.wording import counted, seat_names

MOST_ADVICE = 5
COMMANDS = ("show", "moves", "log", "undo", "help", "quit")
COMMAND_HELP = """\b
At any time:
  show, moves, log    the position; all your moves; the deal so far
  undo, help, quit    take back a line; these lines; stop
Moves with no choice are made for you. A full event text, as in FILE, is always understood."""

FILE_HELP = "FILE keeps the deal, to resume or review it."
table_options = options.together(
    click.argument("file", required=False),
    options.number("--seat", "How many play before you.  [default: 0, so you are first]"),
    options.effort,
)

_SEAT = re.compile(r"seat\s*([0-9]{1,9})")


class Dialogue(Narrator[Any, Any]):
    """A narrator that also asks what came next, and understands a brief answer."""

    help: ClassVar[str]
    words: ClassVar[Sequence[str]]  # for completion

    @abstractmethod
    def question(self, due: AnyEvent, notes: Notes, names: Sequence[str]) -> str: ...

    @abstractmethod
    def is_event(self, text: str, notes: Notes) -> bool:
        """Whether a line is an event's full text, or meant for one."""

    @abstractmethod
    def meanings(self, text: str, notes: Notes) -> list[Outcome]:
        """The outcome of each event that a brief line may stand for."""

    def typed_series(self, typed: dict[str, Any], rules: Any, seat: int) -> Any:
        """The game that the command's options put the first deal in, or None."""
        return None

    def standing(self, series: Any, names: Sequence[str]) -> str:
        """The totals of a series."""
        return ""


def follow_table(dialogue: Dialogue, advise: Callable[..., Sequence[Any]], typed: dict[str, Any]) -> int:
    """Runs the command with the values of `table_options` and the rules' options. Returns the exit status."""
    effort = options.take_effort(typed)
    Effort(**effort)  # refused now, and not at the first choice
    path, seat, rules = typed["file"], typed["seat"], read_rules(dialogue.game, typed)
    if path == "-":
        raise ValueError("the lines come from standard input, so FILE must be a file")
    with nullcontext() if path is None else claimed(path):
        if path is not None and os.path.exists(path) and os.path.getsize(path):
            notes = read_file(path, lambda text: Notes.parse(dialogue.game, text))
            if (is_chosen(typed) and notes.rules != rules) or (seat not in (None, notes.seat) and notes.events):
                raise ValueError(
                    f"{path} holds a deal with other rules or from another seat; give neither, or name a new file"
                )
            if dialogue.typed_series(typed, notes.rules, notes.seat) not in (None, notes.series):
                raise ValueError(f"{path} began with other totals, and keeps its own; give none, or name a new file")
            notes = notes if seat is None or seat == notes.seat else notes.from_seat(seat)
        else:
            notes = Notes(dialogue.game, rules, seat or 0, dialogue.typed_series(typed, rules, seat or 0))
        if path is not None and not notes.events:
            write_atomically(path, str(notes))
        session = Session(dialogue, notes, path, partial(advise, **effort))
        try:
            session.run()
        finally:
            if session.unsaved:
                session.keep("the last lines are lost")
    return int(session.unsaved)


class Session:
    def __init__(
        self, dialogue: Dialogue, notes: Notes, path: str | None, advise: Callable[[Any], Sequence[Any]]
    ) -> None:
        self.dialogue, self.notes, self.path, self._advise = dialogue, notes, path, advise
        self.unsaved = False
        self._out = console()
        self._reported: list[AnyEvent] = []
        self._numbered: list[AnyEvent] = []  # the events that a number stands for
        self._advice: Sequence[Any] = ()

    @property
    def names(self) -> list[str]:
        return seat_names(self.notes.rules.players, self.notes.seat)

    def run(self) -> None:
        read, number = line_reader([*self.dialogue.words, *COMMANDS]), 0
        kept = "With no FILE, nothing is kept." if self.path is None else f"The deal is kept in {printable(self.path)}."
        print(f"{kept} Type help to see what you can type.")
        if self.notes.series and not self.notes.events:
            print(self.dialogue.standing(self.notes.series, self.names))
        self._report()
        while (line := read(self.dialogue.spell(f"{self._question()}: ").plain)) is not None:
            number += 1
            try:
                if not self._obey(short_text(line, ValueError).partition("#")[0].strip()):
                    return
            except ValueError as error:
                sys.stdout.flush()
                place = "" if sys.stdin.isatty() else f"line {number}: "
                reason = self.dialogue.spell(self.dialogue.refusal(error, self.names)).plain
                print(f"{place}not taken: {printable(reason)}", file=sys.stderr)

    def _question(self) -> str:
        due, own = self.notes.follower.expected, self.notes.seat
        if due is None:
            return "Your next hand (or quit, or undo)" if self.notes.follower.onward else "Quit, or undo"
        if due.kind == "deal":
            return f"Your hand ({f'{own} before you' if own else 'you play first; if not, type seat 1'})"
        return self.dialogue.question(due, self.notes, self.names)

    def _obey(self, line: str) -> bool:
        """Returns whether to go on."""
        word = line.lower()
        if word in ("quit", "exit"):
            return False
        if word in ("help", "?"):
            print(f"{self.dialogue.help}\n{COMMAND_HELP}".replace("\b\n", ""))
        elif word == "show":
            self._show()
        elif word == "log":
            self._say(self._story() or ["Nothing has happened yet."])
        elif word == "moves":
            if not self._advice:
                raise ValueError("you have no move to choose just now")
            self._list_advice(len(self._advice))
        elif line:
            self._change(line)
            self.keep("it is tried again after the next line, and at the end")
            self._report()
        return True

    def _show(self) -> None:
        """While a card is awaited there is no view, so the one before the last move is shown, and then that move."""
        view, due = self.notes.last_view(), self.notes.follower.expected
        if due is not None and view.is_over:
            raise ValueError("play has not begun in this hand")
        lines = self.dialogue.position(view, self.names)
        if due is not None and due.kind != "move" and (story := self._story()):
            lines = ["Before the last move:", *lines, f"Then: {story[-1]}"]
        self._say(lines)

    def _change(self, line: str) -> None:
        word, notes = line.lower(), self.notes
        if word in ("undo", "u"):
            seat, _, rest = str(notes.undo()).partition(" ")
            print(f"Taken back: {rest} ({self.names[int(seat)]})" if seat.isdecimal() else f"Taken back: {seat} {rest}")
        elif named := _SEAT.fullmatch(word):
            self.notes = self._seated(int(named[1]))
        elif word.isdecimal() and self._numbered and int(word) < 25:  # the least mileage
            notes.tell(self._numbered[whole_number("the number", int(word), 1, len(self._numbered)) - 1])
        elif self.dialogue.is_event(line, notes):
            self._take_event(notes.game.event_class.parse(line))
        elif len(meanings := self.dialogue.meanings(line, notes)) == 1:
            notes.add(*meanings)
        else:
            self._numbered = [one.event for one in meanings[:24]]
            self._say(f"{number:>3}  {event}" for number, event in enumerate(self._numbered, 1))
            raise ValueError("that may be any of these, so type the number of the one that it was")

    def _take_event(self, event: AnyEvent) -> None:
        """Until a hand is named the seat is open, so that a view's events can be piped in as they are."""
        if event.kind != "deal" or self.notes.events:
            self.notes.tell(event)
        elif event.cards:
            notes = self._seated(event.seat or 0)
            notes.tell(event)
            self.notes = notes

    def _seated(self, seat: int) -> Notes:
        if self.notes.events:
            raise ValueError("your seat is settled once your hand is typed")
        return self.notes.from_seat(seat)

    def keep(self, otherwise: str) -> None:
        """Save the deal, or say why not and what follows."""
        self.unsaved = True
        try:
            if self.path is not None:
                write_atomically(self.path, str(self.notes))
            self.unsaved = False
        except OSError as error:
            note(f"{self.path} could not be saved: {error.strerror}; {otherwise}")

    def _report(self) -> None:
        """Say what is new, and advise if there is a choice."""
        follower = self.notes.follower
        known = len(list(takewhile(bool, map(eq, self._reported, follower.events))))
        self._say(f"  {line}" for line in self._story(known))
        self._reported, self._numbered, self._advice = follower.events, [], ()
        if (due := follower.expected) is None:
            print(self.dialogue.ending(follower.view(), self.names))
            if series := self.notes.game.series_after(follower.view()):
                print(self.dialogue.standing(series, self.names))
            if self.path is not None:
                print(f"To see how you played: {self.dialogue.game.package} review {printable(self.path)}")
        elif due.kind == "move" and due.seat == self.notes.seat:
            self._advice = self._advise(follower.view())
            self._list_advice(MOST_ADVICE)

    def _story(self, since: int = 0) -> list[str]:
        return self.dialogue.told(self.notes.follower.events, self.notes.rules, self.names, since)

    def _list_advice(self, most: int) -> None:
        view, names = self.notes.follower.view(), self.names
        decimals = decimals_for(view)
        self._numbered = [self.notes.game.event_class._of_move(view.seat, one.move) for one in self._advice[:24]]
        best, *others = self._advice[:most]
        values = [f"expect {with_error(best.value, best.error, decimals, sign='+')}"]
        values += [f"loses {with_error(one.loss, one.loss_error, decimals)}" for one in others]
        for place, value in enumerate(values):
            move, number = self._advice[place].move, place + 1 if place < len(self._numbered) else ""
            self._say([f"{number:>3}  {value:<{max(map(len, values))}}  {self.dialogue.propose(view, move, names)}"])
            self._say(f"       {fact}" for fact in (self.dialogue.reasons(view, move, names) if place == 0 else ()))
        if left_out := len(self._advice) - len(values):
            print(f"     and {counted(left_out, 'weaker move')}; type moves to see all")

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._out.print(self.dialogue.spell(line))
