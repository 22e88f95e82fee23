"""What a tournament returns."""

from dataclasses import dataclass
from typing import TypedDict

from _cardkit.display.notebooks import html_table
from _cardkit.results import MatchResult, MatchResultDict


class RatingDict(TypedDict):
    """What `Rating.to_dict` gives."""

    value: float
    interval: list[float]


class NamedRatingDict(RatingDict):
    """A player's row in `Standings.to_dict`."""

    name: str


class PairResultDict(MatchResultDict):
    """A match's row in `Standings.to_dict`."""

    a: str
    b: str


class StandingsDict(TypedDict):
    """What `Standings.to_dict` gives."""

    ratings: list[NamedRatingDict]
    matches: list[PairResultDict]


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A player's strength in a tournament, in the units of the return."""

    value: float
    """The mean return a game against the whole field, counting 0 against itself."""
    interval: tuple[float, float]
    """The 95% interval of `value`, over deals."""

    def to_dict(self) -> RatingDict:
        """Return the attributes as plain data."""
        return RatingDict(value=self.value, interval=list(self.interval))


@dataclass(frozen=True)
class Standings:
    """The ratings and matches of a `tournament`. A notebook shows it as a table."""

    _ratings: tuple[tuple[str, Rating], ...]
    _matches: tuple[tuple[tuple[str, str], MatchResult], ...]

    @property
    def ratings(self) -> dict[str, Rating]:
        """Each player's rating, best first. They have a mean of 0, and the gap between two predicts their match."""
        return dict(self._ratings)

    @property
    def matches(self) -> dict[tuple[str, str], MatchResult]:
        """The result of `a` against `b`, for each two names `(a, b)` in either order."""
        return dict(self._matches)

    def to_dict(self) -> StandingsDict:
        """Return `ratings` and `matches` as plain data: each is a list of rows, ready for a data frame."""
        return StandingsDict(
            ratings=[{"name": name, **rating.to_dict()} for name, rating in self._ratings],
            matches=[{"a": a, "b": b, **result.to_dict()} for (a, b), result in self._matches],
        )

    def _table(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows: each player's rating, and its mean against each of the others."""
        matches, names = self.matches, list(self.ratings)
        widest = max(abs(result.mean) for result in matches.values())
        show = ("{:+z.0f}" if widest > 10 else "{:+z.3f}").format  # points, or wins
        rows = [
            [name, show(rating.value), " to ".join(map(show, rating.interval))]
            + ["" if other == name else show(matches[name, other].mean) for other in names]
            for name, rating in self._ratings
        ]
        return ["player", "rating", "95% interval", *(f"v {name}" for name in names)], rows

    def _repr_html_(self) -> str:
        return html_table(*self._table())

    def __repr__(self) -> str:
        return f"<Standings: {', '.join(f'{name!r} {rating.value:+z.3f}' for name, rating in self._ratings)}>"
