"""Bots inside the environments, on one thread: `VectorEnv` against one, and Gymnasium's `make_vec`."""

import time
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

import cooncan
import milesolver
from _cardkit.harness import Figure, Ratio, Result, Skipped, find_peer, require_agreement
from benchmarks.envs import GAMES, random_actions

GYMNASIUM_STEPS = 20
CASES = {
    "Conquian": (cooncan, cooncan.STANDARD, "cooncan/Conquian-v0"),
    "Thousand Miler": (milesolver, milesolver.THOUSAND_MILER, "milesolver/ThousandMiler-v0"),
    "Mille Bornes": (milesolver, milesolver.mille_bornes(2), "milesolver/MilleBornes-v0"),
}


def vector_seconds(package: ModuleType, rules: Any, opponent: str | None) -> tuple[float, float]:
    """Seconds in `step` for one game's step, and for a whole game, until the rows average three games each.

    The learner plays at random, and the time that NumPy takes to choose is left out.
    """
    env, rng = package.envs.VectorEnv(GAMES, rules, threads=1, opponent=opponent), np.random.default_rng(1)
    step, seconds, steps, games = env.reset(), 0.0, 0, 0
    while games < 3 * GAMES:
        actions = random_actions(step.action_masks, rng)
        started = time.perf_counter()
        step = env.step(actions)
        seconds += time.perf_counter() - started
        steps, games = steps + GAMES, games + int(step.terminated.sum())
    return seconds / steps, seconds / games


def gymnasium_seconds(gymnasium: ModuleType, name: str, opponent: str, count: int = 1024) -> tuple[float, float]:
    """Seconds for one game's step in `make_vec`: compiled, and in Gymnasium's own loop over the plain environment."""
    envs = [
        gymnasium.make_vec(name, count, opponent=opponent, threads=1),
        gymnasium.make_vec(name, count, "sync", opponent=opponent, disable_env_checker=True),
    ]
    rng, chosen = np.random.default_rng(1), []
    envs[0].reset(seed=0)
    for _ in range(GYMNASIUM_STEPS):
        chosen.append(random_actions(envs[0].action_masks(), rng))
        envs[0].step(chosen[-1])

    def replay(env: Any) -> tuple[float, bytes]:
        env.reset(seed=0)
        started = time.perf_counter()
        for actions in chosen:
            observations = env.step(actions)[0]
        return (time.perf_counter() - started) / (GYMNASIUM_STEPS * count), observations.tobytes()

    ours, theirs = (min(replay(env) for _ in range(2)) for env in envs)
    require_agreement("the observations", ours[1], theirs[1])
    return ours[0], theirs[0]


def measure() -> Iterator[Result]:
    """Against `random` the games are those of random self-play, so the ratio is also one of moves a second."""
    gymnasium = find_peer("gymnasium")
    for name, (package, rules, gym_id) in CASES.items():
        alone = vector_seconds(package, rules, None)[1]
        game = vector_seconds(package, rules, "random")[1]
        yield Ratio(f"a game against random, {name}", game, "self-play in VectorEnv", alone, floor=0.5)
        step, game = vector_seconds(package, rules, "greedy")
        yield Figure(f"VectorEnv against greedy, {name}", f"{1 / step:,.0f} steps and {1 / game:,.0f} games a second")
        if gymnasium:
            package.envs.register_gymnasium()
            for opponent in ("random", "greedy"):
                ours, theirs = gymnasium_seconds(gymnasium, gym_id, opponent)
                yield Ratio(f"make_vec step against {opponent}, {name}", ours, "SyncVectorEnv", theirs, floor=20)
    if not gymnasium:
        yield Skipped("Gymnasium", "pip install gymnasium")
