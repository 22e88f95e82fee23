"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from _cardkit.advice import race
from _cardkit.bots import Bot, RandomBot, named_bot
from _cardkit.matches import Game, play_match
from _cardkit.results import MatchResult
from milesolver._advice import is_open_endgame, policy_for, sensible_appeals
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import greedy_move
from milesolver._core.state import State
from milesolver._core.view import View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules

Player = Callable[[View], Move]


class _Greedy(Bot):
    name = "greedy"

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return greedy_move(view)


class _Expert(Bot):
    """Races the policy's move against its nearest rivals in simulated deals, and solves an open endgame."""

    name = "expert"

    BUDGET = 240_000  # simulated moves for one choice, times the sides: with more, more choices are close
    MOST_RIVALS = 4
    REACH = 300  # how far a rival's appeal may be behind the best

    def _choose(self, view: View, moves: list[Move]) -> Move:
        appeals = sensible_appeals(view)
        if len(appeals) > 1 and is_open_endgame(view):
            return max(appeals, key=move_values(view.sample(0)).__getitem__)
        least = max(appeals.values()) - self.REACH
        field = [move for move, appeal in appeals.items() if appeal >= least][: 1 + self.MOST_RIVALS]
        if len(field) == 1:
            return field[0]
        policy, seed = policy_for(view.rules), self._generator.next_word()
        budget = self.BUDGET // view.rules._sides // (policy.line_length(view) + 4)
        return race(field, partial(policy.simulate, view), seed, budget=budget, lap=40, doubt=1, hope=1)


def bot(name: str, seed: int | None = None) -> Player:
    """`random`, `greedy` or `expert`: a function from a view to a move. The same seed gives the same games."""
    return named_bot(name, (RandomBot, _Greedy, _Expert), View, seed)


def match(
    a: Player | str,
    b: Player | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` on each side in turn and `b` on the rest. The result is `a`'s."""
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> Game:
    return Game(deal=State.deal, bot=bot, rules=rules, sides=checked_rules(rules)._sides)
