"""Values moves and positions by simulation. Every move is tried in the same sampled deals, so gaps are sharp."""

import math
import threading
import time
from array import array
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass

from _cardkit._core.tally import Tally
from _cardkit.arguments import duration, seed_or_entropy, whole_number
from _cardkit.display.figures import AdviceList
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.results import Advice, Equity, MoveT

MAX_SAMPLES = 10**12
CERTAIN = 4  # standard errors

# (seed, start, stop) -> a row of native `int32` for each of those samples. Sample `i` depends on `seed` and `i` alone.
Simulate = Callable[[int, int, int], bytes | bytearray]


class _TimeUpError(Exception):
    pass


@dataclass(frozen=True)
class Scale:
    """Simulated returns count in 1/`unit`ths, and `swing` is how far a surprise moves one, as from a win to a loss."""

    unit: int
    swing: float
    bounds: tuple[float, float] = (-math.inf, math.inf)  # of a real return; a corrected estimate can stray past them
    # What real play adds to simulated play, given a mean return and its standard deviation.
    correction: Callable[[float, float], float] | None = None

    def value(self, tally: Tally, column: int) -> float:
        mean = tally.mean(column) / self.unit
        if self.correction and tally.count > 1:
            mean += self.correction(mean, tally.error(column) * math.sqrt(tally.count) / self.unit)
        return min(max(mean, self.bounds[0]), self.bounds[1])


class Effort:
    """How much to sample: the caller's arguments, checked. The time allowed runs from when this is made."""

    def __init__(self, samples: int | None, seconds: float | None, seed: int | None, threads: int | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + duration("seconds", seconds)
        self._samples = None if samples is None else whole_number("samples", samples, 1, MAX_SAMPLES)
        self._seed, self._threads = seed_or_entropy(seed), thread_count(threads)

    def tally(self, simulate: Simulate, columns: int, *, usual: int, chunk: int, certain: bool) -> Tally:
        """Take the samples asked for, else the `usual` number, a `chunk` at a time. One is enough when `certain`."""
        tally, turn = Tally(columns), threading.Lock()

        def add_samples(start: int, stop: int) -> None:
            if start > 1 and self._deadline is not None and time.monotonic() > self._deadline:
                raise _TimeUpError
            rows = simulate(self._seed, start, stop)
            with turn:
                tally.add(rows)

        samples = 1 if certain else self._samples or (usual if self._deadline is None else MAX_SAMPLES)
        with suppress(_TimeUpError):
            run_chunks(add_samples, samples, chunk, self._threads)
        return tally


def always(row: Sequence[float]) -> Simulate:
    """The simulation of what is known exactly: every sample gives this row."""
    return lambda seed, start, stop: array("i", map(round, row)).tobytes() * (stop - start)


def rank_moves(
    moves: Sequence[MoveT],
    simulate: Simulate,
    effort: Effort,
    scale: Scale,
    *,
    usual: int,
    chunk: int,
    proved: Container[MoveT] = (),
) -> list[Advice[MoveT]]:
    """Advice by falling value, and otherwise in the order given. `simulate` gives each move's return.

    A move is `proved` when every sample is sure to give its exact value. No other has an error of 0.
    """
    if not moves:
        return []
    sure = [move in proved for move in moves]
    tally = effort.tally(simulate, len(moves), usual=usual, chunk=chunk, certain=all(sure))
    values = [scale.value(tally, index) for index in range(len(moves))]
    order = sorted(range(len(moves)), key=lambda index: (-values[index], not sure[index]))
    best, swing = order[0], scale.swing * scale.unit

    def advice(index: int) -> Advice[MoveT]:
        exact_gap = index == best or (sure[index] and sure[best])
        return Advice(
            move=moves[index],
            value=values[index],
            error=0.0 if sure[index] else tally.error(index, swing=swing) / scale.unit,
            loss=values[best] - values[index],
            loss_error=0.0 if exact_gap else tally.error(best, index, swing=swing) / scale.unit,
        )

    return AdviceList(map(advice, order))


def weigh_position(simulate: Simulate, effort: Effort, scale: Scale, *, usual: int, chunk: int, proved: bool) -> Equity:
    """`simulate` gives three columns, all in the scale's units: the return, and the chances of a win and of a loss."""
    tally = effort.tally(simulate, 3, usual=usual, chunk=chunk, certain=proved)
    value, win, lose = scale.value(tally, 0), tally.mean(1) / scale.unit, tally.mean(2) / scale.unit
    error = 0.0 if proved else tally.error(0, swing=scale.swing * scale.unit) / scale.unit
    return Equity(value=value, error=error, win=win, draw=max(0.0, round(1 - win - lose, 14)), lose=lose)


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
    field, starts, tally = list(moves), list(head_starts or [0.0] * len(moves)), Tally(len(moves))

    def gain(index: int, errors: float) -> float:
        return tally.mean(index) + starts[index] - errors * tally.error(index, 0)

    while True:
        tally.add(simulate(field, seed, tally.count, tally.count + lap))
        budget -= lap * len(field)
        leader = max(range(len(field)), key=lambda index: gain(index, doubt))
        lead = gain(leader, doubt)
        kept = [index for index in range(len(field)) if index in (0, leader) or gain(index, -optimism) > lead]
        if len(kept) == 1 or budget <= 0 or (len(kept) == 2 and gain(leader, CERTAIN) > gain(0, 0)):
            return field[leader]
        if len(kept) < len(field):
            tally = tally.of_columns(kept)
            field, starts = [field[index] for index in kept], [starts[index] for index in kept]
