"""Spreads a long job over threads, processes or a cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import TypeVar

from _cardkit import __version__
from _cardkit.parallel.clusters import check_cluster, fetched, is_client
from _cardkit.parallel.threads import PATIENCE, run_chunks, serving

T = TypeVar("T")

MAX_IN_FLIGHT = 128  # chunks


def spread(
    work: Callable[[int, int], T],
    count: int,
    chunk: int,
    collect: Callable[[T], object],
    *,
    executor: Executor | None,
    threads: int = 1,
) -> None:
    """Call `collect(work(start, stop))` for each chunk of `range(count)`: one at a time, but in no fixed order."""
    if executor is None:
        turn = threading.Lock()

        def work_here(start: int, stop: int) -> None:
            result = work(start, stop)
            with turn:
                collect(result)

        run_chunks(work_here, count, chunk, threads)
        return
    with closing(in_order(work, count, chunk, executor)) as results:
        for result in results:
            collect(result)


def in_order(work: Callable[[int, int], T], count: int, chunk: int, executor: Executor) -> Generator[T, None, None]:
    """`work(start, stop)` for each chunk of `range(count)`, as they are asked for. Closing it calls off the rest."""
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    in_flight: deque[tuple[int, Future[T]]] = deque()
    ended: list[bool] = []

    def work_until_ended(start: int, stop: int) -> T:
        with serving(ended):
            return work(start, stop)

    # A chunk that has begun can be called off only in this process.
    task = work_until_ended if isinstance(executor, ThreadPoolExecutor) else work
    if cluster := is_client(executor):
        check_cluster(executor)

    def submit(start: int) -> Future[T]:
        return executor.submit(_call, task, start, min(start + chunk, count), __version__, os.urandom(16))

    def oldest_result() -> T:
        start, future = in_flight[0]  # left there meanwhile, so that a failure cancels it with the rest
        result: T = fetched(future, lambda: submit(start)) if cluster else _result(future)
        in_flight.popleft()
        return result

    try:
        for start in range(0, count, chunk):
            if len(in_flight) == MAX_IN_FLIGHT:
                yield oldest_result()
            in_flight.append((start, submit(start)))
        while in_flight:
            yield oldest_result()
    finally:
        ended.append(True)
        for _, future in in_flight:
            future.cancel()


def _call(work: Callable[[int, int], T], start: int, stop: int, release: str, unique: bytes) -> T:
    """`unique` keeps Dask from merging calls that look alike."""
    if release != __version__:
        raise ValueError(f"a worker has cooncan {__version__}; install cooncan {release} on every one")
    return work(start, stop)


def _result(future: Future[T]) -> T:
    while isinstance(future, Future) and not future.done():  # other libraries' futures may lack `exception`
        with suppress(TimeoutError):
            future.exception(PATIENCE)
    return future.result()
