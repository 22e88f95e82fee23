"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor

from _cardkit.advice import Sums, add_sums, sure_gain
from _cardkit.bots import Bot, RandomBot, named_bot
from _cardkit.matches import Game, play_match
from _cardkit.results import MatchResult
from milesolver._advice import is_open_endgame, policy_for
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import Policy, greedy_move, sensible_moves
from milesolver._core.state import State
from milesolver._core.view import View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules

Player = Callable[[View], Move]


class _Greedy(Bot):
    name = "greedy"

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return greedy_move(view)


class _Expert(Bot):
    """Plays its policy's move unless simulation shows another to be better by a standard error, as `advise` judges.

    A challenger is dropped as soon as it falls behind, so the budget goes to the close choices.
    """

    name = "expert"

    BUDGET = 240_000  # simulated moves for one choice, times the sides: with more, more choices are close
    ROUND = 40  # samples
    MOST_CHALLENGERS = 4
    REACH = 300  # how far a challenger's appeal may be behind the best
    CERTAIN = 4  # standard errors

    def _choose(self, view: View, moves: list[Move]) -> Move:
        policy = policy_for(view.rules)
        appeals = policy.appeals(view)
        moves = sorted(sensible_moves(view), key=appeals.__getitem__, reverse=True)
        if len(moves) > 1 and is_open_endgame(view):
            return max(moves, key=move_values(view.sample(0)).__getitem__)
        field = [move for move in moves if appeals[moves[0]] - appeals[move] <= self.REACH]
        return self._race(view, policy, field[: 1 + self.MOST_CHALLENGERS]) if len(field) > 1 else moves[0]

    def _race(self, view: View, policy: Policy, field: list[Move]) -> Move:
        seed, budget = self._generator.next_word(), self.BUDGET // view.rules._sides
        lines_left = budget // (policy.line_length(view) + 4)
        sums: dict[Move, Sums] = dict.fromkeys(field, (0, 0, 0))
        favourite, samples = field[0], 0

        def gain(move: Move, less_errors: float = 1) -> float:
            return sure_gain(sums[move], sums[favourite], samples, less_errors)

        while True:
            more = policy.simulate(view, field, seed, samples, samples + self.ROUND)
            sums = dict(zip(field, add_sums([sums[move] for move in field], more), strict=True))
            samples, lines_left = samples + self.ROUND, lines_left - self.ROUND * len(field)
            best = max(field, key=gain)
            field = [move for move in field if move in (favourite, best) or gain(move, -1) > gain(best)]
            if len(field) == 1 or lines_left <= 0 or (len(field) == 2 and gain(best, self.CERTAIN) > 0):
                return best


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
