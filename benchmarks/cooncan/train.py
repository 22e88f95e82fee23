"""Trains Conquian's two networks by self-play from a seed, and rewrites `cooncan/weights.bin`.

    python -m benchmarks.cooncan.train [--seed N] [--steps N] [--checkpoint FILE [--seconds S]]

It starts from random weights, and never meets the yardstick. First the value network learns each move's chances by
Q(λ). Then the hand network learns to tell a player's real hand from one with a card or two changed.
"""

import argparse
import math
import os
import pickle
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the products are small, and each half of a step has a thread already

import numpy as np
from numpy.typing import NDArray

from cooncan import STANDARD, Rules, _weights, mexican
from cooncan._core import practice
from cooncan._core.simulation import Evaluator

STEPS = 20_000  # of the value network; the hand network takes a quarter as many
LESSONS = 128  # under each of the rules in half a step
LAMBDA = 0.5  # λ
LEVEL = 0.3  # the weight of what two moves share, against what sets them apart, which has far less luck in it
RATE, DECAY = 1.5e-3, 0.02
ANY_RULES = [
    Rules(hand_size=size, players=players, exchange=exchange, force_drawn=force)
    for size in range(7, 11)
    for players in (2, 3, 4)
    for exchange in (False, True)
    for force in (False, True)
    if size * players < 40
]
OTHER_RULES = [mexican(2)] * 55 + [mexican(3)] * 40 + [mexican(4)] * 15 + ANY_RULES

Floats = NDArray[np.float32]
Lessons = NDArray[np.int16]


class Network:
    """The network of `network.h` in floating point, with the state of the Adam optimizer."""

    def __init__(self, rows: int, last_step: int, chance: np.random.Generator) -> None:
        first, second = practice.UNITS
        shapes = [(second, first), (second,), (2, second), (second,), (rows, first)]
        spreads = [first**-0.5, 0, 0.1, 0, 0.02]
        self.weights = [chance.normal(0, *pair).astype(np.float32) for pair in zip(spreads, shapes, strict=True)]
        self.means, self.squares = ([np.zeros_like(part) for part in self.weights] for _ in range(2))
        self.steps, self.last_step = 0, last_step

    def packed(self) -> bytes:
        scaled = zip(self.weights, (4096, 4096, 4096, 4096, 1024), strict=True)
        return b"".join((part * scale).round().clip(-32767, 32767).astype("<i2").tobytes() for part, scale in scaled)

    def gradient(self, lessons: Lessons, blame: Callable[[Floats], Floats]) -> list[Floats]:
        """`blame` turns the outputs for each pair, as natural logarithms, into the slope of the loss."""
        second, second_bias, last, last_bias, rows = self.weights
        facts = lessons.reshape(-1, practice.FACTS)
        lower = np.zeros((len(facts), rows.shape[1]), np.float32)
        practice.add_rows(rows, facts, lower)
        np.maximum(lower, 0, out=lower)
        upper = np.maximum(lower @ second.T + second_bias, 0)
        at_last = blame((upper @ last.T + last_bias[:2]).reshape(-1, 2, 2) * math.log(2)).reshape(-1, 2)
        at_upper = at_last @ last * (upper > 0)
        at_rows, at_bias = np.zeros_like(rows), np.zeros_like(last_bias)
        practice.add_to_rows(at_rows, facts, at_upper @ second * (lower > 0))
        at_bias[:2] = at_last.sum(axis=0)
        return [at_upper.T @ lower, at_upper.sum(axis=0), at_last.T @ upper, at_bias, at_rows]

    def learn(self, halves: list[list[Floats]]) -> None:
        """One step of AdamW. The rate rises at first, and then falls to nothing at the last step."""
        self.steps += 1
        rate = RATE * min(self.steps / 300, 1.005 - self.steps / self.last_step)
        for part, mean, square, slope, more in zip(self.weights, self.means, self.squares, *halves, strict=True):
            slope += more
            mean *= 0.9
            mean += slope
            square *= 0.995
            square += np.square(slope, out=slope)
            np.sqrt(square, out=slope)
            slope += 0.05  # so that a row which is seldom seen moves no faster than its evidence allows
            part *= 1 - rate * DECAY
            part -= np.divide(mean, slope, out=slope) * np.float32(rate * 0.1 / 0.005**0.5)
            if self.steps % 100 == 0:  # numbers near zero are very slow to multiply
                mean[np.abs(mean) < 1e-20] = 0
                square[square < 1e-20] = 0


