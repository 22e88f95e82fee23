"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from _cardkit.opponents.advice import race
from _cardkit.opponents.bots import Bot, RandomBot, named_bot
from _cardkit.opponents.games import MatchGame
from _cardkit.opponents.levels import RANKS, Level
from _cardkit.opponents.matches import play_match
from _cardkit.results import MatchResult
from cooncan._advice import is_open, sampler
from cooncan._core.moves import Move
from cooncan._core.simulation import UNIT
from cooncan._core.state import State, View
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan._search import move_values
from cooncan._weights import evaluator


class _Instant(Bot):
    """Chooses without search, as `kernel/policy.pxd` has it."""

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
    TRACE = 70  # the network's word at later choices is blended into a sample's outcome, and takes much luck out of it
    BUDGET = 180  # samples followed over all the moves, for each seat: more seats make for finer choices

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
            partial(sampler(view).try_moves, self.TRACE),
            self._generator.next_word(),
            budget=self.BUDGET * view.rules.players,
            lap=20,
            doubt=0,
            hope=1.7,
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


def match(
    a: Callable[[View], Move | str] | str,
    b: Callable[[View], Move | str] | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = STANDARD,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` in each seat in turn and `b` in the rest, and return `a`'s `MatchResult`.

    Give each as a level's name, or as a function from a view to a move; its `reset(seed)`, if any, is called before
    every game. The deals follow from `seed`, and an `executor` shares out the work without changing the result.

    >>> match("greedy", "random", 50).interval[0] > 0
    True
    """
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> MatchGame:
    return MatchGame(deal=State.deal, bot=bot, rules=rules, sides=checked_rules(rules).players)
