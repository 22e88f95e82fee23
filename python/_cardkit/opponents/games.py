"""Whole games between bots: what `games`, `match` and `tournament` are made of."""

import copy
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice
from typing import Any

from _cardkit.arguments import checked_seed, whole_number
from _cardkit.chance import child_seed
from _cardkit.errors import IllegalMoveError
from _cardkit.game import AnyGame
from _cardkit.parallel.executors import in_order
from _cardkit.parallel.threads import check_cancelled
from _cardkit.wording import type_name

Bot = Callable[[Any], Any]

MAX_DEALS = 10**12
MAX_PLAYERS = 1000  # so that an endless list of them is refused


class BotError(RuntimeError):
    """A bot raised an error, which is this one's cause."""


@dataclass(frozen=True)
class Contest:
    """What is played. It travels to other processes, so `bot`, which makes a new one by name, must pickle."""

    game: AnyGame
    rules: Any
    bot: Callable[[str], Bot]

    def __post_init__(self) -> None:
        self.game.rules_class._checked(self.rules)

    @property
    def sides(self) -> int:
        return self.game.sides(self.rules)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.game.return_bounds(self.rules)


def own_copy(bot: Bot, title: str) -> Bot:
    """A bot that games running side by side will not share, if it has anything to reset."""
    try:
        return copy.deepcopy(bot) if hasattr(bot, "reset") else bot
    except Exception as error:
        raise TypeError(
            f"{title} cannot be copied ({error}). A bot that has reset() is copied when games run side by side, so "
            "that they share no state: give it a __deepcopy__, or play one game at a time"
        ) from error


def _check_can_travel(player: Bot | str, title: str, executor: Executor | None) -> None:
    """Refuses a bot that the standard pool cannot pickle. Other executors, such as Dask, can send more."""
    pools = sys.modules.get("concurrent.futures.process")  # slow to import, and needless if nobody has
    try:
        if pools and type(executor) is pools.ProcessPoolExecutor:
            pickle.dumps(player)
    except Exception as error:
        raise TypeError(
            f"{title} cannot be pickled for another process ({error}): define it at the top level of a module"
        ) from error


def chunk_size(deals: int) -> int:
    return min(max(deals // 100, 1), 25)


class Entrants:
    """Some players, and the deals of a seed. `titles` name the players in messages."""

    def __init__(
        self,
        contest: Contest,
        players: Sequence[Bot | str],
        titles: Sequence[str],
        seed: int,
        executor: Executor | None,
        threads: int = 1,
    ) -> None:
        for player, title in zip(players, titles, strict=True):
            if not isinstance(player, str) and not callable(player):
                raise TypeError(f"a player must be a bot or a bot's name, not {type_name(player)}")
            _check_can_travel(player, title, executor)
        self.contest, self.players, self.titles, self.seed = contest, players, titles, checked_seed(seed)
        self.shared = executor is not None or threads > 1  # other threads may be playing too
        self.bots()  # so that a fault is found before any work is sent

    def bots(self) -> list[Bot]:
        """A bot for each player, for one thread."""
        return [
            self.contest.bot(player) if isinstance(player, str) else own_copy(player, title) if self.shared else player
            for player, title in zip(self.players, self.titles, strict=True)
        ]

    def play(self, bots: Sequence[Bot], deal: int, seating: Sequence[int], salts: Mapping[int, str]) -> Any:
        """The end of a game. `seating` has each seat's player, and `salts` what sets each one's own seed apart."""
        deal_seed = child_seed(self.seed, deal)
        # Hashed, so that a bot cannot work back from its own seed to the cards.
        seeds = {
            who: int.from_bytes(hashlib.sha256(f"{deal_seed} {salt}".encode()).digest()[:8])
            for who, salt in salts.items()
        }

        def report(who: int, fault: str) -> str:
            resets = {one: f" after reset({seed})" * hasattr(bots[one], "reset") for one, seed in seeds.items()}
            seats = ", ".join(self.titles[one] + resets[one] for one in seating)
            return (
                f"{self.titles[who]} {fault}, in deal {deal} with seed {self.seed}. "
                f"To repeat it: deal seed {deal_seed}, and by seat {seats}"
            )

        def ask(who: int, method: Callable[[Any], Any], argument: object) -> Any:
            try:
                return method(argument)
            except Exception as error:
                check_cancelled()
                raise BotError(report(who, f"raised {type(error).__name__} ({error})")) from error

        for who, seed in seeds.items():
            if reset := getattr(bots[who], "reset", None):
                ask(who, reset, seed)
        state = self.contest.game.state_class.deal(deal_seed, self.contest.rules)
        while not state.is_over:
            check_cancelled()
            who = seating[state.to_move]
            move = ask(who, bots[who], state.view(state.to_move))
            try:
                state = state.play(move)
            except (ValueError, TypeError) as error:
                why = {name: getattr(error, name) for name in ("code", "card", "seat") if hasattr(error, name)}
                raise IllegalMoveError(report(who, f"played an illegal move ({error})"), **why) from error
        return state

    def each_game(self, start: int, stop: int) -> Iterator[Any]:
        """The finished state of each of these deals, with player `n` in seat `n`."""
        bots, seats = self.bots(), range(len(self.players))
        salts = {seat: f"seat {seat}" for seat in seats}
        return (self.play(bots, deal, seats, salts) for deal in range(start, stop))

    def list_games(self, start: int, stop: int) -> list[Any]:
        return list(self.each_game(start, stop))


def play_games(
    contest: Contest, players: Iterable[Bot | str], deals: int, *, seed: int, executor: Executor | None
) -> Iterator[Any]:
    """The arguments are checked at once, and the games are played as they are asked for."""
    if isinstance(players, str | Mapping | set | frozenset) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a list with a bot or a bot's name for each seat, not {type_name(players)}")
    seated = tuple(islice(players, MAX_PLAYERS + 1))
    if len(seated) != contest.rules.players:
        given = len(seated) if len(seated) <= MAX_PLAYERS else f"over {MAX_PLAYERS:,}"
        raise ValueError(f"these rules have {contest.rules.players} seats, so give that many players, not {given}")
    titles = [f"player {seat}" for seat in range(len(seated))]
    entrants = Entrants(contest, seated, titles, seed, executor)
    deals = whole_number("deals", deals, 0, MAX_DEALS)
    if executor is None:
        return entrants.each_game(0, deals)
    chunks = in_order(entrants.list_games, deals, chunk_size(deals), executor)
    return (state for chunk in chunks for state in chunk)
