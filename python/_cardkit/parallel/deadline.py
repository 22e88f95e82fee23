"""Decides whether a search must stop, each time that `src/common/watch.pxd` asks."""

import time

from _cardkit.arguments import duration
from _cardkit.errors import SearchLimitError
from _cardkit.parallel.threads import check_cancelled


class Deadline:
    """Holds a search's deadline, and the error that ended it early."""

    def __init__(self, seconds: float | None) -> None:
        self.seconds = None if seconds is None else duration("seconds", seconds)
        self.started = time.perf_counter()  # on Windows, `monotonic` moves in steps of 16 ms
        self.cause: BaseException | None = None

    def twin(self) -> "Deadline":
        """The same limit, for a search on another thread."""
        twin = Deadline(self.seconds)
        twin.started = self.started
        return twin

    def check(self) -> None:
        check_cancelled()
        if self.seconds is not None and time.perf_counter() - self.started > self.seconds:
            raise SearchLimitError(f"no exact answer within {self.seconds:g} seconds")

    def raise_cause(self) -> None:
        if self.cause is not None:
            raise self.cause
