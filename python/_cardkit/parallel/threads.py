"""Spreads work that releases the GIL over the cores."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from _cardkit.arguments import whole_number

MAX_THREADS = 1024
PATIENCE = 0.05  # seconds that one wait may last, since on Windows Ctrl-C cannot end it


class _Worker(threading.local):
    jobs: tuple[Sequence[object], ...] = ()  # the failures of each job that this thread serves, outermost first


_worker = _Worker()


class CancelledError(Exception):
    """Unwinds a worker whose caller has failed or been interrupted."""


def thread_count(threads: int | None) -> int:
    """The caller's choice, or every usable core."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_cancelled() -> None:
    """Signals reach only the main thread, so long work inside `run_chunks` calls this now and then."""
    if any(_worker.jobs):
        raise CancelledError


@contextmanager
def serving(*jobs: Sequence[object]) -> Iterator[None]:
    """Within the block, make `check_cancelled` raise once another thread has added to any of these lists."""
    before, _worker.jobs = _worker.jobs, jobs
    try:
        yield
    finally:
        _worker.jobs = before


def run_chunks(work: Callable[[int, int], object], count: int, chunk: int, threads: int) -> None:
    """Call `work(start, stop)` on each chunk of `range(count)`, and raise the error of the first chunk that fails.

    Keep a chunk to a few milliseconds, or have it call `check_cancelled`, so that Ctrl-C is prompt.
    """
    starts = iter(range(0, count, chunk))
    extra_threads = min(threads, -(-count // chunk)) - 1
    if extra_threads <= 0:
        for start in starts:
            check_cancelled()
            work(start, min(start + chunk, count))
        return

    failures: list[tuple[int, BaseException]] = []
    jobs, turn = (*_worker.jobs, failures), threading.Lock()

    def drain() -> None:
        start = -1
        try:
            with serving(*jobs):
                while not any(jobs):
                    with turn:
                        start = next(starts, count)
                    if start == count:
                        break
                    work(start, min(start + chunk, count))
        except CancelledError:
            pass
        except BaseException as error:
            failures.append((start if isinstance(error, Exception) else -1, error))

    # Threads are made for the call: a pool made before a fork would hang in the child.
    others = [threading.Thread(target=drain, daemon=True) for _ in range(extra_threads)]
    try:
        with suppress(RuntimeError, MemoryError):  # the system has no more threads to give, and these will do
            for other in others:
                other.start()
        drain()
        for other in others:
            while other.is_alive():
                other.join(PATIENCE)
    except BaseException as error:
        failures.append((-1, error))
        for other in others:
            if other.is_alive():
                other.join()
    if failures:
        raise min(failures, key=lambda failure: failure[0])[1]
    check_cancelled()  # an outer job may have cut this one short
