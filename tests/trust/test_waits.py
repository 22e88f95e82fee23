"""Ctrl-C ends a wait for other threads, even where the signal cannot break into the wait, as on Windows."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cooncan
from _cardkit.parallel.threads import check_cancelled, run_chunks


@pytest.fixture
def press_and_think():
    """For another thread, which gets the signal itself. It works on until it is called off, or else gives up."""
    before, first, gave_up = signal.signal(signal.SIGINT, signal.default_int_handler), threading.Lock(), []

    def work(*_):
        time.sleep(0.05)  # so that the main thread is waiting
        if first.acquire(blocking=False):
            signal.raise_signal(signal.SIGINT)
        for _ in range(3000):
            check_cancelled()
            time.sleep(0.01)
        gave_up.append(True)

    yield work
    signal.signal(signal.SIGINT, before)
    assert not gave_up


def test_a_match_on_a_thread_pool_stops(press_and_think):
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        cooncan.match(press_and_think, "random", 2, executor=pool)


def test_a_wait_for_the_last_chunk_stops(press_and_think):
    caller, both_began = threading.current_thread(), threading.Barrier(2)

    def work(start, stop):
        both_began.wait()
        if threading.current_thread() is not caller:
            press_and_think()

    with pytest.raises(KeyboardInterrupt):
        run_chunks(work, 2, 1, 2)
