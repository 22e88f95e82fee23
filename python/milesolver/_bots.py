"""The built-in opponents."""

from collections.abc import Callable
from functools import partial

from _cardkit.old_names import moved_names
from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.levels import RANKS, Level
from milesolver._analysis.advice import TO_THE_END, exact_values, is_open_endgame, preferences, sampler
from milesolver._core.moves import Move
from milesolver._core.simulation import Sampler, distinct_moves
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
    """Races every move in sampled deals, dropping those that fall behind. An open endgame is solved."""

    name = Level.EXPERT

    REACH = 10  # a move that the policy passes over starts as if its worth were lower than the favourite's by this
    TRUST = 3.0  # what a unit of worth counts for against the samples, in 2000ths of a win or of 1000 points
    TURNS = 8  # of the seat's own, before the critic judges a line
    BUDGETS = 84_000, 56_000  # simulated turns for one choice, with two players and with more
    FAR = 1500  # points; while every side lacks more, a game's chances go with the margin, which the critic knows

    def _choose(self, view: View, moves: list[Move]) -> Move:
        liked, rules = preferences(view), view.rules
        if is_open_endgame(view):
            return max([*liked, *moves], key=exact_values(view).__getitem__)
        runners = list(dict.fromkeys([*liked, *distinct_moves(view)]))
        if len(runners) == 1:
            return runners[0]
        deals, floor = Sampler(evaluator(rules), view), max(liked.values()) - self.REACH
        turns, length, doubt = TO_THE_END, 200 if rules.reshuffle else view.stock_size + sum(view.hand_sizes), 1.0
        if is_taught(rules):
            turns, length, doubt = self.TURNS, min(self.TURNS * rules.players, length), 0.3
        if view._reshuffled:  # a sample then takes about as long to deal as to follow
            length *= 2
        if self._nears_target(view):
            deals, doubt = sampler(view), 1.0
        return race(
            runners,
            partial(deals.try_moves, turns=turns),
            self._generator.next_word(),
            budget=self.BUDGETS[rules.players > 2] // max(length, 1),
            lap=64,
            doubt=doubt,
            optimism=1.5,
            head_starts=[self.TRUST * liked.get(move, floor) for move in runners],
        )

    def _nears_target(self, view: View) -> bool:
        series = view.series
        return series is not None and any(
            total + score.total >= series.target - self.FAR
            for total, score in zip(series.totals, view.scores, strict=True)
        )


def bot(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """Return a built-in player: a function from a view to a move. The same `seed` gives the same games.

    `name` is "random", "beginner", "casual", "greedy" or "expert", weakest first. Only "expert" takes time to think.

    >>> state = State.deal(2)
    >>> bot("greedy")(state.view(0)) in state.legal_moves()
    True
    """
    return named_bot(name, (RandomBot, _Beginner, _Casual, _Greedy, _Expert), View, seed)
