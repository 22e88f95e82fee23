import math
from collections import Counter

import pytest

from milesolver import THOUSAND_MILER, Car, Card, PositionError, State, View, advise, bot, mille_bornes
from milesolver._text.notation import SAFETIES
from tests.milesolver.tables import BOXED, every_preset, names, played_hand, position, rolling


@every_preset
def test_a_sample_is_a_valid_state_with_the_same_view(rules):
    hand = played_hand(2, rules)
    for index, state in [*enumerate(hand)][::-5]:
        view = state.view(index % rules.players)
        sample = view.sample(index)
        assert sample.view(view.seat).to_json() == view.to_json()
        assert State.from_json(sample.to_json()) == sample
        assert view.legal_moves() == (state.legal_moves() if view.seat == state.to_move else [])
        assert view.drawn == (state.drawn if view.seat == state.to_move else None)


@every_preset
def test_hidden_cards_change_nothing_that_a_seat_is_given(rules):
    state = played_hand(4, rules)[30]
    seat = state.to_move
    other = state.view(seat).sample(1)
    assert other.stock != state.stock
    assert other.hands != state.hands
    one, two = state.view(seat), other.view(seat)
    assert (one, hash(one), one.to_json(), one.sample(7)) == (two, hash(two), two.to_json(), two.sample(7))
    assert advise(one, samples=20, seed=3) == advise(two, samples=20, seed=3)
    assert bot("expert", 1)(one) == bot("expert", 1)(two)


@pytest.mark.parametrize("rules", [BOXED, THOUSAND_MILER], ids=repr)
def test_samples_are_uniform(rules):
    state = position("25", "50, 75", stock="100, extra_tank, gas", rules=rules)
    ways = math.comb(4 if rules.auto_safeties else 5, 2) * math.factorial(3)
    view, draws = state.view(0), 100 * ways
    counts = Counter((sample.hands[1], sample.stock) for sample in map(view.sample, range(draws)))
    assert len(counts) == ways
    chi_square = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert abs(chi_square - (ways - 1)) < 3 * math.sqrt(2 * (ways - 1))


def test_a_sample_draws_a_new_reshuffle_seed():
    view = State.deal(1).view(0)
    assert len({view.sample(seed)._seed for seed in range(5)} | {State.deal(1)._seed}) == 6


@every_preset
def test_a_real_table_gives_the_view_of_the_state(rules):
    for state in played_hand(6, rules):
        if state.phase == "play" and state.to_move == 0 and state.stock:
            view = state.view(0)
            table = {"discards": view.discards, "extended_by": view.extended_by, "rules": rules}
            seen = View.from_table(view.hand, view.cars, played=view.played, **table)
            assert (seen.hand_sizes, seen.stock_size) == (view.hand_sizes, view.stock_size)
            assert seen.legal_moves() == view.legal_moves()

            guessed = View.from_table(view.hand, view.cars, stock_size=view.stock_size, **table)
            assert guessed.stock_size == view.stock_size
            miles = [int(card) for card in names(guessed.played) if card.isdigit()]
            assert sum(miles) == sum(card.miles or 0 for card in view.played)
            assert miles.count(200) == sum(car.two_hundreds for car in view.cars)
            assert guessed.sample(1).view(0) == guessed


def test_hands_go_down_in_turn_once_the_stock_is_gone():
    rules = mille_bornes(3)
    view = position("25, 25, 25", "50, 50, 50", "75, 75", rules=rules).view(0)
    assert View.from_table(view.hand, view.cars, discards="", played=view.played, rules=rules) == view


def test_no_sampled_hand_holds_an_automatic_safety():
    view = View.from_table("roll", [Car(), Car()], discards="")
    assert not {Card(name) for name in SAFETIES} & {card for seed in range(50) for card in view.sample(seed).hands[1]}


@pytest.mark.parametrize(
    ("cars", "table", "reason"),
    [
        ([rolling(25), Car()], {"discards": "25," * 10}, "cannot make the cars' miles"),
        ([rolling(), Car()], {"discards": "roll," * 14}, "15 of roll"),
        ([rolling(300), Car()], {"discards": "", "played": "100"}, "played come to 100"),
        ([Car(status="accident"), Car()], {"discards": "", "played": ""}, "accident"),
        ([], {"discards": ""}, "no cars"),
    ],
)
def test_a_table_that_cannot_be(cars, table, reason):
    with pytest.raises(PositionError, match=reason):
        View.from_table("roll", cars, **table)


@every_preset
def test_a_stock_is_assumed_only_if_it_cannot_be_empty(rules):
    accepted = refused = 0
    for view in (state.view(0) for seed in range(30) for state in played_hand(seed, rules) if state.to_move == 0):
        if view.phase == "play":
            table = {"discards": view.discards, "extended_by": view.extended_by, "rules": rules}
            try:
                View.from_table(view.hand, view.cars, **table)
            except PositionError as error:
                refused += "played, or the stock_size" in str(error)
            else:
                assert view.stock_size
                accepted += 1
    assert accepted > 100
    assert refused or rules.draw_discard  # where a game is over too soon


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ({"stock_size": 0}, "with no stock"),
        ({"stock_size": 100}, "leave 99 for the stock, not 100"),
        ({"stock_size": 50, "played": ""}, "leave 99 for the stock, not 50"),
    ],
)
def test_a_stock_that_does_not_fit(table, reason):
    with pytest.raises(PositionError, match=reason):
        View.from_table("roll", [Car(), Car()], discards="", **table)
