"""NumPy loses a few in a hundred interrupts while it hands out its own strings. This prints how many `encode` loses."""

from functools import partial

import numpy as np

import cooncan
import milesolver
from tests.trust.interrupter import stops

ROWS = 100_000
TRIES = 250


def _calls():
    cars = [[milesolver.Car(), milesolver.Car()]] * ROWS
    for hand in ("AC 2C", ["AC", "2C", "3C"]):
        yield partial(cooncan.batch.encode, np.array([hand] * ROWS))
    for hand in ("roll, 100", ["roll", "100", "stop"]):
        yield partial(milesolver.batch.encode, np.array([hand] * ROWS), cars)


if __name__ == "__main__":
    for call in _calls():
        print(sum(not stops(call, tick=0.0002) for _ in range(TRIES)), "lost")
