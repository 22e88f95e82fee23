"""Both batch kernels against the rules: over whole spaces where they can be listed, and on seeded rows elsewhere."""

import pickle
from functools import cache

import numpy as np
import pytest

import cooncan
from cooncan import CardError, CardSet, PositionError, batch, reference
from cooncan.testing import plain
from tests.cooncan.known import all_outs, all_partitions, least_points, melded_sets
from tests.trust.child import finish, start_python

pytestmark = pytest.mark.usefixtures("each_kernel")
each_size = pytest.mark.parametrize("size", [7, 8, 9, 10])
DECK = 2**40 - 1


def pick(chance, masks):
    """One card of each mask."""
    cards = chance.integers(40, size=len(masks))
    while len(missed := np.flatnonzero(masks >> cards & 1 == 0)):
        cards[missed] = chance.integers(40, size=len(missed))
    return cards


@cache
def near_misses(size, count=20_000):
    """Holdings and upcards that went out, before up to three cards were changed."""
    chance = np.random.default_rng(size)
    sets = chance.choice(melded_sets(size + 1), count)
    for _ in range(3):
        sets ^= (1 << pick(chance, sets) | 1 << pick(chance, ~sets)) * (chance.random(count) < 0.35)
    upcards = pick(chance, sets)
    return sets ^ 1 << upcards, upcards


@each_size
def test_all_partitions_of_all_winning_sets(size):
    ways = all_partitions(size + 1)
    sets, counts = np.unique(ways.sum(axis=1), return_counts=True)
    upcards = pick(np.random.default_rng(1), sets)
    found = batch.winning_partitions(sets ^ 1 << upcards, upcards, hand_size=size)
    assert np.array_equal(found.offsets, [0, *np.cumsum(counts)])
    assert np.array_equal(found.melds, ways)
    assert (found.offsets.dtype, found.melds.dtype) == (np.int64, np.int64)


@each_size
def test_partitions_come_in_the_order_of_the_scalar_function_and_the_reference(size):
    holdings, upcards = (column[:600] for column in near_misses(size))
    found = batch.winning_partitions(holdings, upcards, hand_size=size)
    assert np.diff(found.offsets).min() == 0
    for row, (holding, upcard) in enumerate(zip(batch.decode(holdings), upcards.tolist(), strict=True)):
        ours = [tuple(batch.decode(way[way != 0])) for way in found.melds[found.offsets[row] : found.offsets[row + 1]]]
        assert ours == cooncan.winning_partitions(holding, None, upcard, hand_size=size)
        if row < 60:
            assert plain(ours) == reference.winning_partitions(plain(holding), None, upcard, hand_size=size)


@pytest.mark.parametrize("threads", [1, 3])
def test_partitions_join_up_across_chunks(threads):
    holdings, upcards = near_misses(10)
    once = batch.winning_partitions(holdings, upcards)
    found = batch.winning_partitions(np.tile(holdings, 15), np.tile(upcards, 15), threads=threads)
    assert np.array_equal(np.diff(found.offsets), np.tile(np.diff(once.offsets), 15))
    assert np.array_equal(found.melds, np.tile(once.melds, (15, 1)))


def test_partitions_of_no_rows_no_wins_and_single_numbers():
    holding = CardSet("AC 2C 3C 4C 4D 4H 7S JS QS KS").mask
    assert batch.winning_partitions([], []).to_dict() == {"offsets": [0], "melds": []}
    assert batch.winning_partitions(holding, [10, 11]).to_dict() == {"offsets": [0, 0, 0], "melds": []}
    assert batch.winning_partitions(holding, [10]).melds.shape == (0, 3)
    found = batch.winning_partitions(holding, int(cooncan.Card("6S")))
    assert found.to_dict() == {
        "offsets": [0, 1],
        "melds": [batch.encode(["AC 2C 3C", "4C 4D 4H", "6S 7S JS QS KS"]).tolist()],
    }
    assert len({found, pickle.loads(pickle.dumps(found)), batch.winning_partitions(holding, 10)}) == 2
    with pytest.raises(PositionError, match="holdings must have one dimension, not 2"):
        batch.winning_partitions([[holding]], [10])


@each_size
def test_all_holdings_with_an_out(size):
    holdings, outs = all_outs(size)
    gone = np.random.default_rng(1).integers(DECK, size=len(holdings)) & ~holdings
    assert np.array_equal(batch.outs(holdings, hand_size=size), outs)
    assert np.array_equal(batch.outs(holdings, gone, hand_size=size), outs & ~gone)
    near = near_misses(size)[0]
    assert not batch.outs(near[~np.isin(near, holdings)], hand_size=size).any()


@each_size
def test_scalar_outs_of_holdings_that_have_some(size):
    holdings, outs = (column[::23] for column in all_outs(size))
    assert [cooncan.outs(holding, hand_size=size) for holding in batch.decode(holdings)] == batch.decode(outs)


def test_holes_are_the_whole_suits_wherever_they_lie():
    holdings = np.resize(1023 << np.arange(31), 31 * 256)
    assert np.array_equal(batch.is_ten_card_hole(holdings), np.isin(holdings, 1023 << np.arange(0, 40, 10)))


