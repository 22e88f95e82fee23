"""Searches off the thread that reads the keys."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from _cardkit.parallel.threads import serving

T = TypeVar("T")


async def think(work: Callable[[], T], at_least: float = 0) -> T:
    """The thread is a daemon and is told when nobody waits for it, so quitting never waits for a search."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()
    abandoned: list[bool] = []

    def run() -> None:
        try:
            with serving(abandoned):
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        await asyncio.sleep(at_least)
        return await asyncio.wrap_future(future)
    finally:
        abandoned.append(True)
