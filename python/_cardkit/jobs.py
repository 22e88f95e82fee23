"""Spreads a long job over threads, processes or a cluster."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from _cardkit.threads import run_chunks, serving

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

    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    in_flight: deque[Future[T]] = deque()
    ended: list[bool] = []

    def work_until_ended(start: int, stop: int) -> T:
        with serving(ended):
            return work(start, stop)

    # A chunk that has begun can be called off only in this process.
    task = work_until_ended if isinstance(executor, ThreadPoolExecutor) else work
    try:
        for start in range(0, count, chunk):
            if len(in_flight) == MAX_IN_FLIGHT:
                collect(in_flight.popleft().result())
            in_flight.append(executor.submit(task, start, min(start + chunk, count)))
        while in_flight:
            collect(in_flight.popleft().result())
    finally:
        ended.append(True)
        for future in in_flight:
            future.cancel()


@contextmanager
def cluster_at(address: str | None) -> Iterator[Executor | None]:
    """The executor of the Dask scheduler at `address`, if there is one."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--scheduler needs Dask: pip install "cooncan[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
