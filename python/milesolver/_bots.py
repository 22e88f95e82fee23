"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import MatchGame, play_match
from _cardkit.results import MatchResult
from milesolver._advice import heuristic_for, is_open_endgame, sensible_worths
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import greedy_move
from milesolver._core.state import State, View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules

Player = Callable[[View], Move]


class _Greedy(Bot):
    name = Level.GREEDY

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return greedy_move(view)


class _Expert(Bot):
    """Races the heuristic's move against its nearest rivals in simulated deals, and solves an open endgame."""

    name = Level.EXPERT

    BUDGET = 240_000  # simulated moves for one choice, times the sides: with more, more choices are close
    MOST_RIVALS = 4
    REACH = 300  # how far a rival's worth may be behind the best

    def _choose(self, view: View, moves: list[Move]) -> Move:
        worths = sensible_worths(view)
        if len(worths) > 1 and is_open_endgame(view):
            return max(worths, key=move_values(view.sample(0)).__getitem__)
        least = max(worths.values()) - self.REACH
        field = [move for move, worth in worths.items() if worth >= least][: 1 + self.MOST_RIVALS]
        if len(field) == 1:
            return field[0]
        heuristic, seed = heuristic_for(view.rules), self._generator.next_word()
        budget = self.BUDGET // view.rules._sides // (heuristic.line_length(view) + 4)
        return race(field, partial(heuristic.simulate, view), seed, budget=budget, lap=40, doubt=1, hope=1)


def bot(name: str, seed: int | None = None) -> Player:
    """`random`, `greedy` or `expert`: a function from a view to a move. The same seed gives the same games."""
    return named_bot(name, (RandomBot, _Greedy, _Expert), View, seed)


def match(
    a: Callable[[View], Move | str] | str,
    b: Callable[[View], Move | str] | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` on each side in turn and `b` on the rest. The result is `a`'s."""
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> MatchGame:
    return MatchGame(deal=State.deal, bot=bot, rules=rules, sides=checked_rules(rules)._sides)
