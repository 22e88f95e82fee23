"""Whole games to a target: whether the chances given come true, and what `expert` gains by knowing the score."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from _cardkit.chance import child_seed
from _cardkit.harness import Figure, Result
from benchmarks import hindsight
from benchmarks.calibration import bias_of
from benchmarks.matches import mean_and_interval
from milesolver import Move, Series, View, bot, equity, mille_bornes

SEED = 5000
GAMES = {2: 2500, 3: 7500}  # of `greedy` against itself, by sides: among three, a high chance is rare
SERIES = [*(Series(mille_bornes(players)) for players in (2, 3, 4, 6)), Series(target=12_000)]
DUELS = 120


def measure() -> Iterator[Result]:
    with ProcessPoolExecutor() as pool:
        for series in SERIES:
            count = GAMES[len(series.totals)]
            games = pool.map(partial(foretell, series), range(count), chunksize=50)
            numbers, chances, wins = np.array([row for game in games for row in game]).T
            fifths = np.minimum(chances * 5, 4).astype(int)
            found = (bias_of(*(column[fifths == fifth] for column in (numbers, chances, wins))) for fifth in range(5))
            text = "; ".join(f"{one.value:.2f}: {one.bias:+.3f} ± {one.reach:.3f}" for one in found)
            yield Figure(f"{series.rules} to {series.target:,}, chance too high by, in {count:,} games", text)
        leads = np.array(list(pool.map(duel, range(DUELS), chunksize=4)))
    for name, column in zip(("real results", "luck taken out"), leads.T, strict=True):
        mean, low, high = mean_and_interval(column.tolist())
        text = f"{mean:+.3f} ± {(high - low) / 2:.3f}"
        yield Figure(f"expert with the score against itself without, {DUELS} games, {name}", text)


def foretell(series: Series, game: int) -> list[tuple[int, float, bool]]:
    """Rows of the game, a side's chance at the start of a hand, and whether it won. It is the second to play there."""
    seed, greedy, told = child_seed(SEED, game), bot("greedy"), []
    while not series.is_over:
        state = series.deal(hand := child_seed(seed, series.hands_played))
        seat = (series.first_seat + 1) % series.rules.players
        told.append((seat % len(state.cars), equity(state.view(seat), samples=100, seed=hand + 1, threads=1).win))
        while not state.is_over:
            state = state.play(greedy(state.view()))
        series = series.after(state)
    return [(game, chance, side == series.winner) for side, chance in told]


def duel(game: int) -> tuple[float, float]:
    """One game's return to the `expert` that knows the score, and the sum of its gains. It takes each seat in turn."""
    seed, series, seat, gains = child_seed(SEED + 1, game), Series(), game % 2, 0.0
    players = {seat: bot("expert", seed), 1 - seat: without_score(bot("expert", seed + 1))}
    while not series.is_over:
        hand = child_seed(seed, series.hands_played)
        turns = list(hindsight.play(series.deal(hand), hand, players))
        gains += sum(turn.gains[seat] for turn in turns)
        series = series.after(turns[-1].state.play(turns[-1].move))
    return (1 if series.winner == seat else -1), gains


def without_score(player: Callable[[View], Move]) -> Callable[[View], Move]:
    return lambda view: player(view.with_series(None))
