"""Learns the weights of the expert's heuristic: `python -m benchmarks.milesolver.tune NAME [--rounds N]`.

Policy gradient from zero weights, with Adam. Half of the games are self-play and half are against `greedy`. No
yardstick takes part, and the deals come from seeds that no benchmark uses.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from _cardkit.chance import child_seed
from milesolver import THOUSAND_MILER, mille_bornes
from milesolver._core.practice import CRITIC_SHAPE, SCALE, SHAPE, practise

TABLES = {
    "thousand_miler": [THOUSAND_MILER],
    "two_players": [mille_bornes(2)],
    "more_players": [mille_bornes(3), mille_bornes(4), mille_bornes(6)],
}
FOLDER = Path(__file__).parents[2] / "python/milesolver/_weights"

SEED = 0x7475_6E65
GAMES = 500  # in each half of a round
RATE = 0.01
DECAY = 0.02  # pulls weights that no game speaks for back to zero
TRACE = 0.95  # this and the next are explained in `practise`
CURIOSITY = 0.005
STORED_SCALE = 32  # a stored weight of this much makes a move e times as likely

Floats = NDArray[np.float32]


class Adam:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.values: Floats = np.zeros(shape, np.float32)
        self.gradient: Floats = np.zeros(shape, np.float32)
        self._mean, self._square = np.zeros(shape), np.ones(shape)

    def climb(self, rate: float) -> None:
        self._mean += 0.1 * (self.gradient - self._mean)
        self._square += 0.01 * (self.gradient**2 - self._square)
        self.values += rate * (self._mean / (np.sqrt(self._square) + 0.3) - DECAY * self.values)
        self.gradient[:] = 0


def tune(name: str, rounds: int) -> Floats:
    heuristic, critic, margins = Adam(SHAPE), Adam(CRITIC_SHAPE), []
    for number in range(rounds):
        rules = TABLES[name][number % len(TABLES[name])]
        weights = np.rint(heuristic.values.clip(-40, 40) * SCALE).astype(np.int16)
        for against_greedy in (False, True):
            margin = practise(
                rules,
                weights,
                critic.values,
                heuristic.gradient,
                critic.gradient,
                seed=child_seed(SEED, 2 * number + against_greedy),
                games=GAMES,
                against_greedy=against_greedy,
                trace=TRACE,
                curiosity=CURIOSITY * (1 - number / rounds),
            )
        margins.append(margin)
        heuristic.climb(RATE * min(1, 2 * (1 - number / rounds)))
        critic.climb(0.001 + 0.1 / (number + 10))
        if len(margins) == max(rounds // 10, 1):
            print(f"round {number + 1:,}: {np.mean(margins):+.4f} against greedy", flush=True)
            margins.clear()
    return heuristic.values


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.milesolver.tune", description=__doc__)
    parser.add_argument("name", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=5000, help=f"of {2 * GAMES:,} games each")
    options = parser.parse_args()
    rows = np.rint(tune(options.name, options.rounds) * STORED_SCALE).reshape(-1, SHAPE[2]).astype(int)
    header = (
        f"Made by `{parser.prog} {options.name} --rounds {options.rounds}`.\n"
        "A row for each level of each fact, and a column for each move: see src/milesolver/kernel/heuristic.pxd."
    )
    np.savetxt(FOLDER / f"{options.name}.txt", rows, fmt="%d", header=header)


if __name__ == "__main__":
    main()
