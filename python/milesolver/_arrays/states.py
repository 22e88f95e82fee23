"""`batch.States`."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from _cardkit.parallel.deadline import Deadline
from _cardkit.states import BaseStates
from milesolver._analysis.advice import sampler
from milesolver._core import environment
from milesolver._core.moves import Move
from milesolver._core.search import movers_value
from milesolver._core.simulation import Sampler
from milesolver._core.state import State, View
from milesolver._game import GAME
from milesolver._rules import THOUSAND_MILER, Rules


class States(BaseStates[Rules, State, Move]):
    """Many states under one `Rules`, in one block with no histories. It never changes, and pickles as one buffer.

    Make one from any states, with `deal`, or with `View.samples`. A number picks out a `State`, and a slice, a list of
    numbers or a mask gives a `States`. Too many for this machine's memory raise `MemoryError` at once.
    A row is a hand by itself, with no `series`.

    >>> deals = batch.States.deal(1000, seed=1)
    >>> deals[5] == State.deal(6), deals.play_out().shape
    (True, (1000, 2))
    """

    __slots__ = ()

    _game = GAME
    _loops: ClassVar[Any] = environment
    _layout = 2
    _guesses_at_once = 2048

    @classmethod
    def deal(cls, count: int, seed: int, rules: Rules = THOUSAND_MILER) -> Self:
        """Return the deals of `State.deal` with the seeds `seed`, `seed + 1` and so on."""
        return cls._dealt(count, seed, rules)

    @staticmethod
    def _sampler(view: View) -> Sampler:
        return sampler(view.with_series(None))

    def _solver(self, deadline: Deadline) -> Callable[[State], int]:
        return lambda state: movers_value(state, deadline)
