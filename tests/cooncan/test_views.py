import json
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooncan import CardSet, Move, PositionError, State, View, mexican
from cooncan.testing import plain, rule_sets, states

any_view = (
    rule_sets().flatmap(states).flatmap(lambda s: st.integers(0, s.rules.players - 1).map(lambda i: (s, s.view(i))))
)


def exchanged(players, gives):
    state = State.deal(1, mexican(players))
    for _ in range(gives):
        state = state.play(state.legal_moves()[0])
    return state


@given(any_view)
def test_a_view_shows_what_the_seat_may_know(pair):
    state, view = pair
    for name in ("rules", "phase", "to_move", "melds", "upcard", "dead", "giver"):
        assert getattr(view, name) == getattr(state, name)
    assert (view.hand, view.stock_size) == (state.hands[view.seat], len(state.stock))
    assert view.hand_sizes == tuple(map(len, state.hands))
    others = [card for seat, table in enumerate(state.melds) if seat != view.seat for meld in table for card in meld]
    assert view.gone == state.dead | CardSet(others)
    assert view.legal_moves() == (state.legal_moves() if view.seat == state.to_move else [])


@given(any_view, st.integers(0, 2**64 - 1))
def test_hidden_cards_make_no_difference(pair, seed):
    _, view = pair
    sample = view.sample(seed)
    assert State.from_json(sample.to_json()) == sample
    for twin in (sample.view(view.seat), View.from_json(view.to_json()), pickle.loads(pickle.dumps(view))):
        assert (twin, hash(twin), twin.to_json(), repr(twin)) == (view, hash(view), view.to_json(), repr(view))
        assert twin.sample(5) == view.sample(5)


def test_gifts_are_secret():
    during, after = exchanged(3, 2), exchanged(3, 3)
    gifts = [str(move) for _, move in after.history]
    assert [plain(move) for _, move in during.view(1).history] == ["give", gifts[1]]
    assert [plain(move) for _, move in during.view(2).history] == ["give", "give"]
    assert [plain(move) for _, move in after.view(0).history] == [gifts[0], "give", gifts[2]]


def test_a_gift_stays_where_it_went():
    state = exchanged(3, 3)
    gift = state.history[1][1].card
    assert all(gift in state.view(1).sample(seed).hands[2] for seed in range(50))
    assert not all(gift in state.view(0).sample(seed).hands[2] for seed in range(50))


def test_a_view_keeps_its_own_pending_gift():
    start = exchanged(2, 0)
    one, other = (start.play(move) for move in start.legal_moves()[:2])
    assert one.view(0) != other.view(0)
    assert one.view(1) == other.view(1)
    sample = one.view(1).sample(1)
    assert [len(hand) for hand in sample.play(sample.legal_moves()[0]).hands] == [8, 8]


def test_samples_are_uniform():
    view, samples = State.deal(1).view(0), 6000
    places = Counter()
    for seed in range(samples):
        state = view.sample(seed)
        places.update([*enumerate(state.stock), *(("hand", card) for card in state.hands[1])])
    assert len(places) == 29 * 20
    expected = {place: samples * (10 if place[0] == "hand" else 1) / 29 for place in places}
    # Chi-squared with 532 degrees of freedom: the mean is 532 and the deviation 33.
    assert 400 < sum((places[place] - mean) ** 2 / mean for place, mean in expected.items()) < 680


@given(states().filter(lambda state: state.to_move == 0))
def test_from_table(state):
    view = state.view(0)
    assert View.from_table(view.hand, view.melds, view.upcard, phase=view.phase, dead=view.dead) == view


def test_impossible_tables():
    hand = CardSet(range(10))
    with pytest.raises(PositionError, match="9 unseen cards cannot fill the other hands"):
        View.from_table(hand, None, "AD", phase="drawn", dead=range(20, 40))
    with pytest.raises(PositionError, match="AC appears twice"):
        View.from_table(hand, [None, "AC AH AS"], "AD", phase="drawn", dead="")
    with pytest.raises(ValueError, match="seat must be from 0 to 1"):
        State.deal(1).view(2)


def test_a_gift_that_the_position_rules_out():
    state = exchanged(3, 3)
    for value, seat, card in (
        (state, 0, state.stock[0]),
        (state.view(0), 0, min(state.hands[0])),
        (state.view(0), 1, 0),
    ):
        fields = json.loads(value.to_json())
        fields["history"][seat][1] = str(Move("give", card=card))
        with pytest.raises(PositionError, match="rules out"):
            type(value).from_json(json.dumps(fields))
