import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from _cardkit.opponents import advice as sampling
from benchmarks.milesolver import tune
from benchmarks.milesolver.racer import racer
from milesolver import (
    Car,
    Move,
    PositionError,
    Rules,
    State,
    advise,
    bot,
    equity,
    match,
    mille_bornes,
    move_values,
)
from milesolver._core.practice import margin
from milesolver._core.simulation import Evaluator
from milesolver.testing import rule_sets
from tests.milesolver.tables import BOXED, every_preset, played_hand, position, rolling

LEVELS = ["random", "beginner", "casual", "greedy", "expert"]
GREEDY = LEVELS.index("greedy")


@every_preset
def test_advice_covers_every_move_and_is_the_same_on_any_threads(rules):
    view = State.deal(5, rules).view(0)
    advice = advise(view, samples=100, seed=1, threads=1)
    assert sorted(str(one.move) for one in advice) == sorted(map(str, view.legal_moves()))
    assert advice == advise(view, samples=100, seed=1, threads=3) != advise(view, samples=100, seed=2)
    assert [one.loss for one in advice] == sorted(advice[0].value - one.value for one in advice)
    assert min(one.error for one in advice) > 0 == advice[0].loss_error


def test_advice_gives_the_true_odds():
    """Whoever gets the 25 wins. It is in the other hand, or one of the next two cards drawn."""
    rules = Rules(reshuffle=False)
    state = position("gas", "25", stock="roll, roll", cars=[rolling(975)] * 2, rules=rules)
    (only,) = advise(state.view(0), samples=4000, seed=1)
    assert only.error == pytest.approx((8 / 9 / 4000) ** 0.5, rel=0.05)
    assert only.value == pytest.approx(-1 / 3, abs=3 * only.error)


def test_advice_is_exact_once_the_stock_is_gone():
    state = position("100, stop, 25", "right_of_way, 50, accident", cars=[rolling(550), rolling(600)])
    advice = advise(state.view(0))
    assert {one.move: one.value for one in advice} == move_values(state)
    assert advice[0].value == max(one.value for one in advice)
    assert {one.error for one in advice} == {0}


def test_advice_reads_a_discard_as_having_nothing_to_play():
    cars, hand = [Car(), Car()], "gas, gas, 100, 100, 100, 100, 100"
    told = position("repairs", hand, stock="repairs, " * 5 + "roll", cars=cars, to_move=1).play("discard gas")
    untold = position(*told.hands, stock=told.stock, cars=cars, discards=told.discards)
    assert told == untold
    with_history, without = (advise(state.view(0), samples=2000, seed=1)[0] for state in (told, untold))
    assert with_history.value > without.value + 4 * without.error


def test_advice_with_seconds_samples_until_the_time_is_up(clock):
    view, errors = State.deal(1).view(0), []
    for seconds in (2, 20):
        looks = clock(sampling)
        errors.append(advise(view, seconds=seconds, seed=1, threads=1)[0].error)
        assert looks[-1] == seconds + 1
    assert 0 < errors[1] < errors[0] / 2


def test_a_seat_that_is_not_to_move_gets_no_advice_and_no_move():
    view = State.deal(1).view(1)
    assert advise(view) == []
    with pytest.raises(PositionError, match="seat 0 is to move"):
        bot("expert")(view)


def test_bots_and_advice_refuse_a_state():
    for ask in (advise, bot("random")):
        with pytest.raises(TypeError, match="View"):
            ask(State.deal(1))


@pytest.mark.parametrize("name", LEVELS[1:])
@every_preset
def test_a_win_on_the_table_is_taken(name, rules):
    for miles in (25, 50, 75, 100, 200):
        cars = [rolling(rules.goal - miles), *[rolling(rules.goal - 25), rolling(600), rolling()][: rules._sides - 1]]
        hands = [f"{miles}, 25, stop, accident, speed_limit", *["roll"] * (rules.players - 1)]
        state = position(*hands, cars=cars, stock="gas, 50", rules=rules)
        move = bot(name, 1)(state.view(0))
        if name == "expert" and rules.scoring and str(move) != f"play {miles}":  # it may wait for delayed action
            values = {one.move: one.value for one in advise(state.view(0), samples=300, seed=1)}
            assert values[move] > values[Move.parse(f"play {miles}")]
        else:
            assert str(move) == f"play {miles}"


