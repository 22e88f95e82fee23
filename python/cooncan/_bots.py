"""The built-in opponents."""

from collections.abc import Callable
from functools import partial

from _cardkit.old_names import moved_names
from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.levels import RANKS, Level
from cooncan._analysis.advice import is_open, sampler
from cooncan._analysis.search import move_values
from cooncan._core.moves import Move
from cooncan._core.simulation import UNIT
from cooncan._core.state import View
from cooncan._weights import evaluator

__getattr__ = moved_names(__name__)


class _Instant(Bot):
    """Chooses without search, as `kernel/bots/policy.pxd` has it."""

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return evaluator().choose(view, RANKS[self.name], self._generator.state)


class _Beginner(_Instant):
    name = Level.BEGINNER


class _Casual(_Instant):
    name = Level.CASUAL


class _Greedy(_Instant):
    name = Level.GREEDY


class _Expert(Bot):
    """Races `greedy`'s favourites in sampled deals, dropping those that fall behind. The last moves are solved."""

    name = Level.EXPERT

    REACH = 0.4  # a move that the network rates lower than its favourite by more than this is not tried
    MOST_MOVES = 9
    TRUST = 0.15  # in the network's own rating of a move, against what the samples show
    LAMBDA = 70  # the network's word at later choices is blended into a sample's outcome, and takes much luck out of it
    # Samples followed over all the moves, for each seat, since more seats make for finer choices. The second is for
    # rules with an exchange, where a hand takes longer to guess.
    BUDGETS = 180, 160

    def _choose(self, view: View, moves: list[Move]) -> Move:
        worths = evaluator().shortlist(view)
        if is_open(view):
            values = move_values(view.sample(0))
            return max([*worths, evaluator().choose(view), *moves], key=values.__getitem__)
        best = max(worths.values(), default=0)
        field = [move for move in worths if worths[move] > best - self.REACH][: self.MOST_MOVES]
        if len(field) < 2:
            return evaluator().choose(view)
        return race(
            field,
            partial(sampler(view).try_moves, self.LAMBDA),
            self._generator.next_word(),
            budget=self.BUDGETS[view.rules.exchange] * view.rules.players,
            lap=20,
            doubt=0,
            optimism=1.7,
            head_starts=[self.TRUST * UNIT * worths[move] for move in field],
        )


def bot(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """Return a built-in player: a function from a view to a move. The same `seed` gives the same games.

    `name` is "random", "beginner", "casual", "greedy" or "expert", weakest first. Only "expert" takes time to think.

    >>> state = State.deal(2)
    >>> bot("greedy")(state.view(0)) in state.legal_moves()
    True
    """
    return named_bot(name, (RandomBot, _Beginner, _Casual, _Greedy, _Expert), View, seed)
