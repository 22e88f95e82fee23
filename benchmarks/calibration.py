"""Checks `advise` and `equity` against what `expert` really goes on to score against itself.

`python -m benchmarks.calibration [GAME ...] [--chart FILE]`. A deal gives a few choices, picked before it is known how
it ends. They share its result, so intervals are worked out over deals. No tuning uses these deals.
"""

import argparse
import json
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import cooncan
import milesolver
from _cardkit.chance import child_seed
from _cardkit.opponents.estimates import Z_95

SEED = 0x6361_6C69
SAMPLES = 300
FIGURES = Path(__file__).with_name("calibration.json")
# The package and rules, the usual number of deals, and the share of choices that are judged.
GAMES = {
    "Conquian": (cooncan, cooncan.STANDARD, 500, 0.2),
    "Thousand Miler": (milesolver, milesolver.THOUSAND_MILER, 120, 0.04),
    "Mille Bornes": (milesolver, milesolver.mille_bornes(2), 300, 0.12),
}


class Bias(NamedTuple):
    """Of some choices: the mean figure given, that less the mean return, and half of its 95% interval."""

    value: float
    bias: float
    reach: float


def judge_deal(game: str, seed: int, deal: int) -> list[tuple[float, ...]]:
    """Rows of: the deal, the moves made so far, the first move's advised value, the equity, and the mover's return."""
    package, rules, _, share = GAMES[game]
    chance = random.Random(child_seed(seed, deal))
    state, expert, rows = package.State.deal(chance.getrandbits(60), rules), package.bot("expert", deal), []
    while not state.is_over:
        view = state.view(state.to_move)
        if len(view.legal_moves()) > 1 and chance.random() < share:
            effort = {"samples": SAMPLES, "seed": chance.getrandbits(60), "threads": 1}
            values = package.advise(view, **effort)[0].value, package.equity(view, **effort).value
            rows.append((view.seat, len(view.history), *values))
        state = state.play(expert(view))
    return [(deal, *figures, state.returns[seat]) for seat, *figures in rows]


def bias_of(deals: NDArray, values: NDArray, returns: NDArray) -> Bias:
    misses = values - returns
    by_deal = np.bincount(deals.astype(int), misses - misses.mean())
    return Bias(values.mean(), misses.mean(), Z_95 * np.sqrt(np.sum(by_deal**2)) / len(misses))


def biases(rows: NDArray) -> Iterator[tuple[str, Bias]]:
    deals, moves, advised, equities, returns = rows.T
    early = moves < np.median(moves)
    for name, values in (("advise", advised), ("equity", equities)):
        groups = {"all": slice(None), "early": early, "late": ~early}
        groups |= {f"fifth {n}": part for n, part in enumerate(np.array_split(np.argsort(values), 5), 1)}
        for group, part in groups.items():
            yield f"{name}, {group}", bias_of(deals[part], values[part], returns[part])


def draw(figures: dict[str, dict[str, list[float]]], path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3.1 * len(figures), 3.2), layout="constrained")
    for axes, (game, found) in zip(figure.subplots(1, len(figures), squeeze=False)[0], figures.items(), strict=True):
        for name, marker in (("advise", "o"), ("equity", "x")):
            values, misses, reaches = np.array([found[f"{name}, fifth {n}"] for n in range(1, 6)]).T
            axes.errorbar(values, values - misses, reaches, fmt=marker, markersize=4, capsize=2, label=name)
        axes.axline((0, 0), slope=1, color="grey", linewidth=0.7, zorder=0)
        axes.set(title=game, xlabel="value given")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set(ylabel="mean return in play")
    figure.axes[0].legend(frameon=False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}; all by default")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--chart", metavar="FILE", help=f"draw every game, and keep the figures in {FIGURES.name}")
    options = parser.parse_args()
    for game in set(options.games) - set(GAMES):
        parser.error(f"there is no game {game}")
    figures = json.loads(FIGURES.read_text()) if FIGURES.exists() else {}
    for game in options.games or GAMES:
        deals = options.deals or GAMES[game][2]
        with ProcessPoolExecutor() as pool:
            judged = pool.map(partial(judge_deal, game, options.seed), range(deals), chunksize=10)
            rows = np.array([row for deal in judged for row in deal])
        figures[game] = {group: [round(number, 4) for number in bias] for group, bias in biases(rows)}
        print(f"{game}: {len(rows):,} choices in {deals:,} deals")
        for group, (value, bias, reach) in figures[game].items():
            print(f"  {group:16} value {value:+9.3f}   too high by {bias:+8.3f} +/- {reach:.3f}")
    if options.chart:
        FIGURES.write_text(json.dumps(figures) + "\n")
        draw({game: figures[game] for game in GAMES if game in figures}, options.chart)


if __name__ == "__main__":
    main()
