import statistics

import pytest

from milesolver import (
    Car,
    CardError,
    PositionError,
    Rules,
    State,
    View,
    _weights,
    advise,
    bot,
    equity,
    mille_bornes,
    solve,
)
from tests.milesolver.tables import BOXED, every_preset, played_hand, position, rolling

HAND = "roll, roll, 200, 100, right_of_way, accident"


@every_preset
def test_every_seat_has_chances_that_add_up_on_any_threads(rules):
    state = played_hand(3, rules)[9]
    for seat in range(rules.players):
        found = equity(state.view(seat), samples=70, seed=1, threads=1)
        assert found == equity(state.view(seat), samples=70, seed=1, threads=3)
        assert found.win + found.draw + found.lose == pytest.approx(1)
        assert found.error > 0
        assert rules.scoring or found.value == pytest.approx(found.win - found.lose / (rules._sides - 1), abs=0.001)


def test_the_true_odds_for_a_seat_that_waits():
    """The mover's one card is the 25 that wins, or one of two rolls; and then the first to draw the 25 wins."""
    state = position("gas", "25", stock="roll, roll", cars=[rolling(975)] * 2, rules=Rules(reshuffle=False), to_move=1)
    found = equity(state.view(0), samples=4000, seed=1)
    assert (found.win, found.draw) == pytest.approx((1 / 3, 0), abs=0.025)


def test_a_value_is_certain_at_the_end_and_in_an_open_endgame():
    state = position("100, stop, 25", "right_of_way, 50, accident", cars=[rolling(550), rolling(600)])
    value = solve(state).value
    assert [(found.value, found.error) for found in map(equity, map(state.view, (0, 1)))] == [(value, 0), (-value, 0)]
    last = played_hand(1, mille_bornes(3))[-1]
    found = equity(last.view(2))
    assert (found.value, found.error, found.win) == (last.returns[2], 0, last.returns[2] > 0)


def test_two_player_values_are_corrected_only_while_the_hand_is_open(monkeypatch):
    settled = position("100, gas", "25", cars=[rolling(900), Car()], stock="gas, 50", extended_by=0).view(0)
    leading = State.deal(1, BOXED, hands=["right_of_way, extra_tank, 200, 200, 100, stop", None])
    leading = leading.play("play right_of_way").play("play extra_tank").view(0)

    def values():
        return [
            [equity(view, samples=300, seed=1).value, advise(view, samples=300, seed=1)[0].value]
            for view in (settled, leading)
        ]

    corrected = values()
    monkeypatch.setattr(_weights, "STRETCH", 0)
    monkeypatch.setattr(_weights, "CAUTION", 0)
    plain = values()
    assert corrected[0] == plain[0]
    assert corrected[1] == pytest.approx([1.04 * value - 0.75 * 2 for value in plain[1]])
    assert min(plain[1]) > 500


def test_a_likely_win_is_not_called_certain():
    hands = ["100, 100, 100, 100, 100, 100", "gas, gas, gas, gas, gas, gas"]
    state = position(*hands, cars=[rolling(400), Car()], stock="25, " * 9 + "25", rules=Rules(goal=600))
    for found in (equity(state.view(0), samples=50, seed=1), advise(state.view(0), samples=50, seed=1)[0]):
        assert (found.value, found.error) == (1, 2 / 50)


@pytest.mark.parametrize("seat", [0, 1])
def test_an_opening_hand_is_worth_what_it_goes_on_to_score(seat):
    found, greedy, returns = equity(HAND, seat=seat, rules=BOXED, samples=3000, seed=1), bot("greedy"), []
    for seed in range(300):
        state = State.deal(seed, BOXED, hands=[HAND, None] if seat == 0 else [None, HAND])
        while not state.is_over:
            state = state.play(greedy(state.view()))
        returns.append(state.returns[seat])
    assert found.value > 300
    assert found.value == pytest.approx(statistics.mean(returns), abs=3.5 * statistics.stdev(returns) / 300**0.5)


def test_the_two_seats_do_not_both_think_that_they_lead():
    """With hands dealt evenly from the unseen cards, each seat would underrate the other's."""
    greedy, sums = bot("greedy"), []
    for seed in range(250):
        state = State.deal(seed, BOXED)
        while not state.is_over and len(state.history) < 30:
            state = state.play(greedy(state.view()))
        sums.append(sum(equity(state.view(seat), samples=40, seed=seed, threads=1).value for seat in (0, 1)))
    assert abs(statistics.mean(sums)) < 60


@pytest.mark.parametrize(
    ("what", "options", "error", "words"),
    [
        ("roll, roll", {}, PositionError, "6|six"),
        ("rool, 25, 25, 25, 25, 25", {}, CardError, "rool"),
        ("200, 200, 200, 200, 200, 25", {}, PositionError, "200"),
        (HAND, {"seat": 2}, ValueError, "seat"),
        (HAND, {"samples": 0}, ValueError, "samples"),
        (State.deal(1), {}, TypeError, "or a hand, not milesolver.State"),
        (State.deal(1).view(0), {"rules": BOXED}, TypeError, "its own seat and rules"),
    ],
)
def test_refusals(what, options, error, words):
    with pytest.raises(error, match=words):
        equity(what, **options)


def test_cards_guessed_as_played_are_guessed_afresh_for_each_sample():
    state = next(
        one
        for seed in range(30)
        for one in played_hand(seed, BOXED)
        if (len(one.stock), one.phase, one.goal) == (9, "play", 700)
    )
    real = state.view()
    cars, trip = real.cars[:: -1 if real.seat else 1], {"goal": real.goal, "rules": BOXED}
    view = View.from_table(real.hand, cars, discards=real.discards, stock_size=9, **trip)
    samples = view.samples(300, seed=1)
    assert len({sample.played for sample in samples}) > 100
    for sample in samples:
        assert State.from_json(sample.to_json()) == sample
        assert (sample.cars, len(sample.stock)) == (view.cars, 9)
        assert sum(card.miles for card in sample.played) == sum(card.miles for card in view.played)
    assert View.from_json(view.with_series(None).to_json()).samples(300, seed=1) == samples
