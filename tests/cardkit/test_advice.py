"""Advice, equity and the experts' race, on moves whose returns are known."""

import statistics
from itertools import cycle, islice

import numpy as np
import pytest

from _cardkit.display.figures import with_error
from _cardkit.opponents.advice import Effort, Scale, race, rank_moves, weigh_position

LAP = 40


def run_race(returns, budget=4000, **options):
    """`returns` has each move's, sample by sample and then over again. Gives the choice, and each lap's field."""
    fields = []

    def simulate(moves, seed, start, stop):
        fields.append(moves)
        rows = [list(islice(cycle(returns[move]), start, stop)) for move in moves]
        return np.array(rows, np.int32).T.tobytes()

    return race(list(returns), simulate, 0, budget=budget, lap=LAP, doubt=1, optimism=1.5, **options), fields


def test_a_certain_gain_wins_in_one_lap():
    assert run_race({"first": [0], "worse": [-1], "better": [1]}) == ("better", [["first", "worse", "better"]])


def test_an_equal_rival_does_not_displace_the_first_move():
    assert run_race({"first": [1, -1], "same": [1, -1]}) == ("first", [["first", "same"]])


def test_the_budget_goes_to_the_close_choice():
    choice, fields = run_race({"first": [1, -1], "close": [-1, 1], "poor": [-1]})
    assert choice == "first"
    assert fields[1:] == [["first", "close"]] * (len(fields) - 1)
    assert 4000 <= LAP * sum(map(len, fields)) < 4000 + 2 * LAP


def test_a_small_gain_counts_only_once_it_is_a_standard_error():
    returns = {"first": [0], "better": [1] * 21 + [-1] * 19}
    assert [run_race(returns, budget)[0] for budget in (400, 4000)] == ["first", "better"]


def test_a_head_start_counts_as_a_gain():
    returns = {"first": [0], "better": [3]}
    assert [run_race(returns, head_starts=[start, 0])[0] for start in (2, 4)] == ["better", "first"]


def replaying(columns):
    return lambda seed, start, stop: np.array(list(columns), np.int32).T[start:stop].tobytes()


def ranked(returns, *, unit=1, swing=0, **options):
    effort = Effort(samples=4, seconds=None, seed=0, threads=2)
    return rank_moves(
        list(returns), replaying(returns.values()), effort, Scale(unit, swing), usual=1, chunk=1, **options
    )


def test_advice_falls_in_value_and_measures_each_loss_from_the_best():
    returns = {"favourite": [0, 0, 0, 0], "shadow": [16, -16, 0, -2], "best": [18, -14, 2, 2], "equal": [2, -2, 0, 0]}
    advice = ranked(returns, unit=2)
    assert [(one.move, one.value, one.loss) for one in advice] == [
        ("best", 1, 0), ("favourite", 0, 1), ("equal", 0, 1), ("shadow", -0.25, 1.25),
    ]  # fmt: skip
    assert advice[0].error == pytest.approx(statistics.stdev([9, -7, 1, 1]) / 2)
    assert (advice[0].loss_error, advice[3].loss_error) == pytest.approx((0, statistics.stdev([1, 1, 1, 2]) / 2))


def test_only_a_proved_value_has_no_error():
    proved, hopeful, lost = ranked(
        {"hopeful": [1] * 4, "proved": [1] * 4, "lost": [-1] * 4}, swing=2, proved={"proved", "lost"}
    )
    assert (proved.move, proved.error, lost.error, lost.loss_error) == ("proved", 0, 0, 0)
    assert (hopeful.error, hopeful.loss, hopeful.loss_error) == (0.5, 0, 0.5)


def test_an_error_is_never_rounded_to_nothing():
    assert with_error(1, 0.0001, 3, sign="+") == "+1.000 +/- 0.001"
    assert with_error(-0.0001, 0, 3, sign="+") == "+0.000 +/- 0.000"


def test_equity_shares_out_the_chances():
    simulate = replaying([[2, 2, 0, -2], [2, 2, 0, 0], [0, 0, 0, 2]])
    found = weigh_position(simulate, Effort(4, None, 0, 1), Scale(2, 0), usual=1, chunk=3, proved=False)
    error = pytest.approx(statistics.stdev([1, 1, 0, -1]) / 2)
    assert found.to_dict() == {"value": 0.25, "error": error, "win": 0.5, "draw": 0.25, "lose": 0.25}
