"""Lets a command leave the terminal and its files in order when the system asks it to end."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_termination(wind_up: Callable[[], object]) -> Iterator[None]:
    """Within the block, SIGTERM calls `wind_up`, which should end it. The signal then takes its usual course."""
    received = []

    def handle(number: int, frame: object) -> None:
        received.append(number)
        wind_up()

    if threading.current_thread() is not threading.main_thread():  # which alone hears signals
        yield
        return
    usual = signal.signal(signal.SIGTERM, handle)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
        if received:
            signal.raise_signal(signal.SIGTERM)


def interrupt() -> None:
    """Stops the command, as Ctrl-C does."""
    raise KeyboardInterrupt
