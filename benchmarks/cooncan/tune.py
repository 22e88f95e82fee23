"""Tunes Conquian's greedy heuristic and its inference by self-play, and rewrites `cooncan/_weights.py`.

    python -m benchmarks.cooncan.tune [STEPS]

Each step starts from the weights as they are, and takes about a minute. It never meets the yardstick.
"""

import random
import sys
from collections import defaultdict
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cooncan import STANDARD, CardSet, State, _weights, mexican
from cooncan._core.simulation import UNIT, Heuristic, clues, simulate

CLUES, LEVELS = 5, 8
SAMPLES, RIDGE = 40, 2
RULES = [STANDARD] * 6 + [mexican(2), mexican(3)]

Weights = NDArray[np.float64]


def heuristic(weights: Weights) -> Heuristic:
    return Heuristic(weights.round().astype(int).ravel().tolist())


def shaken(weights: Weights, chance: np.random.Generator) -> Heuristic:
    """One of many opponents with tastes of their own, so that nothing is fitted to a single style."""
    return heuristic(weights + chance.normal(0, 12, weights.shape))


def fit_play(weights: Weights, deals: int, chance: np.random.Generator) -> Weights:
    """One step of policy iteration: least squares, from what sets moves apart to their simulated returns."""
    size = weights[:-CLUES].size
    probes = [heuristic(unit) for unit in np.eye(weights.size)[:size]]  # worth is linear, so each reads one feature
    player, products, sums = heuristic(weights), RIDGE * np.eye(size), RIDGE * weights.ravel()[:size]
    for _ in range(deals):
        state = State.deal(int(chance.integers(2**63)), RULES[chance.integers(len(RULES))])
        styles = [player, *(shaken(weights, chance) for _ in state.hands[1:])]
        while not state.is_over:
            view = state.view(state.to_move)
            worths, choice = player.worths(view), player.choose(view)
            moves = sorted((move for move in worths if abs(worths[move]) < 2**20), key=worths.__getitem__)[-6:]
            if choice.kind != "out" and any(move.kind != "pass" for move in moves) and len(moves) > 1:
                features = np.array([itemgetter(*moves)(probe.worths(view)) for probe in probes], float).T
                totals = simulate(player, view, moves, int(chance.integers(2**63)), 0, SAMPLES)
                features -= features.mean(axis=0)
                products += features.T @ features
                sums += (
                    features.T @ np.frombuffer(totals, np.int32).reshape(SAMPLES, -1).sum(0) * 1000 / (SAMPLES * UNIT)
                )
            state = state.play(styles[view.seat].choose(view))
    return np.vstack([np.linalg.solve(products, sums).reshape(-1, LEVELS), weights[-CLUES:]])


def fit_inference(weights: Weights, deals: int, chance: np.random.Generator) -> Weights:
    """Logistic regression that tells a real hand from the same hand with one card swapped for a stock card."""
    gaps, pick = defaultdict(list), random.Random(1).choice
    for _ in range(deals):
        player = shaken(weights, chance)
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
    weights, chance = np.array(list(_weights.WEIGHTS.values()), float), np.random.default_rng(1)
    for step in range(int(sys.argv[1]) if len(sys.argv) > 1 else 3):
        start, weights = heuristic(weights), fit_inference(fit_play(weights, 2000, chance), 8000, chance)
        print(f"step {step + 1}: {heuristic(weights).margin(start, STANDARD, step, 20_000) / 40_000:+.3f} a game")
    scales = zip(_weights.WEIGHTS, weights.round().astype(int).tolist(), strict=True)
    lines = "".join(f'    "{name}": {scale},\n' for name, scale in scales)
    Path(_weights.__file__).write_text(f'"""{_weights.__doc__}"""\n\nWEIGHTS = {{\n{lines}}}\n')


if __name__ == "__main__":
    main()
