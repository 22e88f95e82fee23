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
from milesolver._advice import TO_THE_END, is_open_endgame, worths
from milesolver._core.moves import Move
from milesolver._core.search import move_values
from milesolver._core.simulation import Sampler
from milesolver._core.state import State, View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules
from milesolver._stakes import most_points
from milesolver._weights import evaluator, is_taught


class _Instant(Bot):
    """Chooses without search, as `kernel/levels.pxd` has it."""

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
            hope=1.5,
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


def match(
    a: Callable[[View], Move | str] | str,
    b: Callable[[View], Move | str] | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` on each side in turn and `b` on the rest, and return `a`'s `MatchResult`.

    A player is a bot or a bot's name. If it has `reset(seed)`, that is called before each game. `seed` settles the
    deals, and any `executor` gives the same result. A bot that fails raises an error with the seeds of its game.

    >>> match("greedy", "random", 20).interval[0] > 0
    True
    """
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> MatchGame:
    points = most_points(rules) if checked_rules(rules).scoring else None
    return MatchGame(deal=State.deal, bot=bot, rules=rules, sides=rules._sides, most_points=points)
