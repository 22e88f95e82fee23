"""Timing, peers and results, for the `bench` commands and for the longer runs in `benchmarks/`."""

import gc
import importlib
import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any


@dataclass(frozen=True)
class Ratio:
    """Seconds for one item of work, ours and a peer's, measured in the same run."""

    name: str
    ours: float
    peer_name: str
    peer: float
    floor: float | None = None  # the least ratio that the project accepts
    reach: tuple[float, float] | None = None  # the least and greatest ratio, if there were several runs
    memory: float | None = None  # seconds for NumPy to move the item's bytes

    @property
    def times(self) -> float:
        return self.peer / self.ours


@dataclass(frozen=True)
class Figure:
    """A measurement that has no peer."""

    name: str
    value: str


@dataclass(frozen=True)
class Skipped:
    peer_name: str
    remedy: str


Result = Ratio | Figure | Skipped

NO_OPENSPIEL = Skipped("OpenSpiel", "pip install open-spiel")


def typical(runs: Sequence[Result]) -> Result:
    """One measurement from several runs: the median ratio (the lower of two), or the first run's other figure."""
    ratios = sorted((run for run in runs if isinstance(run, Ratio)), key=lambda ratio: ratio.times)
    if len(ratios) < 2:
        return runs[0]
    return replace(ratios[(len(ratios) - 1) // 2], reach=(ratios[0].times, ratios[-1].times))


def repeated(measure: Callable[[], Iterable[Result]], runs: int) -> list[Result]:
    """A section's typical results. Only ratios draw on the later runs, so a section with none runs once."""
    first = list(measure())
    if not any(isinstance(result, Ratio) for result in first):
        return first
    later = [list(measure()) for _ in range(runs - 1)]
    return list(map(typical, zip(first, *later, strict=True)))


def find_peer(module: str) -> ModuleType | None:
    try:
        return importlib.import_module(module)
    except ImportError:
        return None


def require_agreement(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"the answers disagree, so no time is reported: {what}")


def seconds_each(work: Callable[[], object], items: int, repeats: int = 5) -> float:
    """The best of several runs of `work`, over the items that it handles. As in `timeit`, the collector is off."""
    best = float("inf")
    gc.disable()
    try:
        for _ in range(repeats):
            started = time.perf_counter()
            work()
            best = min(best, time.perf_counter() - started)
    finally:
        gc.enable()
    return best / items


def random_step_seconds(deal: Callable[[int], Any], games: int) -> float:
    """One step of a random game driven from Python: `legal_moves`, a random choice, `play`."""

    def play_games() -> int:
        draw, steps = random.Random(1).random, 0
        for seed in range(games):
            state = deal(seed)
            while not state.is_over:
                moves = state.legal_moves()
                state = state.play(moves[int(draw() * len(moves))])
                steps += 1
        return steps

    return seconds_each(play_games, play_games())


def gin_rummy_step_seconds(pyspiel: ModuleType, games: int = 200) -> float:
    """The same loop on OpenSpiel's C++ gin rummy. Its cheap chance steps count as steps, which favours it."""
    game = pyspiel.load_game("gin_rummy")

    def play_games() -> int:
        draw, steps = random.Random(1).random, 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                actions = state.legal_actions()
                state.apply_action(actions[int(draw() * len(actions))])
                steps += 1
        return steps

    return seconds_each(play_games, play_games(), repeats=3)


def show_seconds(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"
