"""What has been told of a real deal, line by line, and the file that keeps it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError, naming
from _cardkit.follower import Follower
from _cardkit.storage.headings import Heading, check_title, comments_of, lines_before, lines_of, read_rules, rules_text

VERSION = 1
MAX_EVENTS = 10_000

AnyFollower = Follower[Any, Any]

_UNTIMELY = ("out_of_turn", "wrong_phase", "game_over")  # refusals that say only that it was the wrong stage


@dataclass(frozen=True)
class Game:
    """What the notes need of a game."""

    package: str
    rules_class: type
    follower: Callable[[Any, int], AnyFollower]
    parse: Callable[[str], Any]  # an event
    usual_move: Callable[[Any], Any]  # from a view: another seat's move that need not be told, or None


class Notes:
    """A move that leaves no choice, or shows nothing, is assumed. The next line may still tell it, or overrule it."""

    def __init__(self, game: Game, rules: Any, seat: int) -> None:
        self.game, self.rules, self.seat = game, rules, seat
        self._lines: list[list[Any]] = []  # each is the events assumed before it, and then its own
        self._comments: list[tuple[int, str]] = []  # each with the number of the file's other lines before it
        self._begin(game.follower(rules, seat))

    def from_seat(self, seat: int) -> "Notes":
        """The same file, begun again from another seat."""
        notes = Notes(self.game, self.rules, seat)
        notes._comments = self._comments
        return notes

    @property
    def follower(self) -> AnyFollower:
        return self._stages[-1]

    @property
    def events(self) -> list[Any]:
        return [*(event for line in self._lines for event in line), *self._assumed]

    def _begin(self, follower: AnyFollower) -> None:
        self._stages = [follower]  # as told, and then after each event assumed
        self._assumed: list[Any] = []
        while (due := follower.expected) and due.kind == "move":
            view = follower.view()
            moves = view.legal_moves() if due.seat == self.seat else [self.game.usual_move(view)]
            if len(moves) > 1 or moves[0] is None:
                break
            self._assumed.append(self.game.parse(f"{due.seat} {moves[0]}"))
            follower = follower.copy()
            follower.add(self._assumed[-1])
            self._stages.append(follower)

    def _after(self, event: Any) -> tuple[list[Any], AnyFollower]:
        """The line that this event makes, at the first stage that takes it."""
        refusals = []
        for count, stage in enumerate(self._stages):
            follower = stage.copy()
            try:
                follower.add(event)
            except ValueError as error:
                refusals.append(error)
            else:
                return [*self._assumed[:count], event], follower
        timely = [error for error in refusals if getattr(error, "code", "out_of_turn") not in _UNTIMELY]
        raise (timely or refusals)[-1]

    def possible(self, events: Sequence[Any]) -> list[Any]:
        """Those of some events that could come next. If none could, the first is refused with its reason."""
        found, refusals = [], []
        for event in events:
            try:
                self._after(event)
            except ValueError as error:
                refusals.append(error)
            else:
                found.append(event)
        if not found:
            raise refusals[0]
        return found

    def add(self, event: Any) -> None:
        if len(self._lines) >= MAX_EVENTS:
            raise PositionError(f"a table keeps at most {MAX_EVENTS:,} lines")
        line, follower = self._after(event)
        self._lines.append(line)
        self._begin(follower)

    def undo(self) -> Any:
        """Take back the last line, and return its event."""
        if not self._lines:
            raise PositionError("there is nothing to take back")
        event = self._lines.pop()[-1]
        follower = self.game.follower(self.rules, self.seat)
        follower.extend(told for line in self._lines for told in line)
        self._begin(follower)
        return event

    def last_view(self) -> Any:
        """The view now; or, while a card is awaited, the latest that there was."""
        events, follower = self.events, self.follower
        while (due := follower.expected) and due.kind != "move":
            if not events:
                raise PositionError("play has not begun at this table")
            events.pop()
            follower = self.game.follower(self.rules, self.seat)
            follower.extend(events)
        return follower.view()

    def __str__(self) -> str:
        heading = [f"{self.game.package} table {VERSION}", f"rules: {rules_text(self.rules)}", f"seat: {self.seat}"]
        lines = enumerate([*heading, "events:", *map(str, self.events)])
        return "".join(f"{line}\n" for _, line in sorted([*self._comments, *lines], key=lambda line: line[0]))

    @classmethod
    def parse(cls, game: Game, text: str) -> "Notes":
        """The inverse of `str`. Every event is checked."""
        lines = ((number, line.partition("#")[0].strip()) for number, line in lines_of(text, "table"))
        check_title(lines, game.package, "table", VERSION)
        heading = Heading(lines_before(lines, "events", "table"), "table", "events")
        rules = heading.take("rules", partial(read_rules, game.rules_class))
        notes = cls(
            game, rules, whole_number("seat", heading.take_number("seat"), 0, rules.players - 1, error=PositionError)
        )
        heading.refuse_rest()
        notes._resume(lines)
        notes._comments = list(comments_of(text))
        return notes

    def _resume(self, lines: Iterable[tuple[int, str]]) -> None:
        """Events that would be assumed make no line, so that `undo` takes back one that was typed."""
        matched = 0
        for number, text in lines:
            with naming(f"line {number}"):
                event = self.game.parse(text)
                if event in self._assumed[matched : matched + 1]:
                    matched += 1
                else:
                    self.add(event)
                    matched = 0


def is_table(text: str) -> bool:
    """Whether a file says that it is a table's, of either game."""
    return bool(
        re.fullmatch(r"\w+\s+table\s+[0-9]+\s*(?:#.*)?", next(lines_of(text, "file"), (1, ""))[1], re.IGNORECASE)
    )
