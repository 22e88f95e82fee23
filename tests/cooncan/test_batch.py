import platform
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cooncan
from cooncan import CardSet, PositionError, batch
from cooncan.testing import positions
from tests.cooncan.known import melded_sets

CLUBS = 1023


def near_wins(hand_size):
    """Every winning set, split into holding and upcard; then the same holdings with other upcards."""
    wins = melded_sets(hand_size + 1)
    holdings = np.tile(wins & (wins - 1), 2)
    upcards = np.concatenate([np.bitwise_count((wins & -wins) - 1), np.arange(len(wins)) % 40])
    valid = holdings >> upcards & 1 == 0
    return holdings[valid], upcards[valid]


@pytest.mark.usefixtures("each_kernel")
@pytest.mark.parametrize("size", [7, 8, 9, 10])
def test_exactly_the_winning_sets_win(size):
    for holdings, upcards in (near_wins(size), batch.deal(300_001, seed=size, hand_size=size)):
        expected = np.isin(holdings | 1 << upcards, melded_sets(size + 1))
        for threads in (1, 2):
            assert np.array_equal(batch.can_go_coon_can(holdings, upcards, hand_size=size, threads=threads), expected)
        assert np.array_equal(batch.outs(holdings[:50_000], hand_size=size) >> upcards[:50_000] & 1, expected[:50_000])


@pytest.mark.usefixtures("each_kernel")
@given(st.lists(positions(), min_size=1, max_size=4))
@settings(max_examples=30)
def test_batch_equals_scalar(rows):
    rows *= 1 + 256 // len(rows)
    tables, gone = batch.encode(sum(row.melds, ()) for row in rows), batch.encode(row.gone for row in rows)
    holdings = batch.encode(row.hand for row in rows) | tables
    upcards = [int(cooncan.Card(row.upcard)) for row in rows]
    assert batch.can_go_coon_can(holdings, upcards).tolist() == [
        cooncan.can_go_coon_can(row.hand, row.melds, row.upcard) for row in rows
    ]
    assert batch.decode(batch.outs(holdings, gone)) == [cooncan.outs(row.hand, row.melds, row.gone) for row in rows]
    assert batch.distance(holdings, tables, gone).tolist() == [
        cooncan.distance(row.hand, row.melds, row.gone) or batch.HOPELESS for row in rows
    ]
    assert batch.points(holdings).tolist() == [cooncan.best_melds(cards).points for cards in batch.decode(holdings)]


