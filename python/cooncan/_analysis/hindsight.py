"""Finds the moves of a deal that changed its exact result."""

from dataclasses import dataclass

from _cardkit.errors import PositionError, SearchLimitError
from _cardkit.parallel.threads import check_cancelled
from _cardkit.wording import whom
from cooncan._analysis.search import solve
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._records import Record
from cooncan._text.story import propose

HINDSIGHT = "This is hindsight, with all cards known: a marked move may have been right on what its player could see."
SECONDS = 20  # for one position

_RESULTS = {1: "a win", 0: "a tableau", -1: "a loss"}


@dataclass(frozen=True)
class Verdict:
    """The mover's result with best play, before and after a move. None is a search that ran out of time."""

    seat: int
    move: Move
    before: int | None
    after: int | None
    best: Move | None

    @property
    def is_known(self) -> bool:
        return self.before is not None and self.after is not None

    @property
    def changed(self) -> bool:
        return self.is_known and self.before != self.after


def review(record: Record, seconds: float = SECONDS) -> list[Verdict]:
    if (players := record.start.rules.players) != 2:
        raise PositionError(f"only a deal between two players has an exact result, and this one has {players}")
    solved = [_solved(state, seconds) for state in record.states]
    return [
        Verdict(seat, move, _for_seat(before, seat), _for_seat(after, seat), best)
        for (seat, move), (before, best), (after, _) in zip(record.states[-1].history, solved, solved[1:], strict=False)
    ]


def remarks(record: Record, verdicts: list[Verdict]) -> dict[int, str]:
    """Returns, by its index, a remark on each move that changed the result, or that could not be judged."""
    found = {}
    for index, verdict in enumerate(verdicts):
        if verdict.before is None or verdict.after is None or verdict.best is None:
            found[index] = "Not judged: the search ran out of time."
        elif verdict.changed:
            change = f"{_RESULTS[verdict.before]} into {_RESULTS[verdict.after]} for {whom(record.names[verdict.seat])}"
            better = propose(record.states[index], verdict.best, record.names)
            found[index] = f"In hindsight this turned {change}. Better: {better}."
    return found


def _solved(state: State, seconds: float) -> tuple[int | None, Move | None]:
    """Seat 0's result, and the best move."""
    check_cancelled()
    if state.to_move is None:
        return round(state.returns[0]), None
    try:
        solution = solve(state, seconds=seconds)
    except SearchLimitError:
        return None, None
    return _for_seat(solution.value, state.to_move), solution.move


def _for_seat(value: int | None, seat: int) -> int | None:
    return -value if value and seat else value
