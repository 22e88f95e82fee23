"""Asks about every eleven-card set there is: `make sweep`."""

import math

import numpy as np

from cooncan import batch, kernel
from tests.cooncan.known import melded_sets


def main():
    halves = np.arange(1 << 20)
    by_count = [halves[np.bitwise_count(halves) == count] for count in range(12)]
    asked, winners = 0, []
    for count in range(12):
        lows = by_count[11 - count]
        step = max(1, 200_000 // len(lows))
        for start in range(0, len(by_count[count]), step):
            sets = (by_count[count][start : start + step, None] << 20 | lows).ravel()
            holdings = sets & (sets - 1)
            wins = batch.can_go_coon_can(holdings, np.bitwise_count((sets ^ holdings) - 1))
            winners.append(sets[wins])
            asked += len(sets)
    found = np.sort(np.concatenate(winners))
    print(f"{asked:,} sets on the {kernel()} kernel: {len(found):,} go out")
    if asked != math.comb(40, 11) or len(found) != 43_344 or not np.array_equal(found, melded_sets(11)):
        raise SystemExit("these are not the 43,344 sets that the rules give")


if __name__ == "__main__":
    main()
