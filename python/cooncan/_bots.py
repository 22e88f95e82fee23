"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import MatchGame, play_match
from _cardkit.results import MatchResult
from cooncan._advice import HEURISTIC, by_worth
from cooncan._core.melds import fits
from cooncan._core.moves import Move
from cooncan._core.simulation import simulate
from cooncan._core.state import State, View
from cooncan._rules import STANDARD, Rules, checked_rules

Player = Callable[[View], Move]


class _Greedy(Bot):
    name = Level.GREEDY

    def _choose(self, view: View, moves: list[Move]) -> Move:
        return HEURISTIC.choose(view)


class _Expert(Bot):
    """Races the heuristic's move against its nearest rivals in simulated deals, dropping those that fall behind."""

    name = Level.EXPERT

    MOST_RIVALS = 9
    BUDGET = 9000  # simulated deals for one choice

    def _choose(self, view: View, moves: list[Move]) -> Move:
        field, seed = self._contenders(view), self._generator.next_word()
        if len(field) == 1:
            return field[0]
        return race(field, partial(simulate, HEURISTIC, view), seed, budget=self.BUDGET, lap=128, doubt=0.5, hope=1.5)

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


def game_under(rules: Rules) -> MatchGame:
    return MatchGame(deal=State.deal, bot=bot, rules=rules, sides=checked_rules(rules).players)
