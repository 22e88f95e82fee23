"""What searches and matches return, in both games."""

from dataclasses import dataclass
from typing import Generic, TypedDict, TypeVar

MoveT = TypeVar("MoveT")


class SolutionDict(TypedDict):
    """What `Solution.to_dict` gives."""

    value: int
    move: str
    line: list[str]
    nodes: int


@dataclass(frozen=True, kw_only=True)
class Solution(Generic[MoveT]):
    """The mover's return with all cards known, a move that earns it, and best play to the end of the deal."""

    value: int
    """The mover's return under best play by both seats."""
    move: MoveT
    """A move that earns it."""
    line: tuple[MoveT, ...]
    """Best play from that move to the end."""
    nodes: int
    """How many positions were searched."""

    def to_dict(self) -> SolutionDict:
        """Return the attributes as plain data, with each move as its text."""
        return SolutionDict(value=self.value, move=str(self.move), line=list(map(str, self.line)), nodes=self.nodes)


class AdviceDict(TypedDict):
    """What `Advice.to_dict` gives."""

    move: str
    value: float
    error: float
    loss: float
    loss_error: float
    win: float
    draw: float
    lose: float


@dataclass(frozen=True, kw_only=True)
class Advice(Generic[MoveT]):
    """One move, as `advise` judges it."""

    move: MoveT
    """The move."""
    value: float
    """The mover's expected return after it."""
    error: float
    """The standard error of `value`, which is 0 only where the value is proved."""
    loss: float = 0.0
    """The first move's value, less this one's."""
    loss_error: float = 0.0
    """The standard error of `loss`. Both moves are tried in the same deals, so it is often less than `error`."""
    win: float = 0.0
    """The chance of a return above 0 after it or, in a series, of winning the game."""
    draw: float = 0.0
    """The chance of a return of 0."""
    lose: float = 0.0
    """The chance of a return below 0 or, in a series, of losing the game."""

    def to_dict(self) -> AdviceDict:
        """Return the attributes as plain data, with the move as its text: one row of a table."""
        return AdviceDict(
            move=str(self.move),
            value=self.value,
            error=self.error,
            loss=self.loss,
            loss_error=self.loss_error,
            win=self.win,
            draw=self.draw,
            lose=self.lose,
        )


class EquityDict(TypedDict):
    """What `Equity.to_dict` gives."""

    value: float
    error: float
    win: float
    draw: float
    lose: float


@dataclass(frozen=True, kw_only=True)
class Equity:
    """What a position is worth to one seat, as `equity` judges it. The three chances add up to 1."""

    value: float
    """The seat's expected return."""
    error: float
    """The standard error of `value`, which is 0 only where the value is proved."""
    win: float
    """The chance of a return above 0 or, in a series, of winning the game."""
    draw: float
    """The chance of a return of 0."""
    lose: float
    """The chance of a return below 0 or, in a series, of losing the game."""

    def to_dict(self) -> EquityDict:
        """Return the attributes as plain data."""
        return EquityDict(value=self.value, error=self.error, win=self.win, draw=self.draw, lose=self.lose)


class MatchResultDict(TypedDict):
    """What `MatchResult.to_dict` gives."""

    mean: float
    interval: list[float]
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """How the first player of a `match` did."""

    mean: float
    """Its mean return a game."""
    interval: tuple[float, float]
    """The 95% interval of `mean`, over deals. It has some width even if every deal came out the same."""
    wins: int
    """How many games gave it a return above 0."""
    losses: int
    """How many gave it a return below 0."""
    draws: int
    """How many gave it a return of 0."""

    def to_dict(self) -> MatchResultDict:
        """Return the attributes as plain data."""
        return MatchResultDict(
            mean=self.mean, interval=list(self.interval), wins=self.wins, losses=self.losses, draws=self.draws
        )
