"""Where a state or a view came from, which is all that is kept of its events until they are asked for."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Origin(NamedTuple):
    """A situation's past. With no field set, nothing is known but the history."""

    source: Any = None  # the state that a view shows or that moves were played from, or the view that was sampled
    is_start: bool = False  # it was dealt or built
    deck: bytes | None = None  # as it was dealt
    events: Callable[[], Sequence[Any]] | None = None  # as they were told or stored


UNKNOWN, BUILT = Origin(), Origin(is_start=True)
