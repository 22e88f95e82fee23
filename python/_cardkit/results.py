"""What searches and matches return, in both games."""

from dataclasses import dataclass
from typing import Generic, TypeVar

MoveT = TypeVar("MoveT")


@dataclass(frozen=True, kw_only=True)
class Solution(Generic[MoveT]):
    """The mover's return with all cards known, a move that earns it, and best play to the end of the deal."""

    value: int
    move: MoveT
    line: tuple[MoveT, ...]
    nodes: int


@dataclass(frozen=True, kw_only=True)
class Advice(Generic[MoveT]):
    """A move, the mover's mean return after it in simulated deals, and the standard error of that mean."""

    move: MoveT
    value: float
    error: float


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """The first player's mean return a game, its 95% interval, and their games won, lost and drawn."""

    mean: float
    interval: tuple[float, float]
    wins: int
    losses: int
    draws: int
