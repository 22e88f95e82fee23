"""The bots against the fixed `racer`, and against each other. Tuning never uses these deals."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import milesolver
from _cardkit.harness import Result
from benchmarks.matches import lead_figure, match_figure
from benchmarks.milesolver.racer import racer
from milesolver import THOUSAND_MILER, Rules, asmodee, dujardin, mille_bornes

SEED = 1954
PRESETS = {"Thousand Miler": THOUSAND_MILER, **{f"mille_bornes({n})": mille_bornes(n) for n in (2, 3, 4, 6)}}
BOXES = {repr(rules): rules for box in (dujardin, asmodee) for rules in (box(2), box(4))}
# Deals, and the least margin over `racer` that the project accepts.
AGAINST_RACER = {"Thousand Miler": (120, 0.20), "mille_bornes(2)": (240, 250)}


def measure() -> Iterator[Result]:
    for title, (deals, floor) in AGAINST_RACER.items():
        yield match_figure(milesolver, title, PRESETS[title], "expert", racer, deals, seed=SEED, floor=floor)
        yield match_figure(milesolver, title, PRESETS[title], "greedy", racer, 1000, seed=SEED)
    yield from levels(PRESETS | BOXES)


def levels(presets: Mapping[str, Rules]) -> Iterator[Result]:
    for title, rules in presets.items():
        for weaker, stronger in pairwise(["random", "beginner", "casual", "greedy"]):
            yield match_figure(milesolver, title, rules, stronger, weaker, 500, seed=SEED, floor=0)
        yield lead_figure(title, rules, 600 if rules.players == 2 else 240, seed=SEED)
