"""The built-in opponents."""

from collections.abc import Callable
from functools import partial

from _cardkit.old_names import moved_names
from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.levels import RANKS, Level
from milesolver._analysis.advice import TO_THE_END, is_open_endgame, worths
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import Sampler
from milesolver._core.state import View
from milesolver._weights import evaluator, is_taught

__getattr__ = moved_names(__name__)


class _Instant(Bot):
    """Chooses without search, as `kernel/bots/levels.pxd` has it."""

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return evaluator(view.rules).choose(view, RANKS[self.name], self._generator)


class _Beginner(_Instant):
    name = Level.BEGINNER


class _Casual(_Instant):
    name = Level.CASUAL


class _Greedy(_Instant):
    name = Level.GREEDY


class _Expert(Bot):
    """Races `greedy`'s favourites in sampled deals, dropping those that fall behind. An open endgame is solved."""

    name = Level.EXPERT

    REACH = 10  # a move whose worth is lower than the favourite's by more than this is not tried
    MOST_MOVES = 5
    TRUST = 3.0  # what a unit of worth counts for against the samples, in 2000ths of a win or of 1000 points
    TURNS = 8  # of the seat's own, before the critic judges a line
    BUDGETS = 135_000, 85_000  # simulated turns for one choice, with two players and with more

    def _choose(self, view: View, moves: list[Move]) -> Move:
        liked, rules = worths(view), view.rules
        if is_open_endgame(view):
            return max([*liked, *moves], key=move_values(view.sample(0)).__getitem__)
        field = [move for move in liked if liked[move] >= max(liked.values()) - self.REACH][: self.MOST_MOVES]
        if len(field) == 1:
            return field[0]
        turns, length, doubt = TO_THE_END, 200 if rules.reshuffle else view.stock_size + sum(view.hand_sizes), 1.0
        if is_taught(rules):
            turns, length, doubt = self.TURNS, min(self.TURNS * rules.players, length), 0.3
        return race(
            field,
            partial(Sampler(evaluator(rules), view).try_moves, turns=turns),
            self._generator.next_word(),
            budget=self.BUDGETS[rules.players > 2] // length,
            lap=64,
            doubt=doubt,
            optimism=1.5,
            head_starts=[self.TRUST * liked[move] for move in field],
        )


def bot(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """Return a built-in player: a function from a view to a move. The same `seed` gives the same games.

    `name` is "random", "beginner", "casual", "greedy" or "expert", weakest first. Only "expert" takes time to think.

    >>> state = State.deal(2)
    >>> bot("greedy")(state.view(0)) in state.legal_moves()
    True
    """
    return named_bot(name, (RandomBot, _Beginner, _Casual, _Greedy, _Expert), View, seed)
