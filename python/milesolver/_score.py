"""One side's lines on the score sheet."""

from dataclasses import asdict, dataclass, field
from typing import TypedDict, cast


class ScoreDict(TypedDict):
    """A `Score` as plain values."""

    miles: int
    safeties: int
    coups: int
    trip: int
    delayed: int
    safe_trip: int
    shutout: int
    extension: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Score:
    """One side's points for a hand, line by line, and their `total`.

    - `miles`: 1 a mile.
    - `safeties`: 100 each, and 300 more for all four.
    - `coups`: 300 for each coup fourré.
    - `trip`: 400 for completing it.
    - `delayed`: 300 more if the stock was empty.
    - `safe_trip`: 300 more if no 200 was used.
    - `shutout`: 500 more for each other side that has no miles.
    - `extension`: 200 to the side that extended if it completes the trip, and otherwise to each other side.
    """

    miles: int
    safeties: int
    coups: int
    trip: int
    delayed: int
    safe_trip: int
    shutout: int
    extension: int
    total: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "total", sum(points for line, points in vars(self).items() if line != "total"))

    def to_dict(self) -> ScoreDict:
        """Return the lines as plain values."""
        return cast(ScoreDict, asdict(self))