@cache
def scored_sets():
    """Sets of every size: random, near wins, and crowded into a few ranks, where runs and sets dispute most cards."""
    chance = np.random.default_rng(1)
    words = chance.integers(DECK, size=(3, 4000))
    ranks = (255 >> chance.integers(5, size=4000) << chance.integers(3, size=4000)) * 0x40100401
    crowded = [words[0] & ranks, (words[0] | words[1]) & ranks]
    sets = np.concatenate([[0], words[0], words[1] & words[2], *crowded, near_misses(10)[0][:4000]])
    sets = chance.permutation(sets[np.bitwise_count(sets) <= 20])
    return sets, least_points(sets)


def test_points_of_sets_of_every_size():
    sets, points = scored_sets()
    assert set(np.bitwise_count(sets)) == set(range(21))
    assert np.array_equal(batch.points(sets), points)
    assert [cooncan.best_melds(cards).points for cards in batch.decode(sets)] == points.tolist()
    small = sets[np.bitwise_count(sets) <= 11][:256]
    assert batch.points(small).tolist() == [reference.best_melds(plain(cards)).points for cards in batch.decode(small)]


GOOD = CardSet("AC 2C 3C 4C 5C 6C 7C JC QC 6H").mask
BAD_HOLDINGS = [(GOOD ^ 1, "10 cards, not 9"), (GOOD | 512, "10 cards, not 11")]
BAD_MASKS = [(GOOD ^ 1 | 1 << 40, "mask must be"), ((GOOD ^ 1) - 2**63, "mask must be")]
BAD_UPCARDS = [(3, "4C appears twice"), (40, "not 40"), (84, "not 84"), (-1, "not -1")]
BAD_GONE = [(8, "4C appears twice"), (1 << 40, "mask must be"), (-(2**63), "mask must be")]


@pytest.mark.parametrize(
    ("call", "row", "faults"),
    [
        (batch.can_go_coon_can, (GOOD, 15), (BAD_HOLDINGS + BAD_MASKS, BAD_UPCARDS)),
        (batch.winning_partitions, (GOOD, 15), (BAD_HOLDINGS + BAD_MASKS, BAD_UPCARDS)),
        (batch.outs, (GOOD, 0), (BAD_HOLDINGS + BAD_MASKS, BAD_GONE)),
        (batch.is_ten_card_hole, (GOOD,), (BAD_HOLDINGS + BAD_MASKS,)),
        (batch.points, (GOOD,), ([(2**21 - 1, "21 cards are too many"), (DECK, "40 cards"), *BAD_MASKS],)),
        (batch.distance, (GOOD, 7, 0), (BAD_HOLDINGS, [(3, "cannot be laid"), (7 << 10, "not in the")], BAD_GONE)),
    ],
)
def test_a_bad_row_is_named_at_each_place(call, row, faults):
    """The faults take turns over two full blocks and a part. Each comes to every lane, and to both ends of a block."""
    cases = [(column, *fault) for column, some in enumerate(faults) for fault in some]
    trials = [(place, cases[place % len(cases)]) for place in range(520)]
    trials += [(place, case) for place in (0, 1, 2, 3, 255, 256, 511, 512) for case in cases]
    for place, (column, value, reason) in trials:
        columns = np.repeat(np.array(row)[:, None], 521, axis=1)
        columns[0, -1] = -1
        columns[column, place] = value
        with pytest.raises((CardError, PositionError), match=reason) as refusal:
            call(*columns)
        assert str(refusal.value).startswith(f"row {place}: ")


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
@pytest.mark.parametrize("step", [1, 3, -1])
def test_every_integer_type_and_stride_is_read_as_it_is(kind, step):
    holdings, upcards = (column[:1800] for column in near_misses(10))
    gone, narrow = ~holdings & np.iinfo(kind).max % 2**40, upcards.astype(kind)
    expected = np.isin(holdings | 1 << upcards, melded_sets(11))
    assert np.array_equal(batch.can_go_coon_can(holdings[::step], narrow[::step]), expected[::step])
    assert np.array_equal(
        batch.outs(holdings[::step], gone.astype(kind)[::step]), (batch.outs(holdings) & ~gone)[::step]
    )
    if "i" in kind:  # and not as the cards that have the same bits
        with pytest.raises(CardError, match=r"^row 0: mask must be"):
            batch.points(np.full(300, np.iinfo(kind).min, kind)[::step])


FIRST_USE = """
import threading
from concurrent.futures import ThreadPoolExecutor
from cooncan import batch
from tests.cooncan.known import all_outs, np

holdings, outs = all_outs(10)
upcards, start = np.bitwise_count((outs & -outs) - 1), threading.Barrier(6)

def ask(turn):
    start.wait()
    if turn % 2:
        return np.array_equal(batch.outs(holdings), outs)
    return np.diff(batch.winning_partitions(holdings, upcards).offsets).all()

threading.stack_size(128 << 10)
with ThreadPoolExecutor(6) as pool:
    assert all(pool.map(ask, range(6)))
"""


def test_many_threads_can_make_the_first_call_at_once():
    assert finish(start_python("-c", FIRST_USE)) == (0, b"", "")
