"""`advise`, and the heuristic that plays its simulations."""

from functools import partial

from _cardkit.opponents.advice import Effort, Scale, rank_moves
from _cardkit.opponents.bots import checked_view
from _cardkit.results import Advice
from cooncan._core.moves import Move
from cooncan._core.simulation import UNIT, Heuristic, simulate
from cooncan._core.state import View
from cooncan._weights import WEIGHTS

HEURISTIC = Heuristic([weight for scale in WEIGHTS.values() for weight in scale])

USUAL_LINES = 60_000  # simulated deals over all the moves, which is about half a second of one core
CHUNK_LINES = 500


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
    count = max(len(moves), 1)
    return rank_moves(
        moves,
        partial(simulate, HEURISTIC, view, moves),
        effort,
        Scale(unit=UNIT, swing=2),
        usual=min(USUAL_LINES // count, 10_000),
        chunk=max(CHUNK_LINES // count, 1),
        proved=[move for move in moves if move.kind == "out"],
    )


def by_worth(view: View) -> list[Move]:
    """The legal moves: the heuristic's own choice, then the rest as it rates them."""
    worths = HEURISTIC.worths(view)
    choice = HEURISTIC.choose(view) if worths else None
    return sorted(worths, key=lambda move: (move != choice, -worths[move]))
