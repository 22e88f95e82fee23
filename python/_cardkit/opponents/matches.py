"""Matches between two bots. Each deal is played from every side, which cancels much of the luck."""

import copy
import hashlib
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from _cardkit.arguments import checked_seed, whole_number
from _cardkit.chance import child_seed
from _cardkit.errors import IllegalMoveError
from _cardkit.opponents.estimates import Z_95, standard_error
from _cardkit.parallel.executors import spread
from _cardkit.parallel.threads import check_cancelled
from _cardkit.results import MatchResult

Bot = Callable[[Any], Any]

MAX_DEALS = 10**12


@dataclass(frozen=True)
class MatchGame:
    """A game as a match sees it. It travels to other processes, so its functions must pickle."""

    deal: Callable[[int, Any], Any]  # (seed, rules) -> State
    bot: Callable[[str], Bot]
    rules: Any
    sides: int  # seat `s` plays for side `s % sides`


@dataclass
class _Tally:
    """The first player's results. Sums are exact, so that the split into chunks cannot change them."""

    deals: int = 0
    total: Fraction = field(default_factory=Fraction)
    squares: Fraction = field(default_factory=Fraction)
    wins: int = 0
    losses: int = 0


@dataclass(frozen=True)
class _Match:
    game: MatchGame
    players: tuple[Bot | str, Bot | str]
    seed: int
    shared: bool  # other threads may be playing too

    def __call__(self, start: int, stop: int) -> _Tally:
        bots, tally = [self._own(player) for player in self.players], _Tally(stop - start)
        for deal in range(start, stop):
            returns = [self._play(bots, deal, side) for side in range(self.game.sides)]
            mean = sum(map(Fraction, returns), Fraction()) / len(returns)
            tally.total += mean
            tally.squares += mean * mean
            tally.wins += sum(value > 0 for value in returns)
            tally.losses += sum(value < 0 for value in returns)
        return tally

    def _own(self, player: Bot | str) -> Bot:
        if isinstance(player, str):
            return self.game.bot(player)
        return copy.deepcopy(player) if self.shared and hasattr(player, "reset") else player

    def _play(self, bots: list[Bot], deal: int, side: int) -> float:
        deal_seed = child_seed(self.seed, deal)
        # Hashed, so that a bot cannot work back from its own seed to the cards.
        seeds = [int.from_bytes(hashlib.sha256(f"{deal_seed} {side} {who}".encode()).digest()[:8]) for who in "ab"]
        state = self.game.deal(deal_seed, self.game.rules)

        def report(who: int, fault: str) -> str:
            return (
                f"player {'ab'[who]} {fault}, in deal {deal} of the match with seed {self.seed}. To repeat it: "
                f"deal seed {deal_seed}, a on side {side}, a.reset({seeds[0]}), b.reset({seeds[1]})"
            )

        def ask(who: int, method: Callable[[Any], Any], argument: object) -> Any:
            try:
                return method(argument)
            except Exception as error:
                check_cancelled()
                raise RuntimeError(report(who, f"raised {type(error).__name__} ({error})")) from error

        for who, bot in enumerate(bots):
            if hasattr(bot, "reset"):
                ask(who, bot.reset, seeds[who])
        while not state.is_over:
            check_cancelled()
            who = int(state.to_move % self.game.sides != side)
            move = ask(who, bots[who], state.view(state.to_move))
            try:
                state = state.play(move)
            except (ValueError, TypeError) as error:
                raise IllegalMoveError(report(who, f"played an illegal move ({error})")) from error
        return float(state.returns[side])


def play_match(
    game: MatchGame,
    a: Bot | str,
    b: Bot | str,
    deals: int,
    *,
    seed: int,
    executor: Executor | None,
    threads: int = 1,
    report: Callable[[int], object] | None = None,
) -> MatchResult:
    """`threads` counts only without an executor. `report` hears how many deals are done."""
    for player in (a, b):
        if isinstance(player, str):
            game.bot(player)
        elif not callable(player):
            raise TypeError(f"a player must be a bot or a bot's name, not {type(player).__name__}")
    deals, whole = whole_number("deals", deals, 1, MAX_DEALS), _Tally()

    def collect(part: _Tally) -> None:
        for name, value in vars(part).items():
            setattr(whole, name, getattr(whole, name) + value)
        if report:
            report(whole.deals)

    work = _Match(game, (a, b), checked_seed(seed), shared=executor is not None or threads > 1)
    spread(work, deals, min(max(deals // 100, 1), 25), collect, executor=executor, threads=threads)
    mean, reach = float(whole.total / deals), Z_95 * standard_error(whole.total, whole.squares, deals)
    return MatchResult(
        mean=mean,
        interval=(mean - reach, mean + reach),
        wins=whole.wins,
        losses=whole.losses,
        draws=deals * game.sides - whole.wins - whole.losses,
    )
