"""Values moves and positions by simulation. Every move is tried in the same sampled deals, so gaps are sharp."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from operator import add
from typing import Any, Generic

from _cardkit._core.tally import Tally
from _cardkit.arguments import duration, seed_or_entropy, whole_number
from _cardkit.chance import child_seed
from _cardkit.display.figures import AdviceList
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.results import Advice, Equity, MoveT

MAX_SAMPLES = 10**12
CERTAIN = 4  # standard errors

# (moves, seed, start, stop, outcomes) -> a row of native `int32` for each of those samples, with each move's return.
# Sample `i` depends on `seed` and `i` alone. A move of None lets play go on. `common/outcomes.pxd` has `outcomes`.
Simulate = Callable[[list[Any], int, int, int, bytearray | None], bytes | bytearray]


class _TimeUpError(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class Scale:
    """What a return measures. Simulated ones count in 1/`unit`ths."""

    unit: int
    lost: float | None = None  # the return of a loss, where a win is 1; None where returns are points
    # What real play adds to simulated play, given a mean return and its standard deviation.
    correction: Callable[[float, float], float] | None = None
    table_error: float = 0.0  # where returns are a game's chances, from a table; a game has no draw

    @property
    def swing(self) -> float:
        """How far a surprise moves a simulated return, as from a win to a loss."""
        return self.unit * (1000 if self.lost is None else 2)

    def value(self, tally: Tally, column: int) -> float:
        mean = tally.mean(column) / self.unit
        if self.correction and tally.count > 1:
            mean += self.correction(mean, tally.error(column) * math.sqrt(tally.count) / self.unit)
        return mean if self.lost is None else min(max(mean, self.lost), 1.0)

    def equity(self, value: float, error: float, outcomes: Sequence[float]) -> Equity:
        """Where a return counts wins, the value settles the other two chances once that of a draw is known."""
        win, draw, lose = (count / (sum(outcomes) or 1) for count in outcomes)
        if self.lost is not None:
            most = min(1 - value, 1 - value / self.lost)  # which leaves no chance to the less likely of those two
            draw = 0.0 if self.table_error else most if draw and not win * lose else min(draw, most)
            win = max(0.0, round((value - self.lost * (1 - draw)) / (1 - self.lost), 14))
            lose = max(0.0, round(1 - win - draw, 14))
        return Equity(value=value, error=error, win=win, draw=draw, lose=lose)

    def known(self, value: float) -> Equity:
        """Of a return that no hidden card can change."""
        error = self.table_error if abs(value) < 1 else 0.0
        return self.equity(float(value), error, (value > 0, value == 0, value < 0))


@dataclass(frozen=True, kw_only=True)
class Trial(Generic[MoveT]):
    """Moves to be valued, the likeliest first. They are just None where the seat has no move to make."""

    moves: Sequence[MoveT]
    simulate: Simulate
    scale: Scale
    proved: Mapping[MoveT, float] = field(default_factory=dict)  # the returns that no hidden card can change
    assured: Mapping[MoveT, float] = field(default_factory=dict)  # and those that a move can do no worse than
    usual: Callable[[int], int]  # how many samples to take of so many moves, unless the caller says
    chunk: Callable[[int], int]  # and how many at a time

    @property
    def open_moves(self) -> list[MoveT]:
        return [move for move in self.moves if move not in self.proved]


class Effort:
    """How much to sample: the caller's arguments, checked. The time allowed runs from when this is made."""

    def __init__(self, samples: int | None, seconds: float | None, seed: int | None, threads: int | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + duration("seconds", seconds)
        self._samples = None if samples is None else whole_number("samples", samples, 1, MAX_SAMPLES)
        self._seed, self._threads = seed_or_entropy(seed), thread_count(threads)

    def split(self) -> tuple["Effort", "Effort"]:
        """This effort in half of its time, and then another with other samples."""
        first, second = copy(self), copy(self)
        first._deadline = self._deadline and (self._deadline + time.monotonic()) / 2
        second._seed = child_seed(self._seed, MAX_SAMPLES)
        return first, second

    def tally(self, trial: Trial[MoveT], moves: list[MoveT]) -> tuple[Tally, list[int]]:
        """Returns the moves' returns, and for each in turn the weight of its wins, draws and losses."""
        tally, totals, turn = Tally(len(moves)), [0] * 3 * len(moves), threading.Lock()

        def add_samples(start: int, stop: int) -> None:
            if start > 1 and self._deadline is not None and time.monotonic() > self._deadline:
                raise _TimeUpError
            outcomes = bytearray(8 * len(totals))
            rows = trial.simulate(moves, self._seed, start, stop, outcomes)
            with turn:
                tally.add(rows)
                totals[:] = map(add, totals, memoryview(outcomes).cast("q"))

        samples = self._samples or (trial.usual(len(moves)) if self._deadline is None else MAX_SAMPLES)
        with suppress(_TimeUpError):
            run_chunks(add_samples, samples, trial.chunk(len(moves)), self._threads)
        return tally, totals


def rank_moves(trial: Trial[MoveT], effort: Effort) -> list[Advice[MoveT]]:
    """Advice by falling value. Among equals a proved gain comes first and a proved loss last."""
    scale, columns = trial.scale, {move: column for column, move in enumerate(trial.open_moves)}
    found = {move: scale.known(value) for move, value in trial.proved.items()}
    if columns:
        tally, outcomes = effort.tally(trial, list(columns))
    for move, column in columns.items():
        value, error = scale.value(tally, column), tally.error(column, swing=scale.swing) / scale.unit
        found[move] = scale.equity(value, error, outcomes[3 * column : 3 * column + 3])
        if value < trial.assured.get(move, value):
            found[move] = replace(scale.known(trial.assured[move]), error=error)
    order = sorted(trial.moves, key=lambda move: (-found[move].value, -found[move].value * (move not in columns)))

    def advice(move: MoveT, best: MoveT) -> Advice[MoveT]:
        error = max(found[move].error, found[best].error) * (move != best)
        if move != best and move in columns and best in columns:
            error = tally.error(columns[best], columns[move], swing=scale.swing) / scale.unit
        return Advice(move=move, loss=found[best].value - found[move].value, loss_error=error, **vars(found[move]))

    return AdviceList(advice(move, order[0]) for move in order)


def weigh_position(trial: Trial[Any], effort: Effort) -> Equity:
    """The value of the best move. It is chosen on some samples and valued on others, so that luck does not raise it."""
    moves, proved = trial.open_moves, trial.proved
    sure = max([*proved.values(), *trial.assured.values()], default=-math.inf)
    if not moves or (sure == 1 and trial.scale.lost is not None):
        return trial.scale.known(sure)
    if len(moves) > 1:
        choosing, effort = effort.split()
        moves = [rank_moves(replace(trial, moves=moves, proved={}), choosing)[0].move]
    best = rank_moves(replace(trial, moves=moves, proved={}), effort)[0]
    if best.value < sure:
        return replace(trial.scale.known(sure), error=best.error)
    return Equity(value=best.value, error=best.error, win=best.win, draw=best.draw, lose=best.lose)


def race(
    moves: Sequence[MoveT],
    simulate: Callable[[list[MoveT], int, int, int], bytes | bytearray],
    seed: int,
    *,
    budget: int,
    lap: int,
    doubt: float,
    optimism: float,
    head_starts: Sequence[float] | None = None,
) -> MoveT:
    """The best move, within about `budget` simulated deals, which are spent on the close choices.

    The first move is the favourite, and stays to the end. Another's gain on it counts less `doubt` standard errors,
    since the best of many noisy means is mostly luck. After each `lap` of samples a rival is dropped unless it would
    pass the leader with `optimism` standard errors added. `head_starts` are added to the moves' means.
    """
    runners, starts, tally = list(moves), list(head_starts or [0.0] * len(moves)), Tally(len(moves))

    def gain(index: int, errors: float) -> float:
        return tally.mean(index) + starts[index] - errors * tally.error(index, 0)

    while True:
        tally.add(simulate(runners, seed, tally.count, tally.count + lap))
        budget -= lap * len(runners)
        leader = max(range(len(runners)), key=lambda index: gain(index, doubt))
        lead = gain(leader, doubt)
        kept = [index for index in range(len(runners)) if index in (0, leader) or gain(index, -optimism) > lead]
        if len(kept) == 1 or budget <= 0 or (len(kept) == 2 and gain(leader, CERTAIN) > gain(0, 0)):
            return runners[leader]
        if len(kept) < len(runners):
            tally = tally.of_columns(kept)
            runners, starts = [runners[index] for index in kept], [starts[index] for index in kept]
