"""Exact odds, against known answers, the reference's expectimax, and facts that must hold."""

import json
import pickle
from fractions import Fraction
from math import comb
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cooncan import CardSet, PositionError, SearchLimitError, batch, choices, distance, odds, outs, reference
from cooncan.testing import positions

KNOWN = list(map(json.loads, (Path(__file__).with_name("data") / "odds.jsonl").read_text().splitlines()))
OPENING = "AC 2C 4C 5D 6D JD 3H 4H 4S 5S"
any_position = st.integers(7, 10).flatmap(lambda size: positions(hand_size=size))


def with_few_unseen(position, count):
    """The cards that are gone, if only these stay unseen: the upcard, and then some near the holding's ranks."""
    holding = CardSet([*position.hand, *sum(position.melds, ())])
    near = sorted(~holding - CardSet(position.gone), key=lambda card: min(abs(int(card) - int(one)) for one in holding))
    return ~holding - CardSet({position.upcard, *map(str, near[: count - 1])})


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: row.get("note", ""))
def test_known_answers(row):
    found = odds(row["hand"], row["melds"], row["gone"], draws=row["draws"], hand_size=row.get("hand_size", 10))
    assert found == Fraction(row["numerator"], row["denominator"])


@given(any_position, st.sampled_from([(2, 14), (3, 7), (5, 5), (9, 4), (0, 5)]))
@settings(max_examples=60)
def test_the_reference_agrees(position, reach):
    arguments = position.hand, position.melds, with_few_unseen(position, reach[1])
    options = {"draws": reach[0], "hand_size": position.hand_size}
    assert odds(*arguments, **options) == reference.odds(*arguments, **options)


@given(any_position, st.integers(1, 6))
@settings(max_examples=40)
def test_odds_are_the_mean_of_the_best_choices(position, draws):
    hand, melds, gone, size = position.hand, position.melds, with_few_unseen(position, 12), position.hand_size
    unseen = ~CardSet([*hand, *sum(melds, ()), *gone])
    best = [choices(hand, melds, card, gone, draws=draws - 1, hand_size=size)[0].odds for card in unseen]
    assert odds(hand, melds, gone, draws=draws, hand_size=size) == sum(best) / len(best)


@given(any_position)
def test_the_odds_begin_at_the_distance(position):
    cards, size = (position.hand, position.melds, position.gone), position.hand_size
    takes = distance(*cards, hand_size=size)
    assert odds(*cards, draws=(takes or 5) - 1, hand_size=size) == 0
    assert takes is None or odds(*cards, draws=takes, hand_size=size) > 0


def test_counts_beyond_64_bits_are_exact():
    """All is laid, so no card can be taken but to go out, and the chance is that of meeting one of the outs."""
    for melds, size in ("AC 2C 3C / 4D 5D 6D / KC KD KH KS", 10), ("2C 3C 4C / KC KD KH KS", 7):
        unseen, count = 40 - size, len(outs("", melds, hand_size=size))
        for draws in 14, 22, 28, 33, 10**30:
            missed = Fraction(comb(unseen - count, min(draws, unseen)), comb(unseen, min(draws, unseen)))
            assert odds("", melds, draws=draws, hand_size=size) == 1 - missed
    hand, melds = "4H 5H 7S", "AC 2C 3C / KC KD KH KS"
    best = [choices(hand, melds, card, draws=19)[0].odds for card in ~CardSet(f"{hand} {melds.replace('/', '')}")]
    assert odds(hand, melds, draws=20) == sum(best) / 30


def test_choices_are_the_moves_with_an_upcard():
    found = choices("6H", "AC 2C 3C 4C 5C 6C 7C JC QC", "6D", draws=2)
    assert (found[0].move.kind, found[0].odds) == ("out", 1)
    assert {choice.move.kind for choice in found} == {"out", "pass"}
    found = choices(OPENING, None, "3C", "KS", draws=4)
    assert [choice.odds for choice in found] == sorted((choice.odds for choice in found), reverse=True)
    for choice in found:
        laid, let_go = CardSet([card for meld in choice.move.melds for card in meld]), choice.move.card
        let_go = CardSet(["3C" if let_go is None else let_go])
        hand = (CardSet(OPENING) | CardSet("3C")) - laid - let_go
        assert choice.odds == odds(hand, choice.move.melds, let_go | CardSet("KS"), draws=4)
    assert pickle.loads(pickle.dumps(found)) == found
    assert Fraction(found[0].to_dict()["fraction"]) == found[0].odds


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: odds("AC", draws=1), PositionError, "must total 10"),
        (lambda: odds(OPENING, gone="AC", draws=1), PositionError, "AC appears twice"),
        (lambda: odds(OPENING, draws=-1), ValueError, "draws"),
        (lambda: odds(OPENING, draws=1.5), TypeError, "draws"),
        (lambda: choices(OPENING, None, "KS", "KS", draws=1), ValueError, "KS"),
        (lambda: choices(OPENING, None, "AC", draws=1), PositionError, "AC appears twice"),
        (lambda: odds(OPENING, draws=20, seconds=0.05), SearchLimitError, "0.05 seconds"),
        (lambda: odds(OPENING, draws=20, memory_mb=1), SearchLimitError, "1 MB"),
        (lambda: odds(OPENING, draws=20, memory_mb=16), SearchLimitError, "16 MB"),
        (lambda: batch.odds([CardSet(OPENING).mask, 7], draws=1), PositionError, "row 1: .* 10 cards"),
        (lambda: batch.odds(CardSet(OPENING).mask, [0, 3], draws=1), PositionError, "row 1: the table"),
        (lambda: batch.odds([-1], draws=1), ValueError, "row 0"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("size", [7, 10])
def test_a_batch_equals_the_scalar_calls(size):
    holdings, upcards = batch.deal(30, seed=1, hand_size=size)
    pairs = zip(batch.decode(holdings), upcards.tolist(), strict=True)
    expected = [float(odds(hand, gone=[card], draws=4, hand_size=size)) for hand, card in pairs]
    for threads in 1, 3:
        found = batch.odds(holdings, None, 1 << upcards, draws=4, hand_size=size, threads=threads)
        assert (found.dtype, found.tolist()) == (np.float64, expected)


def test_the_command(run):
    typed = "cooncan", "analyze", "6H", "--melds", "AC 2C 3C 4C 5C 6C 7C JC QC", "--draws", 3
    assert "19.31% to go out within 3 upcards, with no opponent: 28/145" in run(*typed).out
    assert run(*typed, "--json").json[0]["fraction"] == "28/145"
    assert run(*typed, "--upcard", "6D", "--json").json[0]["choices"][0]["odds"] == 1
    assert "%  discard" in run("cooncan", "analyze", OPENING, "--upcard", "3C", "--draws", 3).out
