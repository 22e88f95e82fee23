"""Ranks moves by simulation. Every move is tried in the same sampled deals, so their differences are sharp."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from _cardkit.arguments import duration, seed_or_entropy, whole_number
from _cardkit.opponents.estimates import standard_error
from _cardkit.parallel.threads import run_chunks, thread_count
from _cardkit.results import Advice, MoveT

MAX_SAMPLES = 10**12
CERTAIN = 4  # standard errors

# One move over some samples: the sums of its returns, of their squares, and of the squared gaps to the first move's.
Sums = tuple[int, int, int]
# (seed, start, stop) -> each move's sums. Sample `i` must depend on `seed` and `i` alone.
Simulate = Callable[[int, int, int], Sequence[Sums]]


class _TimeUpError(Exception):
    pass


def _add_sums(sums: Sequence[Sums], more: Sequence[Sums]) -> list[Sums]:
    return [(a + x, b + y, c + z) for (a, b, c), (x, y, z) in zip(sums, more, strict=True)]


def _sure_gain(move: Sums, first: Sums, count: int, errors: float = 1.0) -> float:
    """A move's mean gain on the first move, less some standard errors of that gain."""
    gain = move[0] - first[0]
    return gain / count - errors * standard_error(gain, move[2], count)


def rank_moves(
    moves: Sequence[MoveT],
    simulate: Simulate,
    *,
    samples: int | None,
    seconds: float | None,
    seed: int | None,
    threads: int | None,
    usual_samples: int,
    chunk: int,
    unit: int = 1,
) -> list[Advice[MoveT]]:
    """Best first. `moves` come in the heuristic's order, and returns count in 1/`unit`ths so that sums are exact.

    The heuristic's move is passed only by a gain of one standard error or more: the best noisy mean plays worse.
    """
    deadline = None if seconds is None else time.monotonic() + duration("seconds", seconds)
    if samples is None:
        samples = usual_samples if seconds is None else MAX_SAMPLES
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    root, workers = seed_or_entropy(seed), thread_count(threads)
    if not moves:
        return []
    sums, count, turn = [(0, 0, 0)] * len(moves), 0, threading.Lock()

    def add_samples(start: int, stop: int) -> None:
        nonlocal sums, count
        if start > 1 and deadline is not None and time.monotonic() > deadline:
            raise _TimeUpError
        more = simulate(root, start, stop)
        with turn:
            sums = _add_sums(sums, more)
            count += stop - start

    with suppress(_TimeUpError):
        run_chunks(add_samples, samples, chunk, workers)

    return [
        Advice(
            move=moves[index],
            value=sums[index][0] / (count * unit),
            error=standard_error(*sums[index][:2], count) / unit,
        )
        for index in sorted(range(len(moves)), key=lambda i: -_sure_gain(sums[i], sums[0], count))
    ]


def race(
    moves: Sequence[MoveT],
    simulate: Callable[[list[MoveT], int, int, int], Sequence[Sums]],
    seed: int,
    *,
    budget: int,
    lap: int,
    doubt: float,
    hope: float,
) -> MoveT:
    """The move that `rank_moves` would put first, within about `budget` simulated deals, spent on the close choices.

    After each `lap` of samples a rival is dropped unless its gain, with `hope` standard errors added, is above the
    leader's with `doubt` taken off. The first move is the measure of the others, so it always stays.
    """
    field: dict[MoveT, Sums] = dict.fromkeys(moves, (0, 0, 0))
    favourite, samples = moves[0], 0

    def gain(move: MoveT, errors: float = 1.0) -> float:
        return _sure_gain(field[move], field[favourite], samples, errors)

    while True:
        more = simulate(list(field), seed, samples, samples + lap)
        field = dict(zip(field, _add_sums(list(field.values()), more), strict=True))
        samples, budget = samples + lap, budget - lap * len(field)
        leader = max(field, key=lambda move: gain(move, doubt))
        lead = gain(leader, doubt)
        field = {move: sums for move, sums in field.items() if move in (favourite, leader) or gain(move, -hope) > lead}
        if len(field) == 1 or budget <= 0 or (len(field) == 2 and gain(leader, CERTAIN) > 0):
            return max(field, key=gain)
