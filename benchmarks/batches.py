"""Each batch job of both games, beside its fastest peer and NumPy moving the same bytes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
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
    find_peer,
    require_agreement,
    seconds_each,
    show_seconds,
)
from benchmarks.kernels import kernels, using
from cooncan import CardSet, batch
from cooncan._bench.melds import HANDS, Mix, each_call, make_mixes
from milesolver._bench.moves import POSITIONS, PRESETS, by_reference, positions

ROWS = 16_000_000  # too many for any cache; a job's own rows are repeated to make so many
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


def arrays_of(answer: Any) -> list[Any]:
    return [answer.offsets, answer.melds] if isinstance(answer, batch.Partitions) else [answer]


def memory_seconds(columns: Sequence[Any], answer: Any) -> float:
    """NumPy reading each input once, and filling new arrays of the answer's size."""

    def move() -> object:
        return [column.max() for column in columns], [np.ones(array.nbytes, np.uint8) for array in arrays_of(answer)]

    return seconds_each(move, len(columns[0]))


def on_each_kernel(job: Job) -> Iterator[Result]:
    columns = [np.concatenate([column] * (ROWS // len(column))) for column in job.columns]
    run = partial(job.call, *columns)
    memory = memory_seconds(columns, run())
    for kernel in kernels():
        with using(kernel):
            require_agreement(f"{job.name}, {kernel}", job.agrees(job.call(*job.columns)), True)
            ours = seconds_each(run, ROWS, 3)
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


def mileage_columns(rules: milesolver.Rules, rows: int) -> tuple[Any, tuple[Any, ...]]:
    """Which position each row is, and the arrays. Rows are drawn at random, so that no branch can be learned."""
    order = np.random.default_rng(1).integers(POSITIONS, size=rows)
    hands, cars, goals = zip(*positions(rules), strict=True)
    return order, tuple(array[order] for array in (*milesolver.batch.encode(hands, cars), np.array(goals, np.int16)))


def calls(rows: int) -> dict[str, Callable[[], Any]]:
    """The same jobs, as calls that can be pickled."""
    found = {}
    for name in ("random", "thirds"):
        columns = make_mixes()[name].holdings[:rows], make_mixes()[name].upcards[:rows]
        for call in (batch.can_go_coon_can, batch.winning_partitions):
            found[f"{name}: {call.__name__}"] = partial(call, *columns, threads=1)
        for call in (batch.outs, batch.points):
            found[f"{name}: {call.__name__}"] = partial(call, columns[0], threads=1)
        found[f"{name}: is_ten_card_hole"] = partial(batch.is_ten_card_hole, columns[0])
    for name, rules in PRESETS.items():
        hands, cars, goals = mileage_columns(rules, rows)[1]
        found[f"{name}: legal_moves"] = partial(milesolver.batch.legal_moves, hands, cars, rules, goal=goals, threads=1)
    return found


def mileage_job(name: str, rules: milesolver.Rules) -> Job:
    ask_reference = by_reference(positions(rules), rules)
    order, columns = mileage_columns(rules, MILEAGE_ROWS)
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
                yield from on_each_kernel(job)
    else:
        yield NO_OPENSPIEL
    for name, rules in PRESETS.items():
        yield from on_each_kernel(mileage_job(name, rules))
    row = (mixes["random"].holdings[:1], mixes["random"].upcards[:1])
    yield Figure("can_go_coon_can of one row", show_seconds(each_call(batch.can_go_coon_can, [row] * 2000)[1]))
