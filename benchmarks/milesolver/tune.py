"""Learns the mileage games' weights from nothing, by self-play: `python -m benchmarks.milesolver.tune [NAME ...]`.

No yardstick takes part, and the deals come from seeds that no benchmark uses. Each file is learned on one thread.
"""

import argparse
import math
import os
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from _cardkit.chance import child_seed
from _cardkit.opponents.levels import RANKS, Level
from milesolver._core.practice import PARTS, Round, margin
from milesolver._core.simulation import Evaluator
from milesolver._weights import PRESETS, path_of

SEED = 0x7475_6E65
ROUNDS = {"thousand_miler": 4000, "two_players": 10_000, "more_players": 5000, "dujardin": 6000, "asmodee": 6000}
LAMBDA = 0.6  # this and the next two are explained in `Round`
TURNS = 6
CURIOSITY = (0.008, 0.002)  # at the start and at the end
CRITIC_RATE = 0.01
# The other parts' rates, and the size of gradient that is mere noise.
RATES = {"policy": (0.02, 0.02), "policy rows": (0.015, 0.01), "policy outputs": (0.015, 0.02), "inference": (0.02, 2)}
SPREADS = {"policy rows": 0.15, "policy outputs": 0.1, "rows": 0.05, "links": 0.18, "outputs": 0.1}  # of first weights

Floats = NDArray[np.float32]


class Adam:
    """Takes its first values from `gradient`, which the core then adds up. One under `noise` moves a weight little."""

    DECAY = 0.01  # pulls weights that no game speaks for back to zero

    def __init__(self, gradient: Floats, noise: float) -> None:
        self._gradient, self._noise = gradient, noise
        self.values, self._mean, self._square = gradient.copy(), np.zeros_like(gradient), np.zeros_like(gradient)
        gradient[:] = 0

    def climb(self, rate: float) -> None:
        self._mean += 0.1 * (self._gradient - self._mean) + 1e-20  # never so small that arithmetic slows
        self._square += 0.02 * (self._gradient**2 - self._square) + 1e-20
        self.values += rate * (self._mean / (np.sqrt(self._square) + self._noise) - self.DECAY * self.values)
        self._gradient[:] = 0


def tune(name: str, *, rounds: int, seed: int) -> NDArray[np.int16]:
    sizes = [math.prod(shape) for shape, _ in PARTS.values()]
    scales = np.repeat([scale for _, scale in PARTS.values()], sizes).astype(np.float32)
    learner = np.zeros(sum(sizes), np.float32)
    parts = dict(zip(PARTS, np.split(learner, np.cumsum(sizes)[:-1]), strict=True))
    chance = np.random.default_rng(seed)
    for part, spread in SPREADS.items():
        parts[part][:] = chance.normal(0, spread, len(parts[part]))
    climbers = {part: Adam(parts[part], noise) for part, (_, noise) in RATES.items()}

    def rounded() -> NDArray[np.int16]:
        values = np.concatenate([climbers[part].values if part in climbers else parts[part] for part in PARTS])
        return np.rint(values * scales).clip(-30_000, 30_000).astype(np.int16)

    errors = []
    for number in range(rounds):
        rules, done = PRESETS[name][number % len(PRESETS[name])], number / rounds
        curiosity, pace = float(np.interp(done, (0, 1), CURIOSITY)), min(1, 1.5 * (1 - done))
        curiosity /= 1 if rules.scoring else 2  # a longer game has finer choices
        taught = Evaluator(rounded().tobytes())
        games = Round(taught, learner, seed=child_seed(seed, number), lambda_=LAMBDA, curiosity=curiosity, turns=TURNS)
        errors.append(games.run(rules, CRITIC_RATE * pace))
        for part, climber in climbers.items():
            climber.climb(RATES[part][0] * pace)
        if len(errors) == max(rounds // 5, 1):
            greedy, casual = RANKS[Level.GREEDY], RANKS[Level.CASUAL]
            lead = margin(rules, taught, greedy, taught, casual, seed=seed, deals=500)
            print(
                f"{name}, round {number + 1:,}: critic's error {np.mean(errors) ** 0.5:.4f}, {lead:+.3f} on casual",
                flush=True,
            )
            errors.clear()
    return rounded()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.milesolver.tune", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(PRESETS)}; all by default")
    parser.add_argument("--rounds", type=int, help="of about 25,000 turns each")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    names = options.names or list(PRESETS)
    for name in set(names) - set(PRESETS):
        parser.error(f"there are no weights called {name}")

    def learn(name: str) -> None:
        weights = tune(name, rounds=options.rounds or ROUNDS[name], seed=options.seed)
        path_of(name).write_bytes(zlib.compress(weights.astype("<i2").tobytes(), 9))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(learn, sorted(names, key=ROUNDS.__getitem__, reverse=True)))


if __name__ == "__main__":
    main()
