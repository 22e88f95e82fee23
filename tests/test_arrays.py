"""`out=`, empty batches, and the plain facts that programs ask for."""

from collections import Counter
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cooncan
import milesolver
from cooncan import batch
from milesolver import Car, Card, reference
from tests.cooncan.known import melded_sets

HOLDINGS, UPCARDS = batch.deal(600, seed=1)
HANDS, CARS = milesolver.batch.encode(["100, roll", "stop"] * 300, [[Car(), Car(75, "rolling")]] * 600)
CALLS = {
    "can_go_coon_can": (batch.can_go_coon_can, HOLDINGS, UPCARDS),
    "outs": (batch.outs, HOLDINGS),
    "distance": (batch.distance, HOLDINGS),
    "points": (batch.points, HOLDINGS),
    "is_ten_card_hole": (batch.is_ten_card_hole, HOLDINGS),
    "canonical": (batch.canonical, HOLDINGS),
    "odds": (partial(batch.odds, draws=3), HOLDINGS),
    "encode": (batch.encode, batch.decode(HOLDINGS)),
    "encode_cards": (batch.encode_cards, UPCARDS),
    "legal_moves": (milesolver.batch.legal_moves, HANDS, CARS),
}
each_call = pytest.mark.parametrize("name", CALLS)


@each_call
def test_answers_go_into_out(name):
    call, *arguments = CALLS[name]
    expected = call(*arguments)
    for out in np.ones_like(expected), np.ones_like(np.repeat(expected, 2, axis=0))[::2]:
        assert call(*arguments, out=out) is out
        assert np.array_equal(out, expected)
    frozen = np.broadcast_to(expected, expected.shape)
    wrong = (expected[1:], ValueError), (expected.astype(complex), TypeError), ([], TypeError), (frozen, ValueError)
    for out, error in wrong:
        with pytest.raises(error, match="out "):
            call(*arguments, out=out)


@pytest.mark.parametrize("call", [batch.outs, batch.points, batch.canonical])
def test_out_may_be_the_input(call):
    sets = batch.winning_sets()
    holdings = (sets & (sets - 1)).reshape(-1, 4)
    assert np.array_equal(call(holdings), call(holdings, out=holdings))


@each_call
@pytest.mark.parametrize("empty", [list, np.array, pd.Series, pl.Series])
def test_an_empty_batch_gives_an_empty_answer_of_the_right_type(name, empty):
    call, *arguments = CALLS[name]
    found, usual = call(*(empty([]) for _ in arguments)), call(*arguments)
    assert (found.dtype, found.shape) == (usual.dtype, (0, *usual.shape[1:]))


@pytest.mark.parametrize("size", [7, 8, 9, 10])
def test_the_winning_sets(size):
    assert np.array_equal(batch.winning_sets(size, out=np.empty_like(melded_sets(size + 1))), melded_sets(size + 1))


def test_the_canonical_mask_is_the_least_renaming():
    suits = [HOLDINGS >> 10 * suit & 1023 for suit in range(4)]
    renamed = [sum(cards << 10 * place for place, cards in enumerate(order)) for order in permutations(suits)]
    assert np.array_equal(batch.canonical(renamed), [np.min(renamed, axis=0)] * 24)
    with pytest.raises(ValueError, match="row 1"):
        batch.canonical([0, 1 << 40])


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series])
def test_a_column_of_upcards(column):
    assert batch.encode_cards(column(["AC", "6♥", "king of spades"])).tolist() == [0, 25, 39]
    with pytest.raises(cooncan.CardError, match="row 1"):
        batch.encode_cards(column(["AC", "8C"]))


def test_what_a_mileage_card_is():
    deck = milesolver.mille_bornes(2).deck
    assert Counter(card.kind for card in deck) == {"mileage": 46, "remedy": 38, "safety": 4, "hazard": 13}
    assert (list(deck), sum(card.miles for card in deck), len(milesolver.Rules().deck)) == (sorted(deck), 3500, 106)
    for card in set(deck):
        mended = reference._pieces.MENDS | {"roll": "stop", "end_of_limit": "speed_limit"}
        remedy = next((Card(remedy) for remedy, hazard in mended.items() if hazard == str(card)), None)
        assert (card.remedy, card.safety) == (remedy, remedy and Card(reference._pieces.SAFETY_FOR[str(card)]))


@pytest.mark.parametrize(
    ("package", "rules"), [(cooncan, cooncan.mexican(3)), (milesolver, milesolver.mille_bornes(3))]
)
def test_the_unseen_cards_and_greedys_preferences(package, rules):
    for state in package.Record.of(next(package.games(["casual"] * 3, 1, rules=rules))).states[:-1]:
        view, other = state.view(), state.view((state.to_move + 1) % 3)
        hidden = [card for seat, hand in enumerate(state.hands) if seat != view.seat for card in hand]
        assert list(view.unseen) == sorted([*hidden, *state.stock])
        liked = package.preferences(view)
        assert (next(iter(liked)), package.preferences(other)) == (package.bot("greedy")(view), {})
        assert list(liked.values()) == sorted(liked.values(), reverse=True)
        assert set(liked) <= set(view.legal_moves())
