"""Strength figures for either game."""

import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from types import ModuleType
from typing import Any

from _cardkit.harness import Figure
from _cardkit.opponents.estimates import Z_95
from benchmarks import hindsight

Player = Callable[[Any], Any]


class TimedBot:
    """Counts processor time, moves, and the moves where there was a choice."""

    def __init__(self, inner: Any) -> None:
        self.inner, self.seconds, self.moves, self.choices = inner, 0.0, 0, 0

    def reset(self, seed: int) -> None:
        self.inner.reset(seed)

    def __call__(self, view: Any) -> Any:
        started = time.process_time()
        move = self.inner(view)
        self.seconds += time.process_time() - started
        self.moves += 1
        self.choices += len(view.legal_moves()) > 1
        return move


def _show(rules: Any, mean: float, low: float, high: float) -> str:
    return "{:+.{n}f} ({:+.{n}f} to {:+.{n}f})".format(mean, low, high, n=0 if getattr(rules, "scoring", False) else 3)


def _show_floor(mean: float, floor: float) -> str:
    return f"; floor {floor:+g}" + " MISSED" * (mean < floor)


def mean_and_interval(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean of many independent values, and the two ends of its 95% interval."""
    mean, reach = statistics.mean(values), Z_95 * statistics.stdev(values) / len(values) ** 0.5
    return mean, mean - reach, mean + reach


def match_figure(
    package: ModuleType, title: str, rules: Any, a: str | Player, b: str | Player, deals: int, *, seed: int,
    floor: float | None = None,
) -> Figure:  # fmt: skip
    """`a`'s mean return a game with its 95% interval, and for the expert its time."""
    timed = TimedBot(package.bot(a)) if a == "expert" else None
    result = package.match(timed or a, b, deals, seed=seed, rules=rules)
    text = _show(rules, result.mean, *result.interval)
    text += f"; lost {result.losses / (result.wins + result.draws + result.losses):.1%}"
    if timed:
        text += (
            f"; {1e3 * timed.seconds / timed.moves:.1f} ms a move, {1e3 * timed.seconds / timed.choices:.1f} a choice"
        )
    if floor is not None:
        text += _show_floor(result.mean, floor)
    names = (player if isinstance(player, str) else player.__name__ for player in (a, b))
    return Figure(f"{title}, {' against '.join(names)}, {deals:,} deals", text)


def lead_figure(title: str, rules: Any, games: int, *, seed: int) -> Figure:
    """`expert`'s mean return against `greedy`, with the luck of the stock taken out. Each game is a new deal."""
    with ProcessPoolExecutor() as pool:
        leads = list(pool.map(partial(hindsight.lead, rules, seed), range(games), chunksize=10))
    mean, low, high = mean_and_interval(leads)
    text = _show(rules, mean, low, high) + _show_floor(mean, 0)
    return Figure(f"{title}, expert against greedy, {games:,} games", text)
