"""Checks `advise` and `equity` against what `expert` really goes on to score against itself.

`python -m benchmarks.calibration [GAME ...] [--chart FILE]`. A deal gives a few choices, picked before it is known how
it ends. They share its result, so intervals are worked out over deals. No tuning uses these deals. Values are compared
with the real returns, and with what `benchmarks.hindsight` makes of them, which has the same mean and less luck.
"""

import argparse
import json
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import cooncan
import milesolver
from _cardkit.chance import child_seed
from _cardkit.opponents.estimates import Z_95
from benchmarks import hindsight

SAMPLES = 200
FIGURES = Path(__file__).with_name("calibration.json")


class Trial(NamedTuple):
    package: ModuleType
    rules: Any
    deals: int
    share: float  # of the choices, that are judged
    seed: int


GAMES = {
    "Conquian": Trial(cooncan, cooncan.STANDARD, 1200, 0.15, 0x636F_6F6E),
    "Thousand Miler": Trial(milesolver, milesolver.THOUSAND_MILER, 300, 0.25, 0x7472_7565),
    "Mille Bornes": Trial(milesolver, milesolver.mille_bornes(2), 1500, 0.2, 0x6D69_6C65),
    **{f"mexican({n})": Trial(cooncan, cooncan.mexican(n), 1000 // n, 0.25, 0x6D65_7800 + n) for n in (2, 3, 4)},
    **{
        f"mille_bornes({n})": Trial(milesolver, milesolver.mille_bornes(n), 200, 0.2, 0x6D69_6C00 + n)
        for n in (3, 4, 6)
    },
    **{
        repr(box(n)): Trial(milesolver, box(n), seats // n, 0.15, 0x626F_7800 + seats + n)
        for box, seats in ((milesolver.dujardin, 800), (milesolver.asmodee, 400))
        for n in (2, 4)
    },
}
CHARTED = ("Conquian", "Thousand Miler", "Mille Bornes")  # the rest have too few deals to tell much of a fifth
RETURNS = ("real return", "stock's luck taken out")


class Bias(NamedTuple):
    """Of some choices: the mean figure given, that less the mean return, and half of its 95% interval."""

    value: float
    bias: float
    reach: float


class Choice(NamedTuple):
    view: Any
    number: int  # of the moves made so far
    seed: int  # to sample from
    real: float  # this and the next are the mover's `RETURNS`
    prospect: float


def choices(game: str, seed: int, deal: int) -> Iterator[Choice]:
    """Some of those in one deal of `expert` against itself."""
    trial, chance = GAMES[game], random.Random(child_seed(seed, deal))
    turns = list(hindsight.with_experts(trial.rules, chance.getrandbits(60), range(trial.rules.players)))
    returns = turns[-1].state.play(turns[-1].move).returns
    for number, (state, _, _) in enumerate(turns):
        view = state.view(state.to_move)
        if len(view.legal_moves()) > 1 and chance.random() < trial.share:
            samples, orders = chance.getrandbits(60), chance.getrandbits(60)
            yield Choice(view, number, samples, returns[view.seat], hindsight.prospect(turns[number:], orders))


def judge_deal(game: str, seed: int, deal: int) -> list[tuple[float, ...]]:
    """Rows of: the deal, the moves made so far, the first move's advised value, the equity, and the two `RETURNS`."""
    package, rows = GAMES[game].package, []
    for choice in choices(game, seed, deal):
        effort = {"samples": SAMPLES, "seed": choice.seed, "threads": 1}
        values = package.advise(choice.view, **effort)[0].value, package.equity(choice.view, **effort).value
        rows.append((deal, choice.number, *values, choice.real, choice.prospect))
    return rows


def bias_of(deals: NDArray, values: NDArray, returns: NDArray) -> Bias:
    misses = values - returns
    by_deal = np.bincount(deals.astype(int), misses - misses.mean())
    return Bias(values.mean(), misses.mean(), Z_95 * np.sqrt(np.sum(by_deal**2)) / len(misses))


def biases(rows: NDArray) -> Iterator[tuple[str, list[Bias]]]:
    deals, moves, advised, equities, *returns = rows.T
    early = moves < np.median(moves)
    for name, values in (("advise", advised), ("equity", equities)):
        groups = {"all": slice(None), "early": early, "late": ~early}
        groups |= {f"fifth {n}": part for n, part in enumerate(np.array_split(np.argsort(values), 5), 1)}
        for group, part in groups.items():
            yield f"{name}, {group}", [bias_of(deals[part], values[part], kind[part]) for kind in returns]


def draw(figures: dict[str, dict[str, list[list[float]]]], path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3.1 * len(figures), 5), layout="constrained")
    for kind, row in enumerate(figure.subplots(2, len(figures), squeeze=False, sharex="col", sharey="col")):
        for axes, (game, found) in zip(row, figures.items(), strict=True):
            for name, marker in (("advise", "o"), ("equity", "x")):
                values, misses, reaches = np.array([found[f"{name}, fifth {n}"][kind] for n in range(1, 6)]).T
                axes.errorbar(values, misses, reaches, fmt=marker, markersize=4, capsize=2, label=name)
            aim, unit = (30, "points") if getattr(GAMES[game].rules, "scoring", False) else (0.03, "wins")
            axes.axhspan(-aim, aim, color="0.92", zorder=0)
            axes.axhline(0, color="grey", linewidth=0.7, zorder=0)
            axes.set(**{"xlabel": "value given"} if kind else {"title": f"{game}, in {unit}"})
            axes.spines[["top", "right"]].set_visible(False)
        row[0].set(ylabel=f"too high by\n({RETURNS[kind]})")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", frameon=False, ncols=2)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}; all by default")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--chart", metavar="FILE", help=f"draw every game, and keep the figures in {FIGURES.name}")
    options = parser.parse_args()
    for game in set(options.games) - set(GAMES):
        parser.error(f"there is no game {game}")
    figures = json.loads(FIGURES.read_text()) if FIGURES.exists() else {}
    for game in options.games or GAMES:
        deals, seed = options.deals or GAMES[game].deals, GAMES[game].seed if options.seed is None else options.seed
        with ProcessPoolExecutor() as pool:
            judged = pool.map(partial(judge_deal, game, seed), range(deals), chunksize=2)
            rows = np.array([row for deal in judged for row in deal])
        figures[game] = {group: np.round(found, 4).tolist() for group, found in biases(rows)}
        print(f"{game}: {len(rows):,} choices in {deals:,} deals; too high by ({'; '.join(RETURNS)})")
        for group, found in figures[game].items():
            misses = "; ".join(f"{bias:+8.3f} +/- {reach:.3f}" for _, bias, reach in found)
            print(f"  {group:16} value {found[0][0]:+9.3f}   {misses}", flush=True)
    if options.chart:
        FIGURES.write_text(json.dumps(figures) + "\n")
        draw({game: figures[game] for game in CHARTED if game in figures}, options.chart)


if __name__ == "__main__":
    main()
