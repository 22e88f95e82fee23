"""`batch.States`."""

from collections.abc import Callable
from typing import Any, ClassVar, Self

from _cardkit.parallel.deadline import Deadline
from _cardkit.states import BaseStates
from cooncan._analysis.advice import sampler
from cooncan._analysis.search import CHECKED
from cooncan._core import environment
from cooncan._core.moves import Move
from cooncan._core.search import Solver
from cooncan._core.simulation import Sampler
from cooncan._core.state import State, View
from cooncan._game import GAME
from cooncan._rules import STANDARD, Rules


class States(BaseStates[Rules, State, Move]):
    """Many states under one `Rules`, in one block with no histories. It never changes, and pickles as one buffer.

    Make one from any states, with `deal`, or with `View.samples`. A number picks out a `State`, and a slice, a list of
    numbers or a mask gives a `States`. Too many for this machine's memory raise `MemoryError` at once.

    >>> deals = batch.States.deal(1000, seed=1)
    >>> deals[5] == State.deal(6), deals.play_out().shape
    (True, (1000, 2))
    """

    __slots__ = ()

    _game = GAME
    _loops: ClassVar[Any] = environment
    _guesses_at_once = 64

    @classmethod
    def deal(cls, count: int, seed: int, rules: Rules = STANDARD) -> Self:
        """Return the deals of `State.deal` with the seeds `seed`, `seed + 1` and so on."""
        return cls._dealt(count, seed, rules)

    @staticmethod
    def _sampler(view: View) -> Sampler:
        return sampler(view)

    def _solver(self, deadline: Deadline) -> Callable[[State], int]:
        self.rules._refuse_unchecked(CHECKED)
        return Solver(deadline).value
