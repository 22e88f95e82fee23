"""`batch.States`: many positions in one block of memory. `src/common/states.pxi` has its loops."""

import os
import sys
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from operator import eq
from typing import Any, ClassVar, Generic, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from _cardkit.arguments import MAX_SEED, checked_seed, flag, seed_or_entropy, whole_number
from _cardkit.errors import NewerFormatError, PositionError, naming
from _cardkit.game import AnyGame, MoveT, StateT
from _cardkit.opponents.levels import compiled_level
from _cardkit.options import RulesT
from _cardkit.parallel.deadline import Deadline
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.wording import counted, type_name

_QUICK_CHUNK = 1 << 14  # rows: a few milliseconds of copying
_SLOW_CHUNK = 128  # the same, of playing games out

Rows = NDArray[np.uint64]


class BaseStates(ABC, Generic[RulesT, StateT, MoveT]):
    """Each game's `States` adds its compiled loops, its sampler and its solver."""

    __slots__ = ("_rows", "_rules")

    _game: ClassVar[AnyGame]
    _loops: ClassVar[Any]
    # A pickle holds the kernel's `Position`s as they lie, so a change to that struct needs a new number, and a way
    # for `widened` to read the old one.
    _layout: ClassVar[int] = 1
    _guesses_at_once: ClassVar[int]  # rows: a few milliseconds of informed samples
    _rows: Rows
    _rules: RulesT

    def __new__(cls, states: Iterable[StateT]) -> Self:
        if isinstance(states, cls):
            return states
        if not isinstance(states, Iterable):
            raise TypeError(f"states must be a list of states, not {type_name(states)}")
        given: list[Any] = list(states)
        rows = cls._empty(len(given))
        for row, state in enumerate(given):
            if type(state) is not cls._game.state_class:
                raise TypeError(f"row {row}: expected a {cls._game.package}.State, not {type_name(state)}")
            if state.rules is not given[0].rules and state.rules != given[0].rules:
                raise PositionError(f"row {row}: it is under {state.rules}, and row 0 is under {given[0].rules}")
            cls._loops.pack_state(rows[row : row + 1], state)
        return cls._of(rows, given[0].rules if given else cls._game.rules_class())

    @classmethod
    def _of(cls, rows: Rows, rules: RulesT) -> Self:
        states = object.__new__(cls)
        states._rows, states._rules = np.ascontiguousarray(rows), rules
        return states

    @classmethod
    def _empty(cls, count: int) -> Rows:
        """A system may promise more memory than it has, and end the process as that is filled."""
        size = whole_number("count", count, 0, 2**40) * 8 * cls._loops.ROW_WORDS
        if sys.platform != "win32" and size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
            raise MemoryError(f"{count:,} states need {size >> 20:,} MB, which is more than this machine has")
        return np.empty((count, cls._loops.ROW_WORDS), np.uint64)

    @classmethod
    def _dealt(cls, count: int, seed: int, rules: RulesT) -> Self:
        rows, rules = cls._empty(count), cls._game.rules_class._checked(rules)
        first = whole_number("seed", checked_seed(seed), 0, MAX_SEED + 1 - max(len(rows), 1))
        run_chunks(lambda i, j: cls._loops.deal_rows(rows[i:j], rules, first + i), len(rows), 2048, thread_count(None))
        return cls._of(rows, rules)

    @classmethod
    def _sampled(cls, view: Any, count: int, seed: int | None, informed: bool) -> Self:
        rows, root, deals = cls._empty(count), seed_or_entropy(seed), cls._sampler(view)
        chunk = cls._guesses_at_once if flag("informed", informed) else 2048
        run_chunks(lambda i, j: deals.deal_rows(rows[i:j], root, i, informed), len(rows), chunk, thread_count(None))
        return cls._of(rows, view.rules)

    @staticmethod
    @abstractmethod
    def _sampler(view: Any) -> Any: ...

    @abstractmethod
    def _solver(self, deadline: Deadline) -> Callable[[StateT], int]:
        """What gives the mover's exact return, for one thread."""

    @property
    def rules(self) -> RulesT:
        """The `Rules` of every row."""
        return self._rules

    @property
    def to_move(self) -> NDArray[np.int64]:
        """Each row's seat to move, or -1 where play is over."""
        return self._read(self._loops.read_turns, np.empty(len(self), np.int64))

    @property
    def is_over(self) -> NDArray[np.bool_]:
        """Whether play has ended in each row."""
        return self.to_move < 0

    @property
    def hands(self) -> NDArray[Any]:
        """Each seat's hand: masks of shape `(n, seats)` in `cooncan`, and counts `(n, seats, 19)` in `milesolver`."""
        shape, cells = (len(self), self._rules.players), self._loops.HELD_SHAPE
        hands = self._read(self._loops.read_hands, np.empty((*shape, *(cells or [1])), self._loops.HELD_TYPE))
        return hands.reshape(*shape, *cells)

    @property
    def returns(self) -> NDArray[np.float64]:
        """Each seat's return, with the shape `(n, seats)`. It is NaN where play is not over."""
        return self._finished(None, 0, _QUICK_CHUNK, 1)

    def play(self, move: MoveT | str | Iterable[MoveT | str | None]) -> Self:
        """Return the states after one move in every row, or after a move for each, where None leaves a row as it is.

        Raises `IllegalMoveError`, with the row, for the first that is refused.
        """
        parse = self._game.move_class.parse
        is_one = isinstance(move, str) or not isinstance(move, Iterable)
        moves = [move if isinstance(move, self._game.move_class) else parse(move)] if is_one else list(move)  # type: ignore[arg-type]
        if not is_one and len(moves) != len(self):
            raise PositionError(f"got {counted(len(moves), 'move')} for {counted(len(self), 'state')}")
        rows = self._empty(len(self))

        def work(start: int, stop: int) -> None:
            rows[start:stop] = self._rows[start:stop]
            self._loops.play_rows(rows[start:stop], moves if is_one else moves[start:stop], start)

        run_chunks(work, len(rows), 1024, 1)
        return self._of(rows, self._rules)

    def play_out(
        self, bot: str = "greedy", *, seed: int | None = None, threads: int | None = None
    ) -> NDArray[np.float64]:
        """Return each seat's return once a bot has played every seat to the end, with the shape `(n, seats)`.

        `bot` is any level below `expert`. With a `seed`, the answer is the same for any number of `threads`.
        """
        return self._finished(compiled_level("bot", bot), seed_or_entropy(seed), _SLOW_CHUNK, thread_count(threads))

    def solve(self, *, threads: int | None = None, seconds: float | None = None) -> NDArray[np.float64]:
        """Return each seat's exact return with all cards known, with the shape `(n, seats)`.

        It takes the positions that `solve` does, and finished ones. Raises `SearchLimitError` after `seconds` in all.
        """
        limit, returns, movers = Deadline(seconds), self.returns, self.to_move

        def work(start: int, stop: int) -> None:
            value_of = self._solver(limit.twin())
            for row in range(start, stop):
                if (mover := movers[row]) >= 0:
                    with naming(f"row {row}"):
                        returns[row, mover] = value = value_of(self[row])
                    returns[row, 1 - mover] = -value

        run_chunks(work, len(self), 16, thread_count(threads))
        return returns

    def _finished(self, level: str | None, seed: int, chunk: int, threads: int) -> NDArray[np.float64]:
        returns = np.empty((len(self), self._rules.players))

        def work(start: int, stop: int) -> None:
            self._loops.finish_rows(self._rows[start:stop], returns[start:stop], self._rules, level, seed, start)

        run_chunks(work, len(self), chunk, threads)
        return returns

    def _read(self, loop: Callable[[Rows, NDArray[Any]], None], answers: NDArray[Any]) -> NDArray[Any]:
        run_chunks(lambda start, stop: loop(self._rows[start:stop], answers[start:stop]), len(self), _QUICK_CHUNK, 1)
        return answers

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[StateT]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> StateT: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | list[int] | list[bool]) -> Self: ...
    def __getitem__(self, index: Any) -> StateT | Self:
        if isinstance(index, SupportsIndex) and not isinstance(index, bool) and not np.ndim(index):  # type: ignore[arg-type]
            state: StateT = self._loops.unpack_state(self._rows[index.__index__(), None], self._rules)
            return state
        if isinstance(index, tuple) or not (isinstance(index, slice) or np.ndim(index) == 1):
            raise TypeError(f"index states by a number, a slice, or a list of numbers or bools; not {type_name(index)}")
        return self._of(self._rows[index], self._rules)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._rules == other._rules and len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash((self._rules, len(self)))

    def __repr__(self) -> str:
        return f"<States: {len(self):,} under {self._rules!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        block = self._rows.tobytes()
        return _restored, (type(self), self._rules, self._layout, sys.byteorder, _checksum(self._rules, block), block)


def _checksum(rules: Any, block: bytes) -> int:
    return zlib.crc32(block, zlib.crc32(repr(sorted(rules._stored().items())).encode()))


def _restored(
    kind: type[BaseStates[Any, Any, Any]], rules: Any, layout: int, order: str, check: int, block: bytes
) -> Any:
    if layout not in range(1, kind._layout + 1):
        raise NewerFormatError(f"these states have layout {layout}; this release reads up to {kind._layout}")
    if order != sys.byteorder:
        raise PositionError("these states were stored on a machine with the other byte order; store each as JSON")
    if check != _checksum(kind._game.rules_class._checked(rules), block):
        raise PositionError("these states are damaged")
    block = block if layout == kind._layout else kind._loops.widened(block, rules)
    return kind._of(np.frombuffer(block, np.uint64).reshape(-1, kind._loops.ROW_WORDS).copy(), rules)
