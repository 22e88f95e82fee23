"""The meld engine beside OpenSpiel's and RLCard's, on random, one-card-short and winning hands."""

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
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import _cardkit
import cooncan
from benchmarks.cooncan.counter import winning_sets
from benchmarks.harness import (
    NO_OPENSPIEL,
    Figure,
    Ratio,
    Result,
    Skipped,
    find_peer,
    require_agreement,
    seconds_each,
    show_seconds,
)
from cooncan import Card, CardSet, batch, reference

HANDS = 3000  # of each mix, for the calls that take one hand
ROWS = 1_000_000
FLOORS = {"text": 40, "CardSet and Card": 150, "batch": 5000, "best_melds": 30}


@dataclass(frozen=True)
class Mix:
    """A million different rows, and the first of them in the forms that each engine takes."""

    holdings: Any
    upcards: Any

    def indexes(self) -> list[list[int]]:
        return [list(map(int, cards)) for cards in batch.decode((self.holdings | 1 << self.upcards)[:HANDS])]

    def objects(self) -> list[tuple[CardSet, tuple[CardSet, ...], Card]]:
        """Each holding with one of its possible tables laid."""
        ways = map(random.Random(1).choice, map(cooncan.layouts, batch.decode(self.holdings[:HANDS])))
        return [(way.unmatched, way.melds, Card(upcard)) for way, upcard in zip(ways, self.upcards, strict=False)]

    def text(self) -> list[tuple[str, str, str]]:
        return [(str(hand), " / ".join(map(str, melds)), str(upcard)) for hand, melds, upcard in self.objects()]


def make_mixes() -> dict[str, Mix]:
    chance = np.random.default_rng(1)

    def pick(masks: Any) -> Any:
        """One card of each mask, at random."""
        cards = chance.integers(40, size=ROWS)
        while len(missed := np.flatnonzero(masks >> cards & 1 == 0)):
            cards[missed] = chance.integers(40, size=len(missed))
        return cards

    def split(sets: Any) -> Mix:
        upcards = pick(sets)
        return Mix(sets ^ 1 << upcards, upcards)

    wins, others = chance.choice(winning_sets(11).astype(np.int64), (2, ROWS))
    mixes = {
        "random": Mix(*batch.deal(ROWS, seed=1)),
        "one short": split(others ^ 1 << pick(others) ^ 1 << pick(~others)),
        "winning": split(wins),
    }
    third = chance.permutation(ROWS) % 3
    columns = zip(*((mix.holdings, mix.upcards) for mix in mixes.values()), strict=True)
    return mixes | {"thirds": Mix(*(np.choose(third, column) for column in columns))}


def each_call(function: Callable[..., Any], calls: list[Any], repeats: int = 9) -> tuple[list[Any], float]:
    """The answers, and the seconds for one call."""
    return list(starmap(function, calls)), seconds_each(lambda: list(starmap(function, calls)), len(calls), repeats)


def batch_seconds(mix: Mix, threads: int = 1) -> float:
    return seconds_each(lambda: batch.can_go_coon_can(mix.holdings, mix.upcards, threads=threads), ROWS, 25)


def against_openspiel(pyspiel: ModuleType, name: str, mix: Mix) -> Iterator[Result]:
    utils, hands = pyspiel.gin_rummy.GinRummyUtils(10, 4, 11), [(hand,) for hand in mix.indexes()]
    floors = FLOORS if name == "thirds" else {}
    deadwood, peer = each_call(utils.min_deadwood, hands, 3)
    expected = [points == 0 for points in deadwood]
    for form, calls in (("text", mix.text()), ("CardSet and Card", mix.objects())):
        answers, ours = each_call(cooncan.can_go_coon_can, calls)
        require_agreement(f"can_go_coon_can on {form}", answers, expected)
        yield Ratio(f"{name}: can_go_coon_can on {form}", ours, "OpenSpiel", peer, floors.get(form))

    require_agreement("batch", batch.can_go_coon_can(mix.holdings, mix.upcards)[:HANDS].tolist(), expected)
    yield Ratio(f"{name}: batch", batch_seconds(mix), "OpenSpiel", peer, floors.get("batch"))
    if floors:
        yield Ratio(f"{name}: batch, two threads", batch_seconds(mix, 2), "OpenSpiel", peer)

    groups, peer = each_call(utils.best_meld_group, hands, 3)
    best, ours = each_call(lambda cards: cooncan.best_melds(cards).melds, [(CardSet(hand),) for (hand,) in hands])
    # OpenSpiel counts J and Q as 8 and 9, so its choice may differ; by each one's own count, it is never the better.
    for melds, group in zip(best, groups, strict=True):
        mine, theirs = (
            [int(card) % 10 for meld in melds for card in meld],
            [card % 10 for meld in group for card in meld],
        )
        ours_is_best = sum(10 if rank > 6 else rank + 1 for rank in mine) >= sum(10 if r > 6 else r + 1 for r in theirs)
        require_agreement(
            "best_melds", (ours_is_best, sum(theirs) + len(theirs) >= sum(mine) + len(mine)), (True, True)
        )
    yield Ratio(f"{name}: best_melds and its melds", ours, "OpenSpiel", peer, floors.get("best_melds"))


def against_python(mix: Mix) -> Iterator[Result]:
    calls = mix.text()[:600]
    expected, ours = each_call(cooncan.can_go_coon_can, calls)
    answers, peer = each_call(reference.can_go_coon_can, calls, 2)
    require_agreement("the reference", answers, expected)
    yield Ratio("thirds: can_go_coon_can on text", ours, "the reference", peer)

    if not (melding := find_peer("rlcard.games.gin_rummy.utils.melding")):
        yield Skipped("RLCard", "pip install rlcard")
        return
    from rlcard.games.base import Card as PeerCard

    # Its deck has 52 cards, so our J, Q and K are its 8, 9 and 10.
    hands = [
        ([PeerCard("CDHS"[card // 10], "A23456789T"[card % 10]) for card in hand],) for hand in mix.indexes()[:600]
    ]
    answers, peer = each_call(
        lambda hand: any(sum(map(len, cluster)) == 11 for cluster in melding.get_meld_clusters(hand)), hands, 2
    )
    require_agreement("RLCard", answers, expected)
    yield Ratio("thirds: can_go_coon_can on text", ours, "RLCard", peer)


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
    for hand, melds, _ in mixes["thirds"].objects() * 30:
        free = ~CardSet([*hand, *(card for meld in melds for card in meld)])
        positions.append((hand, melds, CardSet(chance.sample(list(free), chance.randrange(20)))))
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
    if pyspiel := find_peer("pyspiel"):
        for name, mix in mixes.items():
            yield from against_openspiel(pyspiel, name, mix)
    else:
        yield NO_OPENSPIEL
    yield from against_python(mixes["thirds"])
    yield from distances(mixes)
    yield from footprint(mixes["thirds"])
