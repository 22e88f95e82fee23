"""`advise`, and the heuristic that plays its simulations."""

from array import array
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files

from _cardkit.opponents.advice import Effort, Scale, Simulate, rank_moves
from _cardkit.opponents.bots import checked_view
from _cardkit.results import Advice
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import UNIT, Heuristic, sensible_moves
from milesolver._core.state import View
from milesolver._rules import Rules

USUAL_SAMPLES = 4000
CHUNK = 32  # samples


def advise(
    view: View,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Advice[Move]]:
    """Every legal move with the seat's expected return, best first, from simulated deals of the unseen cards.

    With `samples` and `seed` the answer is the same on any number of threads. With `seconds` it stops on time.
    """
    effort = Effort(samples, seconds, seed, threads)
    moves = by_worth(checked_view(view, View))
    return rank_moves(
        moves,
        _simulator(view, moves),
        effort,
        Scale(unit=UNIT, swing=1000 if view.rules.scoring else 2),
        usual=USUAL_SAMPLES,
        chunk=CHUNK,
        proved=[move for move in moves if is_open_endgame(view) or view.sample(0).play(move).winner is not None],
    )


def by_worth(view: View) -> list[Move]:
    """The legal moves: those that the heuristic considers, as it rates them, and then the rest."""
    moves = view.legal_moves()
    return list(dict.fromkeys([*sensible_worths(view), *moves])) if moves else []


def sensible_worths(view: View) -> dict[Move, int]:
    """How much the heuristic likes each move that it considers, best first."""
    worths = heuristic_for(view.rules).worths(view)
    return {move: worths[move] for move in sorted(sensible_moves(view), key=lambda move: -worths[move])}


def _simulator(view: View, moves: Sequence[Move]) -> Simulate:
    if not (moves and is_open_endgame(view)):
        return partial(heuristic_for(view.rules).simulate, view, moves)
    exact = move_values(view.sample(0))
    return lambda seed, start, stop: array("i", [UNIT * exact[move] for move in moves]).tobytes()


def is_open_endgame(view: View) -> bool:
    """Two players and no stock: every unseen card is in the other hand, so values are exact."""
    return view.rules.players == 2 and not view.rules.reshuffle and view.stock_size == 0


def heuristic_for(rules: Rules) -> Heuristic:
    """The weights that were tuned under the nearest preset."""
    if rules.auto_safeties:
        return _load_heuristic("thousand_miler")
    return _load_heuristic("two_players" if rules.players == 2 else "more_players")


@cache
def _load_heuristic(name: str) -> Heuristic:
    lines = files("milesolver").joinpath("_weights", f"{name}.txt").read_text("ascii").splitlines()
    return Heuristic(array("h", [int(weight) for line in lines if not line.startswith("#") for weight in line.split()]))
