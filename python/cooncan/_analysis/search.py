"""The exact solver, for two seats with all cards known."""

from collections import Counter
from dataclasses import dataclass

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.parallel.deadline import Deadline
from _cardkit.results import Solution
from _cardkit.wording import type_name
from cooncan._core.moves import Move
from cooncan._core.search import Solver
from cooncan._core.state import State
from cooncan._rules import Rules
from cooncan._weights import evaluator

CHECKED = ("hand_size", "players", "exchange", "force_drawn")  # the options with which it agrees with a plain search


def solve(state: State, *, seconds: float | None = None, memory_mb: int = 64) -> Solution[Move]:
    """Return the `Solution` of a two-player deal with all cards known: the mover's exact return, and best play.

    A seat that is lost whatever it does plays as `greedy` would. Raises `SearchLimitError` after `seconds`, and
    `PositionError` if the deal is over. A search takes under 1 MB, so it keeps to any `memory_mb`.

    >>> solution = solve(State.deal(1))
    >>> solution.value in (-1, 0, 1), solution.move == solution.line[0]
    (True, True)
    """
    solver = _solver(state, seconds, memory_mb)
    if state.is_over:
        raise PositionError("the deal is over, so there is no move to find")
    value, line = solver.solve(state, evaluator())
    return Solution(value=value, move=line[0], line=line, nodes=solver.nodes)


def move_values(state: State, *, seconds: float | None = None, memory_mb: int = 64) -> dict[Move, int]:
    """Return the mover's exact return after each legal move, as a dict. It takes what `solve` takes."""
    return _solver(state, seconds, memory_mb).move_values(state)


@dataclass(frozen=True)
class Census:
    """Counts the leader's values over a range of seeds. It pickles, so that a cluster can run it."""

    rules: Rules
    first_seed: int

    def __call__(self, start: int, stop: int) -> Counter[int]:
        self.rules._refuse_unchecked(CHECKED)
        solver = Solver(Deadline(None))
        return Counter(solver.value(State.deal(self.first_seed + deal, self.rules)) for deal in range(start, stop))


def _solver(state: State, seconds: float | None, memory_mb: int) -> Solver:
    if not isinstance(state, State):
        raise TypeError(f"expected a cooncan.State, with all cards known, not {type_name(state)}")
    state.rules._refuse_unchecked(CHECKED)
    whole_number("memory_mb", memory_mb, 1)
    return Solver(Deadline(seconds))