@dataclass
class Progress:
    seed: int
    values: Network
    hands: Network

    def packed(self) -> bytes:
        return self.values.packed() + self.hands.packed()


def half_step(progress: Progress, evaluator: Evaluator, half: int) -> list[Floats]:
    """Two thirds of the lessons are under the standard rules."""
    chance = np.random.default_rng([progress.seed, progress.values.steps, progress.hands.steps, half])
    all_rules = [STANDARD] * 4 + [OTHER_RULES[i] for i in chance.integers(len(OTHER_RULES), size=2)]
    seeds = chance.integers(2**63, size=len(all_rules)).tolist()
    lessons = np.empty((len(all_rules), LESSONS, 2, practice.FACTS), np.int16)
    if progress.values.steps == progress.values.last_step:
        for rules, seed, some in zip(all_rules, seeds, lessons, strict=True):
            practice.hand_lessons(evaluator, rules, seed, some)
        return progress.hands.gradient(lessons, blame_hands)
    targets = np.empty((len(all_rules), LESSONS, 2, 2), np.float32)
    for rules, seed, some, their_targets in zip(all_rules, seeds, lessons, targets, strict=True):
        practice.value_lessons(evaluator, rules, seed, LAMBDA, some, their_targets)
    return progress.values.gradient(lessons, partial(blame_values, targets.reshape(-1, 2, 2)))


def blame_values(targets: Floats, outputs: Floats) -> Floats:
    odds = np.exp(outputs.clip(-30, 30))
    errors = odds / (1 + odds.sum(axis=2, keepdims=True)) - targets
    return errors - (1 - LEVEL) * errors.mean(axis=1, keepdims=True)


def blame_hands(outputs: Floats) -> Floats:
    fooled = 1 / (1 + np.exp((outputs[:, 0, 0] - outputs[:, 1, 0]).clip(-30, 30)))
    return fooled[:, None, None] * np.array([[-1, 0], [1, 0]], np.float32)


def start(seed: int, steps: int) -> Progress:
    chance = np.random.default_rng(seed)
    return Progress(seed, Network(practice.ROWS[0], steps, chance), Network(practice.ROWS[1], steps // 4, chance))


def train(progress: Progress, deadline: float) -> None:
    with ThreadPoolExecutor(2) as pool:
        for network in progress.values, progress.hands:
            evaluator = _weights.unpack(progress.packed())
            while network.steps < network.last_step and time.monotonic() < deadline:
                if network is progress.values and network.steps % 4 == 0:
                    evaluator = _weights.unpack(progress.packed())
                network.learn(list(pool.map(partial(half_step, progress, evaluator), range(2))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--checkpoint", type=Path, help="where to keep the progress, and go on from it if it is there")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after so long")
    options = parser.parse_args()
    resumed = options.checkpoint and options.checkpoint.exists()
    progress = pickle.loads(options.checkpoint.read_bytes()) if resumed else start(options.seed, options.steps)
    train(progress, time.monotonic() + options.seconds)
    if options.checkpoint:
        options.checkpoint.write_bytes(pickle.dumps(progress))
    _weights.FILE.write_bytes(zlib.compress(progress.packed(), 9))
    for name, network in ("value", progress.values), ("hand", progress.hands):
        print(f"{name} network: {network.steps} of {network.last_step} steps")


if __name__ == "__main__":
    main()
