"""`review`: a seat's choices, judged by what it could see."""

from collections.abc import Callable
from functools import partial

from _cardkit.opponents.bots import checked_view
from _cardkit.opponents.review import Review, choices_of, judge_choices
from milesolver._analysis.advice import USUAL_SAMPLES, advise
from milesolver._core.moves import Move
from milesolver._core.state import View

MOST_SAMPLES = 200_000  # over all the choices, unless the caller says: a game of Thousand Miler has well over 100


def review(
    view: View,
    *,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review[View, Move]:
    """Return a `Review` of each move where the view's seat had a choice, judged by `advise` on the view as it was then.

    The deal need not be finished. Nothing that the seat never saw, or saw only later, affects a grade. `samples` is
    for each choice, and the other arguments are as for `advise`. Raises `PositionError` if the view's events do not
    go back to the deal. After each choice, `progress` is told how many are judged and how many there are.

    >>> state, player = State.deal(2), bot("random", 1)
    >>> for _ in range(8):
    ...     state = state.play(player(state.view()))
    >>> first = review(state.view(0), samples=50, seed=1).decisions[0]
    >>> first.best in first.view.legal_moves() and first.loss >= 0
    True
    """
    choices = choices_of(checked_view(view, View))
    return judge(
        choices, lambda done: progress and progress(done, len(choices)), samples=samples, seed=seed, threads=threads
    )


judge = partial(judge_choices, advise, usual=lambda choices: min(USUAL_SAMPLES, MOST_SAMPLES // choices))
