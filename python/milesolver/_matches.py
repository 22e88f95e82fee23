"""Many games between bots: as a match, as finished states, or as ratings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor

from _cardkit.opponents.games import Contest, play_games
from _cardkit.opponents.matches import play_match, play_tournament
from _cardkit.opponents.standings import Standings
from _cardkit.results import MatchResult
from milesolver._bots import bot
from milesolver._core.moves import Move
from milesolver._core.state import State, View
from milesolver._game import GAME
from milesolver._rules import THOUSAND_MILER, Rules

Bot = Callable[[View], Move | str]
"""The type of a bot: any function from a view to a move, or to its text."""


def match(
    a: Bot | str,
    b: Bot | str,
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
    return play_match(Contest(GAME, rules, bot), a, b, deals, seed=seed, executor=executor)


def games(
    players: Iterable[Bot | str],
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> Iterator[State]:
    """Play each deal once, and yield its finished `State`, in order.

    `players` has a bot, or a bot's name, for each seat. The deals are those of a `match` with this `seed`. The games
    are the same with any `executor`, and only a bounded number are played ahead of the one that is asked for.

    >>> [state.is_over for state in games(["greedy", "random"], 3)]
    [True, True, True]
    """
    return play_games(Contest(GAME, rules, bot), players, deals, seed=seed, executor=executor)


def tournament(
    players: Mapping[str, Bot | str] | Iterable[str],
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> Standings:
    """Play a `match` between every two players on the same deals, and rate them.

    `players` is a dict from names to bots or to bots' names, or just a list of bots' names. The result is the same
    with any `executor`.

    >>> standings = tournament({"last": lambda view: view.legal_moves()[-1], "ours": "greedy"}, 20)
    >>> list(standings.ratings)
    ['ours', 'last']
    """
    return play_tournament(Contest(GAME, rules, bot), players, deals, seed=seed, executor=executor)