def test_expert_waits_to_finish_where_that_scores_more():
    """The other car can never move, and one more turn empties the stock, for the bonus of delayed action."""
    rules, cars = mille_bornes(2, goal=1000), [rolling(900), Car(100)]
    view = position("100, gas", "25, 25", cars=cars, stock="50, 50", rules=rules).view(0)
    assert [str(bot(name, 1)(view)) for name in ("greedy", "expert")] == ["play 100", "discard gas"]


def test_expert_finishes_when_the_last_card_has_been_played():
    state = position("100", "", "", cars=[rolling(600), Car(), Car()], rules=mille_bornes(3)).play("play 100")
    assert str(bot("expert", 1)(state.view())) == "finish"


def test_expert_finds_a_move_that_greedy_rates_last():
    state = State.deal(12)
    for _ in range(75):
        state = state.play(bot("greedy")(state.view()))
    assert {str(bot("expert", seed)(state.view())) for seed in range(5)} == {"play 50"}


def test_the_expert_scores_its_safeties_before_it_wins():
    state = position("100, extra_tank", "25", cars=[rolling(900), Car()], stock="gas", rules=mille_bornes(2, goal=1000))
    while not state.is_over:
        state = state.play(bot("expert", 1)(state.view(0)))
    assert (state.winner, state.scores[0].safeties) == (0, 100)


def test_the_expert_waits_for_a_safe_trip_when_that_is_proved_better():
    state = position("100, 100, 200", "25, 50, 75", cars=[rolling(800), Car(100)], extended_by=0)
    assert (str(bot("greedy")(state.view(0))), str(bot("expert", 1)(state.view(0)))) == ("play 200", "play 100")


@pytest.mark.parametrize("name", ["random", "beginner", "expert"])
def test_a_seed_repeats_a_bot(name):
    views = [state.view(state.to_move) for state in played_hand(1, BOXED)[-12:-1]]
    one, two = bot(name, 9), pickle.loads(pickle.dumps(bot(name, 9)))
    assert list(map(one, views)) == list(map(two, views))


@every_preset
def test_each_level_beats_the_one_below(rules):
    for weaker, stronger in pairwise(LEVELS[:-1]):
        assert match(stronger, weaker, 800 // rules._sides, rules=rules).mean > 0


@pytest.mark.parametrize("name", ["beginner", "casual"])
def test_the_weak_levels_overlook_plays_but_keep_their_best_cards(name):
    rules, thrown = mille_bornes(2), Counter()
    view = position(
        "100, stop, roll, gas, 200, 50, 75",
        "25",
        cars=[rolling(safeties="extra_tank"), rolling()],
        stock="50, " * 8 + "75",
        rules=rules,
    ).view(0)
    player = bot(name, 1)
    thrown.update(str(move.card) for _ in range(2000) if (move := player(view)).kind == "discard")
    assert set(thrown) <= {"gas"}
    assert 0 < sum(player(view).card != bot("greedy")(view).card for _ in range(100)) < 100


@settings(max_examples=30)
@given(rule_sets())
def test_the_bots_play_legally_under_any_rules(rules):
    result = match("beginner", "greedy", 1, rules=rules)
    assert result.wins + result.losses + result.draws == rules._sides
    assert advise(State.deal(1, rules).view(0), samples=4, seed=1)
    assert equity(State.deal(1, rules).view(1), samples=4, seed=1).error > 0


def test_a_match_does_not_depend_on_its_executor():
    rules = mille_bornes(2, goal=200)
    with ThreadPoolExecutor(2) as pool:
        assert match("expert", racer, 2, rules=rules, executor=pool) == match("expert", racer, 2, rules=rules)


def test_an_unknown_bot():
    with pytest.raises(ValueError, match="random, beginner, casual, greedy, expert"):
        match("clever", "random", 1)


def test_tuning_learns_to_play_and_repeats_from_its_seed():
    learned = tune.tune("two_players", rounds=4, seed=1)
    assert np.array_equal(tune.tune("two_players", rounds=1, seed=2), tune.tune("two_players", rounds=1, seed=2))
    untaught = tune.tune("two_players", rounds=0, seed=1)
    assert (
        margin(BOXED, Evaluator(learned.tobytes()), GREEDY, Evaluator(untaught.tobytes()), GREEDY, seed=1, deals=200)
        > 0.2
    )
