"""The record of one deal, and its text: a title, `key: value` lines, then `moves:` and a move a line."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from _cardkit.errors import IllegalMoveError, PositionError, naming
from _cardkit.game import AnyGame
from _cardkit.results import MoveT
from _cardkit.storage.headings import Heading, check_title, first_lines, lines_before, lines_of, read_rules
from _cardkit.storage.json_format import MAX_JSON
from _cardkit.storage.text_files import open_bytes, read_whole, write_atomically
from _cardkit.wording import counted, quoted, type_name

MAX_NAME = 40  # characters

_MOVE = re.compile(r"([0-9])\s+(.+)")


class Playable(Protocol):
    """What both games' states have."""

    @property
    def rules(self) -> Any: ...
    @property
    def to_move(self) -> int | None: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def history(self) -> tuple[tuple[int, Any], ...]: ...
    @property
    def events(self) -> tuple[Any, ...]: ...
    @property
    def start(self) -> Self | None: ...
    def play(self, move: Any) -> Self: ...


StateT = TypeVar("StateT", bound=Playable)


@dataclass(frozen=True, init=False, repr=False)
class BaseRecord(Generic[StateT, MoveT]):
    """A record of either game. Each supplies the lines that describe its deal."""

    _game: ClassVar[AnyGame]

    start: StateT
    moves: tuple[MoveT, ...]
    names: tuple[str, ...]
    states: tuple[StateT, ...] = field(compare=False)

    def __init__(self, start: StateT, moves: Iterable[MoveT | str] = (), *, names: Iterable[str] | None = None) -> None:
        if not isinstance(start, self._game.state_class):
            raise TypeError(f"start must be a {self._game.package}.State, not {type_name(start)}")
        if isinstance(moves, str) or isinstance(names, str):
            raise TypeError("moves and names must be lists, not one string")
        if any(isinstance(items, set | frozenset) and len(items) > 1 for items in (moves, names)):
            raise TypeError("moves and names must be in order, and a set has none; give a list")
        start = self._as_dealt(start)
        states = [start]
        for number, move in enumerate(moves, 1):
            with naming(f"move {number}"):
                states.append(states[-1].play(move))
        played = tuple(move for _, move in states[-1].history)
        vars(self).update(start=start, moves=played, names=_checked_names(names, start), states=tuple(states))

    @classmethod
    def of(cls, state: StateT, *, names: Iterable[str] | None = None) -> Self:
        """Return the record of the deal that led to a state. Raises `PositionError` if its `start` is not a deal."""
        if not isinstance(state, cls._game.state_class):
            raise TypeError(f"state must be a {cls._game.package}.State, not {type_name(state)}")
        if (start := state.start) is None and state.history:
            raise PositionError("this state's deal is not known: it is a sample, or was stored without its events")
        return cls(start or state, [move for _, move in state.history], names=names)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Return the record in a file. Raises `ValueError`, with the line, if any card or move in it is wrong."""
        with open_bytes(path) as stream, naming(os.fspath(path)):
            return cls.parse(read_whole(stream, MAX_JSON))

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the whole file or, on any failure, leave it as it was."""
        write_atomically(path, str(self))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the record whose `str` this is. Every card and move is checked."""
        lines = lines_of(text, "record")
        check_title(lines, cls._game, "record")
        heading = Heading(lines_before(lines, "moves", "record"))
        rules = heading.take("rules", partial(read_rules, cls._game.rules_class))
        start = _in_series(cls._read_deal(heading, rules), cls._game.read_series(heading, rules))
        names = [heading.take(f"name {seat}", _checked_name, f"Seat {seat}") for seat in range(start.rules.players)]
        result = " ".join(heading.take("result", str.lower, "").split())
        heading.refuse_rest()
        end = start
        for number, line in lines:
            with naming(f"line {number}"):
                end = _after_line(end, line, cls._game.refusals)
        if result not in ("", found := cls._result(end)):
            hint = "" if end.is_over else "; is the record cut short?"
            raise PositionError(f"the result is given as {quoted(result)}, but the moves lead to '{found}'{hint}")
        return cls(start, [move for _, move in end.history], names=names)

    def __str__(self) -> str:
        heading = {
            **{f"name {seat}": name for seat, name in enumerate(self.names)},
            **self._write_deal(self.start),
            "result": self._result(self.states[-1]),
        }
        lines = [
            *first_lines(self._game, "record", self.start.rules, getattr(self.start, "series", None)),
            *(f"{key}: {value}" for key, value in heading.items()),
            "moves:",
        ]
        return "\n".join([*lines, *(f"{seat} {move}" for seat, move in self.states[-1].history), ""])

    def __repr__(self) -> str:
        return (
            f"<Record of {', '.join(self.names)}: {counted(len(self.moves), 'move')}, {self._result(self.states[-1])}>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).parse, (str(self),)

    @staticmethod
    def _write_deal(start: StateT) -> Mapping[str, str]:
        raise NotImplementedError

    @staticmethod
    def _read_deal(heading: Heading, rules: Any) -> StateT:
        raise NotImplementedError

    @classmethod
    def _as_dealt(cls, start: StateT) -> StateT:
        """The deal's lines must say all there is to say about this state. If it has no events, they supply them."""
        lines = [(0, f"{key}: {value}") for key, value in cls._write_deal(start).items()]
        with suppress(ValueError):
            if not start.history and (dealt := cls._read_deal(Heading(lines), start.rules)) == start:
                return (
                    start
                    if start.start is start and start.events
                    else _in_series(dealt, getattr(start, "series", None))
                )
        raise PositionError("a record starts from a deal, before any move")

    @classmethod
    def _result(cls, end: StateT) -> str:
        if not end.is_over:
            return "unfinished"
        return "no winner" if end.winner is None else f"{cls._game.winner_noun} {end.winner} wins"


def _in_series(start: Any, series: object) -> Any:
    return start._with_series(series) if series else start


def _after_line(state: StateT, line: str, refusals: Any) -> StateT:
    if not (found := _MOVE.fullmatch(line)):
        raise IllegalMoveError(f"expected a seat and its move, not {quoted(line)}", code=refusals.MALFORMED)
    if not state.is_over and int(found[1]) != state.to_move:
        reason = f"seat {state.to_move} is to move, not seat {found[1]}"
        raise IllegalMoveError(reason, code=refusals.OUT_OF_TURN, seat=int(found[1]))
    return state.play(found[2])


def _checked_names(names: Iterable[str] | None, start: Playable) -> tuple[str, ...]:
    players = start.rules.players
    found = tuple(f"Seat {seat}" for seat in range(players)) if names is None else tuple(islice(names, players + 1))
    if len(found) != players:
        raise PositionError(f"there must be one name for each of the {players} seats")
    return tuple(map(_checked_name, found))


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name must be text, not {type(name).__name__}")
    name = " ".join(name.split())
    if not (name.isprintable() and 0 < len(name) <= MAX_NAME):
        raise PositionError(f"a name must be 1 to {MAX_NAME} printable characters, not {quoted(name)}")
    return name
