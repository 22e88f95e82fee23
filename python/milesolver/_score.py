"""One side's lines on the score sheet."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Score:
    """Points, line by line. `safeties` includes the bonus for all four."""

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
