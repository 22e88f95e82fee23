"""Each batch job of both games, beside its fastest peer and NumPy moving the same bytes."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any
from unittest import mock

import numpy as np

import cooncan
import milesolver
from _cardkit.harness import (
    NO_OPENSPIEL,
    Figure,
    Ratio,
    Result,
    find_peer,
    require_agreement,
    seconds_each,
    show_seconds,
)
from cooncan import CardSet, batch
from cooncan._bench.melds import HANDS, Mix, each_call, make_mixes
from milesolver._bench.moves import POSITIONS, PRESETS, by_reference, positions

MILEAGE_ROWS = 200_000
OUTS_HANDS = 200  # for the peer, which must try thirty cards with each


@dataclass(frozen=True)
class Job:
    name: str
    call: Callable[..., Any]
    columns: tuple[Any, ...]
    peer_name: str
    peer: float  # seconds a row
    agrees: Callable[[Any], bool]  # whether the call's answer is the peer's
    floor: float | None = None


def memory_seconds(columns: tuple[Any, ...], answer: Any) -> float:
    """NumPy reading each input once, and filling new arrays of the answer's size."""
    arrays = [answer.offsets, answer.melds] if isinstance(answer, batch.Partitions) else [answer]

    def move() -> object:
        return [column.max() for column in columns], [np.ones(array.nbytes, np.uint8) for array in arrays]

    return seconds_each(move, len(columns[0]), 15)


def on_both_kernels(job: Job) -> Iterator[Result]:
    run = partial(job.call, *job.columns)
    memory = memory_seconds(job.columns, run())
    for kernel in dict.fromkeys([cooncan.kernel(), "portable"]):
        with mock.patch.dict(os.environ, COONCAN_KERNEL=kernel):
            require_agreement(f"{job.name}, {kernel}", job.agrees(run()), True)
            ours = seconds_each(run, len(job.columns[0]), 15 if kernel == "avx2" else 5)
        floor = job.floor if kernel == cooncan.kernel() else None
        yield Ratio(f"{job.name}, {kernel}", ours, job.peer_name, job.peer, floor, memory=memory)


def conquian_jobs(pyspiel: ModuleType, name: str, mix: Mix) -> Iterator[Job]:
    utils, takes = pyspiel.gin_rummy.GinRummyUtils(10, 4, 11), [(hand,) for hand in mix.indexes()]
    holdings = [(list(map(int, cards)),) for cards in batch.decode(mix.holdings[:HANDS])]

    def job(call: Callable[..., Any], columns: tuple[Any, ...], *rest: Any, note: str = "") -> Job:
        return Job(f"{name}: {call.__name__}{note}", partial(call, threads=1), columns, *rest)

    deadwood, peer = each_call(utils.min_deadwood, takes, 2)
    for note, upcards in (("", mix.upcards), (", uint8 upcards", mix.upcards.astype(np.uint8))):
        yield job(
            batch.can_go_coon_can,
            (mix.holdings, upcards),
            "OpenSpiel min_deadwood",
            peer,
            lambda wins: np.array_equal(wins[:HANDS], np.equal(deadwood, 0)),
            note=note,
        )

    groups, peer = each_call(utils.all_meld_groups, takes[: HANDS // 3], 1)
    same = partial(same_partitions, groups)
    yield job(batch.winning_partitions, (mix.holdings, mix.upcards), "OpenSpiel all_meld_groups", peer, same)

    def outs_of(hand: list[int]) -> int:
        return sum(1 << card for card in range(40) if card not in hand and not utils.min_deadwood([*hand, card]))

    outs, peer = each_call(outs_of, holdings[:OUTS_HANDS], 1)
    yield job(
        batch.outs,
        (mix.holdings,),
        "OpenSpiel min_deadwood x 30",
        peer,
        lambda ours: ours[:OUTS_HANDS].tolist() == outs,
    )

    # OpenSpiel counts a jack 8 and a queen 9, so it may be so much the lower.
    points, peer = each_call(utils.min_deadwood, holdings, 2)
    slack = [sum({7: 2, 8: 1}.get(card % 10, 0) for card in hand) for (hand,) in holdings]
    yield job(
        batch.points,
        (mix.holdings,),
        "OpenSpiel min_deadwood",
        peer,
        lambda ours: bool(np.all((ours[:HANDS] >= points) & (ours[:HANDS] - points <= slack))),
    )

    is_suit = partial(np.isin, mix.holdings, 1023 << np.arange(0, 40, 10))
    peer, same = seconds_each(is_suit, len(mix.holdings)), partial(np.array_equal, is_suit())
    yield Job(f"{name}: is_ten_card_hole", batch.is_ten_card_hole, (mix.holdings,), "NumPy isin, unchecked", peer, same)


def same_partitions(groups: list[list[list[list[int]]]], found: batch.Partitions) -> bool:
    """OpenSpiel gives each group in every order, and groups that leave cards over, but no run of more than five."""
    for row, some in enumerate(groups):
        theirs = {frozenset(CardSet(meld).mask for meld in group) for group in some if sum(map(len, group)) == 11}
        ways = found.melds[found.offsets[row] : found.offsets[row + 1]]
        if theirs != {frozenset(way[way != 0].tolist()) for way in ways if np.bitwise_count(way).max() <= 5}:
            return False
    return True


def mileage_job(name: str, rules: milesolver.Rules) -> Job:
    rows = positions(rules)
    ask_reference = by_reference(rows, rules)
    # Rows are drawn at random, so that the processor cannot learn their branches.
    order = np.random.default_rng(1).integers(POSITIONS, size=MILEAGE_ROWS)
    hands, cars, goals = zip(*rows, strict=True)
    columns = tuple(array[order] for array in (*milesolver.batch.encode(hands, cars), np.array(goals, np.int16)))
    expected = ask_reference()

    def agrees(masks: Any) -> bool:
        ours = [list(map(str, moves)) for moves in milesolver.batch.decode(masks[:POSITIONS])]
        return ours == [expected[row] for row in order[:POSITIONS]]

    def call(hands: Any, cars: Any, goals: Any) -> Any:
        return milesolver.batch.legal_moves(hands, cars, rules, goal=goals, threads=1)

    peer = seconds_each(ask_reference, POSITIONS, 2)
    return Job(f"{name}: legal_moves", call, columns, "the reference", peer, agrees, floor=500)


def measure() -> Iterator[Result]:
    mixes = make_mixes()
    if pyspiel := find_peer("pyspiel"):
        for name in ("random", "thirds"):
            for job in conquian_jobs(pyspiel, name, mixes[name]):
                yield from on_both_kernels(job)
    else:
        yield NO_OPENSPIEL
    for name, rules in PRESETS.items():
        yield from on_both_kernels(mileage_job(name, rules))
    row = (mixes["random"].holdings[:1], mixes["random"].upcards[:1])
    yield Figure("can_go_coon_can of one row", show_seconds(each_call(batch.can_go_coon_can, [row] * 2000)[1]))
