"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor

from _cardkit.advice import Sums, add_sums, sure_gain
from _cardkit.bots import Bot, RandomBot, named_bot
from _cardkit.matches import Game, play_match
from _cardkit.results import MatchResult
from cooncan._advice import POLICY, by_worth
from cooncan._core.melds import fits
from cooncan._core.moves import Move
from cooncan._core.simulation import simulate
from cooncan._core.state import State
from cooncan._core.view import View
from cooncan._rules import STANDARD, Rules, checked_rules

Player = Callable[[View], Move]


class _Greedy(Bot):
    name = "greedy"

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return POLICY.choose(view)


class _Expert(Bot):
    """Races the heuristic's move against its nearest rivals in simulated deals, dropping those that fall behind."""

    name = "expert"

    MOST_RIVALS = 9
    ROUND = 128  # samples
    BUDGET = 9000  # simulated deals for one choice

    def _choose(self, view: View, moves: list[Move]) -> Move:
        field = self._contenders(view)
        sums: list[Sums] = [(0, 0, 0)] * len(field)
        seed, samples, spent = self._generator.next_word(), 0, 0
        while len(field) > 1 and spent < self.BUDGET:
            sums = add_sums(sums, simulate(POLICY, view, field, seed, samples, samples + self.ROUND))
            samples, spent = samples + self.ROUND, spent + self.ROUND * len(field)
            lead = max(0.0, *(sure_gain(rival, sums[0], samples, errors=0.5) for rival in sums[1:]))
            alive = [i for i in range(len(field)) if not i or sure_gain(sums[i], sums[0], samples, errors=-1.5) > lead]
            field, sums = [field[i] for i in alive], [sums[i] for i in alive]
        return field[max(range(len(field)), key=lambda i: sure_gain(sums[i], sums[0], samples) if i else 0.0)]

    def _contenders(self, view: View) -> list[Move]:
        """The heuristic's move, then the next best. A second table for the same deed must close off some push."""
        moves = by_worth(view)
        field = moves[:1]
        for move in moves[1:] if moves[0].kind != "out" else ():
            if len(field) > self.MOST_RIVALS:
                break
            gives_the_game_away = move.target is not None and view.hand_sizes[move.target] == 0
            alike = [other for other in field if _deed(other) == _deed(move)]
            if not gives_the_game_away and all(fits(other.melds) - fits(move.melds) - view.hand for other in alike):
                field.append(move)
        return field


def _deed(move: Move) -> tuple[object, ...]:
    return move.kind, move.card, move.target


def bot(name: str, seed: int | None = None) -> Player:
    """`random`, `greedy` or `expert`: a function from a view to a move. The same seed gives the same games."""
    return named_bot(name, (RandomBot, _Greedy, _Expert), View, seed)


def match(
    a: Player | str,
    b: Player | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = STANDARD,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` in each seat in turn and `b` in the rest. The result is `a`'s."""
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> Game:
    return Game(deal=State.deal, bot=bot, rules=rules, sides=checked_rules(rules).players)
