"""Tunes Conquian's greedy heuristic and its inference, and rewrites `cooncan/_weights.py`.

    python -m benchmarks.cooncan.tune [ROUNDS]

It meets only itself: as it is now, as it was earlier, and with noise in its weights. It never sees the yardstick.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cooncan import STANDARD, CardSet, State, _weights, mexican
from cooncan._core.policy import Policy
from cooncan._core.simulation import clues

CLUES, LEVELS = 5, 8
DEALS_A_ROUND = 250
RULES = [STANDARD] * 6 + [mexican(2), mexican(3)]
# How far each scale's weights are nudged. Those that multiply a count get small steps.
STEPS = defaultdict(lambda: 8.0, loose=40, outs=25, laid=20, slept=30, fits=30, push=30, take=20, take_offered=20)

Weights = NDArray[np.float64]


def policy(weights: Weights) -> Policy:
    return Policy(weights.round().astype(int).ravel().tolist())


def step_sizes() -> Weights:
    steps = np.array([[STEPS[name]] * LEVELS for name in _weights.WEIGHTS], float)
    steps[-CLUES:] = 0
    return steps


def tune_play(weights: Weights, rounds: int, chance: np.random.Generator) -> Weights:
    """Simultaneous perturbation: two opposite nudges play the same deals, and the weights move toward the better."""
    steps, earlier = step_sizes(), [weights]
    for done in range(rounds):
        noisy = weights + 1.5 * steps * chance.normal(size=weights.shape)
        opponent = policy([weights, earlier[chance.integers(len(earlier))], noisy][done % 3])
        nudge = steps * chance.choice([-1, 1], weights.shape)
        games = opponent, RULES[chance.integers(len(RULES))], int(chance.integers(2**63)), DEALS_A_ROUND
        gain = policy(weights + nudge).margin(*games) - policy(weights - nudge).margin(*games)
        weights = weights + nudge * gain / (games[1].players - 1) * 0.002 * (1.05 - done / rounds)
        if done % 500 == 499:
            earlier.append(weights)
            margin = policy(weights).margin(policy(earlier[0]), STANDARD, 1, 10_000) / 20_000
            print(f"round {done + 1}: {margin:+.3f} a game against the start", file=sys.stderr)
    return weights


def tune_inference(weights: Weights, deals: int, chance: np.random.Generator) -> Weights:
    """Logistic regression that tells a real hand from the same hand with one card swapped for a stock card."""
    gaps, pick = defaultdict(list), random.Random(1).choice
    for _ in range(deals):
        player = policy(weights + 1.5 * step_sizes() * chance.normal(size=weights.shape))
        state = State.deal(int(chance.integers(2**63)))
        while not state.is_over:
            seat = 1 - state.to_move
            if (hand := state.hands[seat]) and state.stock:
                swapped = hand ^ CardSet([pick(list(hand)), pick(state.stock)])
                gaps[len(hand) * 3 // 4].append(np.subtract(clues(state, seat, hand), clues(state, seat, swapped)))
            state = state.play(player.choose(state.view(state.to_move)))
    weights = weights.copy()
    for level, rows in gaps.items():
        features, fit = np.array(rows), np.zeros(CLUES)
        for _ in range(12):  # Newton's method, with a ridge for clues that are seldom seen
            miss = 1 / (1 + np.exp(features @ fit))
            curvature = features.T * (miss * (1 - miss)) @ features + 5 * np.eye(CLUES)
            fit += np.linalg.solve(curvature, features.T @ miss - 5 * fit)
        weights[-CLUES:, level] = 100 * fit
    return weights


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    chance = np.random.default_rng(rounds)
    weights = tune_play(np.array(list(_weights.WEIGHTS.values()), float), rounds, chance)
    scales = zip(_weights.WEIGHTS, tune_inference(weights, 8000, chance).round().astype(int).tolist(), strict=True)
    lines = "".join(f'    "{name}": {scale},\n' for name, scale in scales)
    Path(_weights.__file__).write_text(f'"""{_weights.__doc__}"""\n\nWEIGHTS = {{\n{lines}}}\n')


if __name__ == "__main__":
    main()
