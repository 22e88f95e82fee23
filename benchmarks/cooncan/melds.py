"""`cooncan bench melds` on every kind of hand, and then `distance`, memory and the cost of the import."""

import compileall
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import _cardkit
import cooncan
from _cardkit.harness import (
    Figure,
    Result,
    seconds_each,
    show_seconds,
)
from cooncan import CardSet, batch
from cooncan._bench import melds
from cooncan._bench.melds import Mix, make_mixes


def distances(mixes: dict[str, Mix]) -> Iterator[Result]:
    for name in ("random", "thirds"):
        holdings = mixes[name].holdings[:20_000]
        seconds = seconds_each(lambda holdings=holdings: batch.distance(holdings, threads=1), len(holdings), 3)
        yield Figure(f"batch.distance, {name}", f"{show_seconds(seconds)} a hand")

    def timed(position: tuple[Any, ...]) -> float:
        started = time.perf_counter()
        cooncan.distance(*position)
        return time.perf_counter() - started

    chance = random.Random(1)
    positions = [(holding, None, None) for holding in batch.decode(mixes["random"].holdings[:100_000])]
    for hand, table, _ in mixes["thirds"].objects() * 30:
        free = ~CardSet([*hand, *(card for meld in table for card in meld)])
        positions.append((hand, table, CardSet(chance.sample(list(free), chance.randrange(20)))))
    slowest = sorted(positions, key=timed)[-200:]
    worst = max(min(timed(position) for _ in range(5)) for position in slowest)
    yield Figure(f"distance, the worst of {len(positions):,} positions", show_seconds(worst))


def footprint(mix: Mix) -> Iterator[Result]:
    tracemalloc.start()
    result = batch.can_go_coon_can(mix.holdings, mix.upcards)
    extra = tracemalloc.get_traced_memory()[1] - result.nbytes
    tracemalloc.stop()
    yield Figure("a million rows, memory beyond the result", f"{extra / 1000:.0f} KB")

    if sys.platform == "linux":
        yield import_cost()


def import_cost() -> Figure:
    """Of a copy laid out as a wheel installs it, since an editable install adds a slow finder of its own."""
    script = (
        "import os, time; pages = lambda: int(open('/proc/self/statm').read().split()[1])\n"
        "before, started = pages(), time.perf_counter(); import cooncan\n"
        "print(time.perf_counter() - started, pages() - before)"
    )
    with tempfile.TemporaryDirectory() as folder:
        for package in (cooncan, _cardkit):
            for source in package.__path__:
                shutil.copytree(source, Path(folder, package.__name__), dirs_exist_ok=True)
        compileall.compile_dir(folder, quiet=1)
        runs = [subprocess.check_output([sys.executable, "-S", "-c", script], cwd=folder).split() for _ in range(9)]
    seconds, pages = (statistics.median(map(float, column)) for column in zip(*runs, strict=True))
    return Figure("import cooncan", f"{show_seconds(seconds)}, {pages * os.sysconf('SC_PAGESIZE') / 1e6:.1f} MB")


def measure() -> Iterator[Result]:
    mixes = make_mixes()
    yield from melds.measure(list(mixes))
    yield from distances(mixes)
    yield from footprint(mixes["thirds"])
