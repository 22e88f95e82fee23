"""The meld engine beside OpenSpiel's and RLCard's, on random, one-card-short and winning hands."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import starmap
from types import ModuleType
from typing import Any

import numpy as np

import cooncan
from _cardkit.harness import (
    NO_OPENSPIEL,
    Ratio,
    Result,
    Skipped,
    find_peer,
    require_agreement,
    seconds_each,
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


@cache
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

    wins, others = chance.choice(batch.winning_sets(), (2, ROWS))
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
    require_agreement("batch", batch.can_go_coon_can(mix.holdings, mix.upcards)[: len(calls)].tolist(), answers)
    yield Ratio(f"thirds: batch, {cooncan.kernel()}", batch_seconds(mix), "the reference", peer)

    if not (melding := find_peer("rlcard.games.gin_rummy.utils.melding")):
        yield Skipped("RLCard", "pip install rlcard")
        return
    card_class = import_module("rlcard.games.base").Card

    # Its deck has 52 cards, so our J, Q and K are its 8, 9 and 10.
    hands = [
        ([card_class("CDHS"[card // 10], "A23456789T"[card % 10]) for card in hand],) for hand in mix.indexes()[:600]
    ]
    answers, peer = each_call(
        lambda hand: any(sum(map(len, cluster)) == 11 for cluster in melding.get_meld_clusters(hand)), hands, 2
    )
    require_agreement("RLCard", answers, expected)
    yield Ratio("thirds: can_go_coon_can on text", ours, "RLCard", peer)


def measure(kinds: Sequence[str] = ("random", "thirds")) -> Iterator[Result]:
    mixes = make_mixes()
    if pyspiel := find_peer("pyspiel"):
        for name in kinds:
            yield from against_openspiel(pyspiel, name, mixes[name])
    else:
        yield NO_OPENSPIEL
    yield from against_python(mixes["thirds"])
