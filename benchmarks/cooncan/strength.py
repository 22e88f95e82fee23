"""The bots against the fixed `counter`, and against each other. Tuning never uses these deals."""

from collections.abc import Iterator
from itertools import pairwise

import cooncan
from _cardkit.harness import Result
from benchmarks.cooncan.counter import counter
from benchmarks.matches import lead_figure, match_figure
from cooncan import STANDARD, mexican

SEED = 1887
PRESETS = {"standard": STANDARD, **{f"mexican({players})": mexican(players) for players in (2, 3, 4)}}
GAMES = {2: 1200, 3: 2400, 4: 4800}  # of `expert` against `greedy`, by players: more seats make for a smaller lead


def measure() -> Iterator[Result]:
    yield match_figure(cooncan, "standard", STANDARD, "expert", counter, 500, seed=SEED, floor=0.10)
    yield match_figure(cooncan, "standard", STANDARD, "greedy", counter, 2000, seed=SEED)
    for title, rules in PRESETS.items():
        for weaker, stronger in pairwise(["random", "beginner", "casual", "greedy"]):
            yield match_figure(cooncan, title, rules, stronger, weaker, 2000, seed=SEED, floor=0)
        yield lead_figure(title, rules, GAMES[rules.players], seed=SEED)
