"""The example's search bot against `greedy`, with the luck of the stock taken out. No tuning uses these deals."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from _cardkit.chance import child_seed
from _cardkit.harness import Figure, Result
from benchmarks import hindsight
from benchmarks.matches import mean_and_interval
from examples.search_bot import choose
from milesolver import State, mille_bornes

SEED, GAMES = 1963, 400


def lead(game: int) -> float:
    seed, seat = child_seed(SEED, game), game % 2
    return float(
        sum(turn.gains[seat] for turn in hindsight.play(State.deal(seed, mille_bornes(2)), seed, {seat: choose}))
    )


def measure() -> Iterator[Result]:
    with ProcessPoolExecutor() as pool:
        mean, low, high = mean_and_interval(list(pool.map(lead, range(GAMES), chunksize=5)))
    yield Figure(f"the example against greedy, {GAMES} games", f"{mean:+.0f} ± {(high - low) / 2:.0f} points")
