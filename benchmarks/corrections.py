"""Fits the constants that correct `advise` and `equity` to `expert`'s results: `python -m benchmarks.corrections GAME`.

The fit is by least squares, of how far those results, with the stock's luck taken out, lie from the plain mean of the
samples. No benchmark uses these deals.
"""

import argparse
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import cooncan
import milesolver
from _cardkit.opponents.estimates import Z_95
from benchmarks.calibration import SAMPLES, choices
from cooncan import _weights as conquian_weights
from cooncan._analysis import advice as conquian
from cooncan._core.simulation import UNIT
from milesolver import _weights as mileage_weights
from milesolver._analysis import advice as mileage

SEED = 91001


def conquian_terms(view: cooncan.View, seed: int) -> tuple[float, ...]:
    rows = conquian.sampler(view).try_moves(conquian.OUTCOMES, [None], seed, 0, SAMPLES)
    mean = np.frombuffer(rows, np.int32).mean() / UNIT
    return mean, conquian_weights.correction_term(mean)


def mileage_terms(names: Sequence[str], view: milesolver.View, seed: int) -> tuple[float, ...]:
    rows = mileage.sampler(view).try_moves([None], seed, 0, SAMPLES, turns=mileage.TO_THE_END)
    returns = np.frombuffer(rows, np.int32) / mileage.scale_of(view).unit
    terms = mileage_weights.correction_terms(returns.mean(), returns.std(ddof=1), view.stock_size)
    return returns.mean(), *(terms[name] for name in names)


class Fit(NamedTuple):
    constants: tuple[str, ...]  # in the game's `_weights`
    terms: Callable[..., tuple[float, ...]]  # the samples' mean, and what each constant multiplies
    deals: int


FITS = {
    "Conquian": Fit(("DOUBT",), conquian_terms, 5000),
    "Mille Bornes": Fit(("STRETCH", "CAUTION"), partial(mileage_terms, ("STRETCH", "CAUTION")), 4000),
    "mille_bornes(3)": Fit(("MODESTY",), partial(mileage_terms, ("MODESTY",)), 300),
}


def misses(game: str, deal: int) -> NDArray:
    """Rows of the terms, and last the miss that they should explain. With two seats and no stock, values are exact."""
    rows = []
    for choice in choices(game, SEED, deal):
        if choice.view.stock_size or choice.view.rules.players > 2:
            mean, *terms = FITS[game].terms(choice.view, choice.seed)
            rows.append((*terms, choice.prospect - mean))
    return np.reshape(rows, (-1, len(FITS[game].constants) + 1))


def fit(deals: Sequence[NDArray]) -> tuple[NDArray, NDArray]:
    """The constants, and half of each one's 95% interval. A deal's rows share its luck, so they count as one."""
    rows = np.concatenate(deals)
    inverse = np.linalg.inv(rows[:, :-1].T @ rows[:, :-1])
    constants = inverse @ rows[:, :-1].T @ rows[:, -1]
    pulls = [inverse @ deal[:, :-1].T @ (deal[:, -1] - deal[:, :-1] @ constants) for deal in deals]
    return constants, Z_95 * np.linalg.norm(pulls, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corrections", description=__doc__)
    parser.add_argument("game", choices=FITS)
    parser.add_argument("--deals", type=int)
    options = parser.parse_args()
    names, _, usual = FITS[options.game]
    with ProcessPoolExecutor() as pool:
        deals = list(pool.map(partial(misses, options.game), range(options.deals or usual), chunksize=10))
    for name, constant, reach in zip(names, *fit(deals), strict=True):
        print(f"{name} = {constant:.3f} +/- {reach:.3f}")


if __name__ == "__main__":
    main()