def test_the_first_bad_row_is_named_across_threads():
    holdings, _ = batch.deal(400_000, seed=1)
    holdings[[131_071, 131_072, 390_000]] = 0
    with pytest.raises(PositionError, match=r"^row 131071:"):
        batch.outs(holdings, threads=4)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: batch.outs([CLUBS, CLUBS], [0, 1]), "row 1: AC appears twice"),
        (lambda: batch.outs([CLUBS], 1 << 40), "row 0: mask"),
        (lambda: batch.outs([CLUBS, 2**80]), "row 1: mask"),
        (lambda: batch.outs([[CLUBS], [1]]), r"row \(1, 0\)"),
        (lambda: batch.distance([CLUBS], 7 << 10), "AD 2D 3D is on the table but not in the holding"),
        (lambda: batch.distance([CLUBS], 3), "cannot be laid"),
        (lambda: batch.distance([CLUBS], 7, 8), "4C appears twice"),
        (lambda: batch.is_ten_card_hole([7]), "10 cards, not 3"),
        (lambda: batch.points([2**21 - 1]), "limit is 20"),
        (lambda: batch.decode([1, -1]), "row 1: mask"),
        (lambda: batch.encode(["AC", "8C"]), "row 1: '8C'"),
        (lambda: batch.encode(np.array([[1, 2], [3, 3]])), "row 1: 4C appears twice"),
        (lambda: batch.encode(np.array([[1, 40]])), "row 0: .*not 40"),
        (lambda: batch.can_go_coon_can([CLUBS] * 2, [11] * 3), "shapes do not match"),
        (lambda: batch.outs(np.ma.array([CLUBS], mask=[True])), "masked"),
        (lambda: batch.outs([CLUBS], threads=0), "threads"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


@pytest.mark.parametrize("upcards", [[11.0], np.array([11.0]), [True, 11], np.array([True]), ["2D"], None])
def test_only_integers_are_taken(upcards):
    with pytest.raises(TypeError, match="upcards must be integers"):
        batch.can_go_coon_can(CLUBS, upcards)


@pytest.mark.usefixtures("each_kernel")
def test_any_layout_and_integer_type():
    holdings, upcards = (column[::97][:600] for column in near_wins(10))
    expected = np.isin(holdings | 1 << upcards, melded_sets(11))
    assert 0 < expected.sum() < 600
    unaligned = np.frombuffer(b"." + holdings.tobytes(), np.int64, offset=1)
    for same in (holdings.tolist(), holdings.astype(">i8"), holdings.astype(np.uint64), unaligned):
        for kind in (np.int8, np.uint16, np.int64):
            assert np.array_equal(batch.can_go_coon_can(same, upcards.astype(kind)), expected)
    assert np.array_equal(batch.can_go_coon_can(holdings[::-1], upcards[::-1]), expected[::-1])
    grid = batch.can_go_coon_can(holdings.reshape(20, 30).T, upcards.reshape(20, 30).T)
    assert np.array_equal(grid, expected.reshape(20, 30).T)


def test_scalars_broadcast_and_results_have_their_types():
    holding = CardSet("6H AC 2C 3C 4C 5C 6C 7C JC QC").mask
    assert batch.can_go_coon_can(holding, [15, 16, 35]).tolist() == [True, False, True]
    assert batch.can_go_coon_can([holding] * 300, 15).all()
    assert batch.can_go_coon_can(holding, 15).shape == ()
    assert [call([]).dtype for call in (batch.outs, batch.distance, batch.encode)] == [np.int64, np.int8, np.int64]


def test_64_bit_arrays_need_no_memory_beyond_the_result():
    holdings, upcards = batch.deal(1_000_000, seed=1)
    batch.can_go_coon_can(holdings[:1], upcards[:1])
    tracemalloc.start()
    results = [batch.can_go_coon_can(holdings[::step], upcards[::step], threads=1) for step in (1, 2)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < sum(result.nbytes for result in results) + 50_000


def test_deals_are_uniform_and_do_not_depend_on_the_split():
    holdings, upcards = batch.deal(200_000, seed=7)
    later = batch.deal(10, seed=7, start=99_995)
    assert np.array_equal(later, (holdings[99_995:100_005], upcards[99_995:100_005]))
    assert not np.array_equal(later, batch.deal(10, seed=8, start=99_995))
    assert (np.bitwise_count(holdings | 1 << upcards) == 11).all()
    for counts in (np.bincount(upcards), np.array([(holdings >> card & 1).sum() for card in range(40)])):
        assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 80  # chi-squared, 39 degrees of freedom


def test_encode_and_decode():
    masks = batch.encode(["AC 2C", [39], CardSet(), ("KC",)])
    assert masks.tolist() == [3, 1 << 39, 0, 512]
    assert batch.decode(masks) == [CardSet("AC 2C"), CardSet("KS"), CardSet(), CardSet("KC")]
    assert batch.encode(np.array([[0, 1], [39, 9]], np.uint8)).tolist() == [3, 1 << 39 | 512]
    with pytest.raises(TypeError, match="not one str"):
        batch.encode("AC 2C")


@pytest.mark.parametrize("hands", [["AC 2C", "KC KS"], [["AC", "2C"], ["KC", "KS"]]])
def test_encode_reads_arrays_of_text(hands):
    assert batch.encode(np.array(hands)).tolist() == [3, 1 << 39 | 512]


def test_an_unknown_kernel_is_refused(monkeypatch):
    for name in ("mmx", "sse4" if platform.machine() == "aarch64" else "neon"):
        monkeypatch.setenv("COONCAN_KERNEL", name)
        with pytest.raises(ValueError, match=f"COONCAN_KERNEL is '{name}', but this machine can run only .*portable"):
            cooncan.kernel()


def test_plain_numbers_get_the_answer_of_one_row():
    holding, upcard = CardSet("6H AC 2C 3C 4C 5C 6C 7C JC QC").mask, int(cooncan.Card("6D"))
    for call, numbers in [
        (batch.can_go_coon_can, (holding, upcard)),
        (batch.outs, (holding,)),
        (batch.points, (holding,)),
    ]:
        answer, row = call(*numbers), call(*(np.array([number]) for number in numbers))
        assert (answer.shape, answer.dtype, answer) == ((), row.dtype, row[0])
    with pytest.raises(cooncan.PositionError):
        batch.can_go_coon_can(holding, 0)
