"""What has been told of a real deal, or of a game of several, line by line, and the file that keeps it."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError, naming
from _cardkit.game import AnyGame
from _cardkit.history.events import AnyEvent
from _cardkit.history.follower import Follower, Outcome
from _cardkit.storage.headings import Heading, check_title, comments_of, first_lines, lines_before, lines_of, read_rules

MAX_EVENTS = 10_000


class Notes:
    """The outcome of each line, and the file's comments."""

    def __init__(self, game: AnyGame, rules: Any, seat: int, series: Any = None) -> None:
        self.game, self.rules, self.seat, self.series = game, rules, seat, series
        self._start = Follower.begin(game, rules, seat, series)
        self._lines: list[Outcome] = []
        self._comments: list[tuple[int, str]] = []  # each with the number of the file's other lines before it

    def from_seat(self, seat: int) -> "Notes":
        """Returns the same file, begun again from another seat, which the player's total moves to."""
        notes = Notes(self.game, self.rules, seat, self.series and self.series._turned(seat - self.seat))
        notes._comments = self._comments
        return notes

    @property
    def told(self) -> Follower:
        """The follower after the last line. The next starts from here, so that it may overrule what is assumed."""
        return self._lines[-1].follower if self._lines else self._start

    @property
    def follower(self) -> Follower:
        """The follower after the last line and the moves that are assumed."""
        return self.told.stages[-1]

    @property
    def events(self) -> list[AnyEvent]:
        """The file's events: all that were told or assumed."""
        told = [event for line in self._lines for event in (*line.assumed, line.event)]
        return told + [move for move, _ in self.told.assumed]

    def add(self, line: Outcome) -> None:
        if len(self._lines) >= MAX_EVENTS:
            raise PositionError(f"a table keeps at most {MAX_EVENTS:,} lines")
        self._lines.append(line)

    def tell(self, event: AnyEvent) -> None:
        self.add(*self.told.outcomes([event]))

    def undo(self) -> AnyEvent:
        """Take back the last line, and return its event."""
        if not self._lines:
            raise PositionError("there is nothing to take back")
        return self._lines.pop().event

    @property
    def _deals(self) -> list[int]:
        """The index of each line that names the player's cards for a deal."""
        return [index for index, line in enumerate(self._lines) if line.event.kind == "deal" and line.event.cards]

    def last_view(self, hand: int | None = None) -> Any:
        """The view now, or at the end of that `hand`, from 1. While a card is awaited, it is the last there was."""
        ends = [*self._deals[1:], None]
        end = None if hand is None else ends[whole_number("the hand", hand, 1, len(ends)) - 1]
        reached = None  # how many of a line's stages were reached before the next line
        for line in reversed(self._lines[:end]):
            for stage in reversed(line.follower.stages[:reached]):
                if stage.expected is None or stage.expected.kind == "move":
                    return stage.view()
            reached = len(line.assumed) + 1
        raise PositionError("play has not begun at this table")

    def __str__(self) -> str:
        heading = first_lines(self.game, "table", self.rules, self.series, len(self._deals))
        lines = enumerate([*heading, f"seat: {self.seat}", "events:", *map(str, self.events)])
        return "".join(f"{line}\n" for _, line in sorted([*self._comments, *lines], key=lambda line: line[0]))

    @classmethod
    def parse(cls, game: AnyGame, text: str) -> "Notes":
        """The inverse of `str`. Every event is checked."""
        lines = ((number, line.partition("#")[0].strip()) for number, line in lines_of(text, "table"))
        check_title(lines, game, "table")
        heading = Heading(lines_before(lines, "events", "table"), "table", "events")
        rules = heading.take("rules", partial(read_rules, game.rules_class))
        seat = whole_number("seat", heading.take_number("seat"), 0, rules.players - 1, error=PositionError)
        notes = cls(game, rules, seat, game.read_series(heading, rules))
        heading.refuse_rest()
        notes._resume(lines)
        notes._comments = list(comments_of(text))
        return notes

    def _resume(self, lines: Iterable[tuple[int, str]]) -> None:
        """Events that would be assumed make no line, so that `undo` takes back one that was typed."""
        matched = 0
        for number, text in lines:
            with naming(f"line {number}"):
                event = self.game.event_class.parse(text)
                if any(event == move for move, _ in self.told.assumed[matched : matched + 1]):
                    matched += 1
                else:
                    self.add(*self.told.outcomes([event], stored=True))
                    matched = 0


def is_table(text: str) -> bool:
    """Whether a file says that it is a table's, of either game."""
    return bool(
        re.fullmatch(r"\w+\s+table\s+[0-9]+\s*(?:#.*)?", next(lines_of(text, "file"), (1, ""))[1], re.IGNORECASE)
    )
