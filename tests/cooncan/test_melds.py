from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cooncan
from cooncan import CardSet, PositionError, batch, reference
from cooncan.testing import plain, positions
from tests.cooncan.known import MELD_MASKS, melded_sets

CLUBS = "AC 2C 3C 4C 5C 6C 7C JC QC KC"
NINE_CLUBS = CLUBS.removesuffix(" KC")
any_position = st.integers(7, 10).flatmap(lambda size: positions(hand_size=size)) | positions()
both_engines = pytest.mark.parametrize("engine", [cooncan, reference], ids=["core", "reference"])


@both_engines
@pytest.mark.parametrize(
    ("hand", "melds", "outs", "distance"),
    [
        ("", CLUBS, "", None),
        ("6H", NINE_CLUBS, "6D 6S", 1),
        ("3H", NINE_CLUBS, "", None),
        (f"3H {NINE_CLUBS}", None, "", 2),
        ("AS 2C 3C 4C 5C 6C 7C JC QC KH", None, "", 2),
        ("2C 3C", "4C 4D 4H / 5C 6C 7C JC QC", "AC 4S", 1),
        ("KH KS", "7S JS QS / 6C 7C JC QC KC", "5C KD 6S", 1),
        ("AC 4C 7C KC 2D 5D JD 3H 6H QH", None, "", None),
    ],
)
def test_known_holdings(engine, hand, melds, outs, distance):
    assert plain(engine.outs(hand, melds)) == tuple(outs.split())
    assert engine.distance(hand, melds) == distance
    assert engine.is_ten_card_hole(hand, melds) == (melds == CLUBS)


def test_there_are_194_melds():
    threes_and_fours = [cards for size in range(5) for cards in combinations(range(40), size)]
    assert sum(map(cooncan.is_meld, threes_and_fours)) + 4 * sum(range(1, 7)) == len(MELD_MASKS) == 194
    assert all(map(cooncan.is_meld, batch.decode(MELD_MASKS)))
    assert not any(map(cooncan.is_meld, ["QC KC AD", "KC AC 2C", "AC 2C 3C 5C 6C 7C", "AC AD AH 2C 3C"]))


def test_known_counts_of_winning_sets():
    assert [len(melded_sets(size)) for size in (9, 10, 11)] == [35_816, 45_176, 43_344]
    ways = [len(cooncan.partitions(cards)) for cards in batch.decode(melded_sets(11))]
    assert (sum(ways), min(ways), max(ways)) == (48_960, 1, 7)


def test_known_counts_of_outs_and_holes():
    wins = melded_sets(11)
    less_one = np.concatenate([wins[wins >> card & 1 == 1] ^ 1 << card for card in range(40)])
    holdings, outs = np.unique(less_one, return_counts=True)
    assert (len(holdings), outs.max()) == (297_564, 8)
    assert np.array_equal(np.bitwise_count(batch.outs(holdings)), outs)
    melded = melded_sets(10)
    assert np.array_equal(batch.is_ten_card_hole(melded), batch.outs(melded) == 0)
    assert batch.is_ten_card_hole(melded).sum() == 4


@given(any_position)
@settings(max_examples=300)
def test_core_equals_reference(position):
    hand, melds, upcard, size = position.hand, position.melds, position.upcard, {"hand_size": position.hand_size}
    cards = [*hand, *sum(melds, ()), upcard]
    for name, arguments, options in [
        ("can_go_coon_can", (hand, melds, upcard), size),
        ("winning_partitions", (hand, melds, upcard), size),
        ("layouts", (hand, melds, upcard), size),
        ("layouts", (hand, melds), size),
        ("outs", (hand, melds, position.gone), size),
        ("fits", (melds,), {}),
        ("is_meld", (hand,), {}),
        ("partitions", (cards,), {}),
        ("best_melds", (cards,), {}),
    ]:
        ours = getattr(cooncan, name)(*arguments, **options)
        assert plain(ours) == getattr(reference, name)(*arguments, **options), name


@given(any_position)
@settings(max_examples=150)
def test_distance_equals_reference(position):
    # The reference tries every order of takes, which is slow when few cards are gone.
    spare = ~CardSet([*position.hand, *sum(position.melds, ()), *position.gone])
    arguments = position.hand, position.melds, [*position.gone, *list(spare)[::3][: max(0, len(spare) - 18)]]
    size = position.hand_size
    assert cooncan.distance(*arguments, hand_size=size) == reference.distance(*arguments, hand_size=size)


