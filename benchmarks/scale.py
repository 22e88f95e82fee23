"""Files, batches and matches at the usual size and ten times it, and how soon Ctrl-C stops each long call.

Each job runs in a fresh process, so that its peak memory is its own. Needs Linux.
"""

import contextlib
import multiprocessing
import os
import signal
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import cooncan
import milesolver
from _cardkit.harness import Figure, Result, Skipped, show_seconds
from cooncan._commands import main as cooncan_main
from milesolver._commands import main as milesolver_main
from tests.trust.long_calls import long_calls

Work = Callable[[], object]

TRIES = 9  # of each size, averaged: the least time would favour the short run, which can dodge the noise
DELAYS = (0.11, 0.17, 0.23)  # seconds into a call at which it is interrupted


def _file_job(main: Callable[[list[str]], None], command: str, lines: Iterator[str], folder: Path) -> Work:
    with open(path := folder / "positions.csv", "w") as file:
        file.writelines(f"{line}\n" for line in lines)

    def work() -> None:
        with open(os.devnull, "w") as out, contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
            try:
                main([command, "--file", str(path), "--json"])
            except SystemExit as stop:
                if stop.code:
                    raise RuntimeError(f"{command} refused its file") from None

    return work


def _check_file(size: int, folder: Path) -> Work:
    def lines() -> Iterator[str]:
        yield "hand,upcard"
        for state in map(cooncan.State.deal, range(size)):
            yield f"{state.hands[0]},{state.upcard}"

    return _file_job(cooncan_main, "check", lines(), folder)


def _moves_file(size: int, folder: Path) -> Work:
    def lines() -> Iterator[str]:
        yield "hand,miles,status"
        for seed in range(size):
            yield f"{';'.join(map(str, milesolver.State.deal(seed).hands[0]))},{seed % 20 * 25},rolling"

    return _file_job(milesolver_main, "moves", lines(), folder)


def _outs_batch(size: int, folder: Path) -> Work:
    return partial(cooncan.batch.outs, cooncan.batch.deal(size, seed=0)[0], threads=1)


def _moves_batch(size: int, folder: Path) -> Work:
    states = [milesolver.State.deal(seed) for seed in range(1000)]
    arrays = milesolver.batch.encode([state.hands[0] for state in states], [state.cars for state in states])
    rows = np.arange(size) % len(states)
    return partial(milesolver.batch.legal_moves, *(array[rows] for array in arrays), threads=1)


def _cooncan_match(size: int, folder: Path) -> Work:
    return partial(cooncan.match, "greedy", "random", size)


def _milesolver_match(size: int, folder: Path) -> Work:
    return partial(milesolver.match, "greedy", "random", size)


# Each with its usual size, and the bytes of one item's answer, which the caller keeps.
JOBS = {
    "cooncan check --file, rows": (_check_file, 5_000, 0),
    "milesolver moves --file, rows": (_moves_file, 2_000, 0),
    "cooncan.batch.outs, rows": (_outs_batch, 1_000_000, 8),
    "milesolver.batch.legal_moves, rows": (_moves_batch, 200_000, 43),
    "cooncan.match, deals": (_cooncan_match, 200, 0),
    "milesolver.match, deals": (_milesolver_match, 100, 0),
}


def _megabytes(gauge: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(gauge)) * 1024 / 1e6


def _cost(job: str, size: int) -> tuple[float, float]:
    """Processor seconds, and the most memory above what the input takes. A small run first loads the code."""
    with tempfile.TemporaryDirectory() as folder:
        JOBS[job][0](10, Path(folder))()
        work = JOBS[job][0](size, Path(folder))
        Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
        before, started = _megabytes("VmRSS"), time.process_time()
        work()
        return time.process_time() - started, max(_megabytes("VmHWM") - before, 0.0)


def _growth(job: str) -> Figure:
    _, usual, answer = JOBS[job]
    sizes = usual, 10 * usual
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        tries = [[pool.apply(_cost, (job, size)) for size in sizes] for _ in range(TRIES)]
    costs = np.mean(tries, axis=0)
    parts = [
        f"{size:,} take {show_seconds(seconds)} and {peak:.1f} MB"
        + (f" (the answer is {size * answer / 1e6:.1f})" if answer else "")
        for size, (seconds, peak) in zip(sizes, costs, strict=True)
    ]
    return Figure(job, f"{'; '.join(parts)}; {costs[1][0] / costs[0][0]:.1f} times the time")


def _seconds_to_stop(call: Work, delay: float) -> float:
    """From a timer's signal, handled as Ctrl-C is, until the call has returned and its threads have ended."""
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    due = time.perf_counter() + delay
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)
    raise SystemExit("a call ended before it was interrupted, so no time is reported")


def measure() -> Iterator[Result]:
    if not os.path.exists("/proc/self/clear_refs"):
        yield Skipped("the gauge of peak memory", "run this section on Linux")
        return
    yield from map(_growth, JOBS)
    calls = long_calls(crowded_rows=10**8)
    waits = {name: max(_seconds_to_stop(call, delay) for delay in DELAYS) for name, call in calls.items()}
    for name, wait in waits.items():
        yield Figure(f"Ctrl-C, worst of {len(DELAYS)}, {name}", show_seconds(wait))
    median, most = show_seconds(statistics.median(waits.values())), show_seconds(max(waits.values()))
    yield Figure(f"Ctrl-C over all {len(waits)} calls", f"median {median}, at most {most}")
