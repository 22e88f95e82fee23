"""The bots against the fixed `counter`, and against each other. Tuning never uses these deals."""

from collections.abc import Iterator
from itertools import pairwise

import cooncan
from benchmarks.cooncan.counter import counter
from benchmarks.harness import Result
from benchmarks.matches import match_figure
from cooncan import STANDARD, mexican

SEED = 2026
PRESETS = {"standard": STANDARD, **{f"mexican({players})": mexican(players) for players in (2, 3, 4)}}


def measure() -> Iterator[Result]:
    yield match_figure(cooncan, "standard", STANDARD, "expert", counter, 500, seed=SEED, floor=0.10)
    yield match_figure(cooncan, "standard", STANDARD, "greedy", counter, 2000, seed=SEED)
    for title, rules in PRESETS.items():
        for weaker, stronger in pairwise(["random", "beginner", "casual", "greedy"]):
            yield match_figure(cooncan, title, rules, stronger, weaker, 2000, seed=SEED, floor=0)
    yield match_figure(cooncan, "standard", STANDARD, "expert", "greedy", 500, seed=SEED, floor=0)