@given(st.sets(st.sampled_from([card for card in range(40) if card % 10 < 6]), min_size=11, max_size=16))
@settings(max_examples=40)
def test_crowded_cards_equal_reference(cards):
    ours, theirs = cooncan.best_melds(cards), reference.best_melds(cards)
    assert (plain(ours), ours.points) == (theirs, theirs.points)
    assert plain(cooncan.partitions(cards)) == reference.partitions(cards)


def test_twenty_cards():
    cards = [10 * suit + rank for suit in range(4) for rank in range(5)]
    assert plain(cooncan.partitions(cards)) == reference.partitions(cards)


def test_points_of_each_rank():
    assert [cooncan.best_melds([30 + rank]).points for rank in range(10)] == [1, 2, 3, 4, 5, 6, 7, 10, 10, 10]


@given(any_position, st.permutations("CDHS"))
def test_swapping_suits_changes_nothing(position, suits):
    def answers(order):
        def swap(cards):
            return [card[0] + order["CDHS".index(card[1])] for card in cards]

        hand, melds, gone = swap(position.hand), list(map(swap, position.melds)), swap(position.gone)
        (upcard,), size = swap([position.upcard]), position.hand_size
        outs = plain(cooncan.outs(hand, melds, gone, hand_size=size))
        return (
            cooncan.can_go_coon_can(hand, melds, upcard, hand_size=size),
            sorted(way.points for way in cooncan.layouts(hand, melds, upcard, hand_size=size)),
            {card[0] + "CDHS"[order.index(card[1])] for card in outs},
            cooncan.distance(hand, melds, gone, hand_size=size),
            cooncan.best_melds(hand).points,
        )

    assert answers("CDHS") == answers(suits)


def test_the_strategy_reaches_wins_and_misses():
    verdicts = []

    @given(positions())
    def note(position):
        verdicts.append(cooncan.can_go_coon_can(position.hand, position.melds, position.upcard))

    note()
    assert 0.15 < np.mean(verdicts) < 0.85


@both_engines
@pytest.mark.parametrize(
    "melds",
    ["4C 4D 4H / 5C 6C 7C", "5c6c7c|4h,4d,4c|", ["4C 4D 4H", "5C 6C 7C"], [[3, 13, 23], CardSet("5C 6C 7C")]],
)
def test_forms_of_melds(engine, melds):
    assert plain(engine.fits(melds)) == ("JC", "4S")


@both_engines
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("6H 7H", NINE_CLUBS, "6D"), "total 10 cards, not 11"),
        (("", NINE_CLUBS, "6D"), "total 10 cards, not 9"),
        (("6H", NINE_CLUBS, "6H"), "6H appears twice"),
        (("6C", NINE_CLUBS, "6H"), "6C appears twice"),
        (("KH KS KD 7H", "AC 2C 3C / AC AD AH", "6H"), "AC appears twice"),
        (("KH KS KD 7H", "AC 2C 3C / 4D 5D 7D", "6H"), "4D 5D 7D is not a meld"),
        (("KH KS KD 7H", "AC 2C 3C 4D 5D 6D", "6H"), "is not a meld"),
        ((CLUBS, [""], "6H"), "is not a meld"),
    ],
)
def test_impossible_positions(engine, arguments, reason):
    with pytest.raises(PositionError, match=reason):
        engine.can_go_coon_can(*arguments)


@both_engines
def test_other_refusals(engine):
    for function in (engine.outs, engine.distance):
        with pytest.raises(PositionError, match="AC appears twice"):
            function(CLUBS, None, "AC")
    for function in (engine.partitions, engine.best_melds):
        with pytest.raises(PositionError, match="limit is 20"):
            function(range(21))
    with pytest.raises(ValueError, match="hand_size must be from 7 to 10"):
        engine.outs(range(11), hand_size=11)
    with pytest.raises(TypeError, match="hand_size"):
        engine.outs(CLUBS, hand_size=10.0)
    with pytest.raises(TypeError):
        engine.can_go_coon_can(CLUBS, None, None)
    with pytest.raises(TypeError):
        engine.fits(7)
