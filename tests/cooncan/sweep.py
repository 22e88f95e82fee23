"""Asks about every set of ten cards and of eleven that there is: `make sweep`."""

import math

import numpy as np

from benchmarks.kernels import kernels, using
from cooncan import batch, kernel
from tests.cooncan.known import all_outs, melded_sets


def every_set(size):
    halves = np.arange(1 << 20)
    by_count = [halves[np.bitwise_count(halves) == count] for count in range(size + 1)]
    asked = 0
    for highs, lows in zip(by_count, reversed(by_count), strict=True):
        step = max(1, 200_000 // len(lows))
        for start in range(0, len(highs), step):
            sets = (highs[start : start + step, None] << 20 | lows).ravel()
            asked += len(sets)
            yield sets
    require(asked == math.comb(40, size), f"the {asked:,} sets of {size} cards")


def require(truth, what):
    print(f"{what}: {'as the rules give' if truth else 'WRONG'}", flush=True)
    if not truth:
        raise SystemExit(1)


def sweep_elevens():
    winners = []
    for sets in every_set(11):
        holdings = sets & (sets - 1)
        winners.append(sets[batch.can_go_coon_can(holdings, np.bitwise_count((sets ^ holdings) - 1))])
    found = np.sort(np.concatenate(winners))
    require(
        len(found) == 43_344 and np.array_equal(found, melded_sets(11)),
        f"the {len(found):,} that go out, on {kernel()}",
    )


def sweep_tens():
    """No list of all the points is known, so the kernels are held to each other, and to the sets that score 0."""
    with_outs, holes, melded, alike = [], [], [], True
    for sets in every_set(10):
        outs, points = batch.outs(sets), batch.points(sets)
        with_outs.append(np.stack([sets[outs != 0], outs[outs != 0]]))
        holes += sets[batch.is_ten_card_hole(sets)].tolist()
        melded.append(sets[points == 0])
        for other in kernels()[1:]:
            with using(other):
                alike &= np.array_equal(batch.points(sets), points) and np.array_equal(batch.outs(sets), outs)
    found = np.concatenate(with_outs, axis=1)
    require(np.array_equal(found[:, found[0].argsort()], all_outs(10)), f"the outs of the {found.shape[1]:,} with any")
    require(sorted(holes) == [1023 << suit for suit in range(0, 40, 10)], f"the {len(holes)} holes")
    require(np.array_equal(np.sort(np.concatenate(melded)), melded_sets(10)), "those with no points")
    require(alike, f"outs and points on {' and '.join(kernels())}")


if __name__ == "__main__":
    sweep_tens()
    for name in kernels():
        with using(name):
            sweep_elevens()
