"""The environments, beside gin rummy in OpenSpiel and RLCard. Every game is played at random, on one thread."""

import random
import tracemalloc
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

import cooncan
import milesolver
from _cardkit.harness import (
    NO_OPENSPIEL,
    Figure,
    Ratio,
    Result,
    Skipped,
    find_peer,
    gin_rummy_step_seconds,
    require_agreement,
    seconds_each,
    show_seconds,
)

GAMES = 4096
STEPS = 400
CASES = {
    "Conquian": (cooncan, cooncan.STANDARD),
    "Mexican Conquian for 4": (cooncan, cooncan.mexican(4)),
    "Thousand Miler": (milesolver, milesolver.THOUSAND_MILER),
    "Mille Bornes for 4": (milesolver, milesolver.mille_bornes(4)),
}


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """One legal action for each row, all equally likely."""
    rows, actions = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    return actions[counts.cumsum() - 1 - rng.integers(counts)]


def vector_seconds(env: Any) -> tuple[float, float, float]:
    """Seconds for a step, for a step and the choice of its action, and for the steps of a whole game."""
    chosen, endings = [], []

    def choose_and_step() -> None:
        rng, step = np.random.default_rng(1), env.reset(seed=0)
        chosen.clear()
        endings.clear()
        for _ in range(STEPS):
            chosen.append(random_actions(step.action_masks, rng))
            step = env.step(chosen[-1])
            endings.append(step.terminated)

    def replay() -> list[np.ndarray]:
        step, ended = env.reset(seed=0), []
        for actions in chosen:
            step = env.step(actions)  # held through the next step, as it is in use
            ended.append(step.terminated)
        return ended

    with_choice = seconds_each(choose_and_step, STEPS * GAMES, repeats=3)
    require_agreement("the replayed games", np.array_equal(replay(), endings), True)
    alone = seconds_each(replay, STEPS * GAMES)
    return alone, with_choice, alone * STEPS * GAMES / np.sum(endings)


def peak_bytes(env: Any, steps: int) -> tuple[int, int]:
    """The most memory in use during the first tenth of so many steps, and during the last."""
    rng, peaks = np.random.default_rng(1), []
    tracemalloc.start()  # it sees the arrays and the core's own allocations
    step = env.reset()
    for _ in range(10):
        tracemalloc.reset_peak()
        for _ in range(-(-steps // (10 * GAMES))):
            step = env.step(random_actions(step.action_masks, rng))
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    return peaks[0], peaks[-1]


def aec_step_seconds(env: Any, games: int = 50) -> float:
    def play_games() -> int:
        choose, steps = random.Random(1).choice, 0
        for seed in range(games):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                observation, _, terminated, _, _ = env.last()
                env.step(None if terminated else choose(observation["action_mask"].nonzero()[0].tolist()))
                steps += not terminated
        return steps

    return seconds_each(play_games, play_games(), repeats=3)


def rlcard_step_seconds(rlcard: ModuleType, games: int = 20) -> float:
    """Its step returns an observation and the legal actions too."""

    def play_games() -> int:
        choose, steps = random.Random(1).choice, 0
        env.seed(1)
        for _ in range(games):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(choose(list(state["legal_actions"])))
                steps += 1
        return steps

    env = rlcard.make("gin-rummy")
    return seconds_each(play_games, play_games(), repeats=3)


def measure() -> Iterator[Result]:
    pyspiel, rlcard, pettingzoo = map(find_peer, ("pyspiel", "rlcard", "pettingzoo"))
    for name, (package, rules) in CASES.items():
        env = package.envs.VectorEnv(GAMES, rules, threads=1)
        step, with_choice, game = vector_seconds(env)
        if pyspiel:
            gin_rummy = gin_rummy_step_seconds(pyspiel, 100)  # beside each case, since a machine's speed drifts
            yield Ratio(f"VectorEnv step, {name}", step, "OpenSpiel gin_rummy", gin_rummy, floor=100)
            yield Ratio("the same, with NumPy choosing the action", with_choice, "OpenSpiel gin_rummy", gin_rummy)
        yield Figure(f"VectorEnv, {name}", f"{1 / step:,.0f} steps and {1 / game:,.0f} games a second")
    if not pyspiel:
        yield NO_OPENSPIEL

    rlcard_step = rlcard and rlcard_step_seconds(rlcard)
    for name in ("Conquian", "Thousand Miler"):
        package, rules = CASES[name]
        first, last = peak_bytes(package.envs.VectorEnv(GAMES, rules, threads=1), 10_000_000)
        yield Figure(f"peak memory in the 1st and 10th million steps, {name}", f"{first:,} and {last:,} bytes")
        if pettingzoo:
            step = aec_step_seconds(package.envs.aec_env(rules))
            yield (
                Ratio(f"aec_env step, {name}", step, "RLCard gin-rummy", rlcard_step)
                if rlcard_step
                else Figure(f"aec_env step, {name}", show_seconds(step))
            )
    if not rlcard:
        yield Skipped("RLCard", "pip install rlcard")
    if not pettingzoo:
        yield Skipped("PettingZoo", "pip install pettingzoo")
