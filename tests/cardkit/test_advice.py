"""Advice, equity and the experts' race, on moves whose returns are known."""

import statistics
from itertools import cycle, islice

import numpy as np
import pytest

from _cardkit.display.figures import with_error
from _cardkit.opponents.advice import Effort, Scale, Trial, race, rank_moves, weigh_position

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


def trial_of(returns, *, unit=1, lost=None, **known):
    """`returns` has each move's, sample by sample, or a function from the seed to them."""

    def simulate(moves, seed, start, stop, outcomes):
        rows = np.array([found(seed) if callable(found := returns[move]) else found for move in moves]).T[start:stop]
        outcomes[:] = np.stack([rows > 0, rows == 0, rows < 0], axis=2).sum(axis=0, dtype=np.int64).tobytes()
        return rows.astype(np.int32).tobytes()

    scale = Scale(unit=unit, lost=lost)
    return Trial(moves=list(returns), simulate=simulate, scale=scale, usual=lambda _: 1, chunk=lambda _: 1, **known)


EFFORT = Effort(samples=4, seconds=None, seed=0, threads=2)


def test_advice_falls_in_value_and_measures_each_loss_from_the_best(monkeypatch):
    returns = {"favourite": [0, 0, 0, 0], "shadow": [16, -16, 0, -2], "best": [18, -14, 2, 2], "equal": [2, -2, 0, 0]}
    monkeypatch.setattr(Scale, "swing", 0)
    advice = rank_moves(trial_of(returns, unit=2), EFFORT)
    assert [(one.move, one.value, one.loss) for one in advice] == [
        ("best", 1, 0), ("favourite", 0, 1), ("equal", 0, 1), ("shadow", -0.25, 1.25),
    ]  # fmt: skip
    assert advice[0].error == pytest.approx(statistics.stdev([9, -7, 1, 1]) / 2)
    assert (advice[0].loss_error, advice[3].loss_error) == pytest.approx((0, statistics.stdev([1, 1, 1, 2]) / 2))


def test_only_a_proved_value_has_no_error():
    returns = {"lost": None, "doomed": [-1] * 4, "hopeful": [1] * 4, "proved": None}
    proved, hopeful, doomed, lost = rank_moves(trial_of(returns, lost=-1, proved={"proved": 1, "lost": -1}), EFFORT)
    assert (doomed.move, doomed.lose, proved.win) == ("doomed", 1, 1)
    assert (proved.move, proved.error, lost.error, lost.loss_error) == ("proved", 0, 0, 0)
    assert (hopeful.error, hopeful.loss, hopeful.loss_error) == (0.5, 0, 0.5)


def test_an_error_is_never_rounded_to_nothing():
    assert with_error(1, 0.0001, 3, sign="+") == "+1.000 +/- 0.001"
    assert with_error(-0.0001, 0, 3, sign="+") == "+0.000 +/- 0.000"


@pytest.mark.parametrize("lost", [None, -1])
def test_equity_shares_out_the_chances(lost):
    found = weigh_position(trial_of({None: [2, 2, 0, -2]}, unit=2, lost=lost), EFFORT)
    assert (found.value, found.win, found.draw, found.lose) == (0.25, 0.5, 0.25, 0.25)


def test_equity_values_the_best_move_on_other_samples():
    trial = trial_of({"steady": [1] * 4, "lucky": lambda seed: [9 if seed == 0 else 2] * 4})
    assert (rank_moves(trial, EFFORT)[0].value, weigh_position(trial, EFFORT).value) == (9, 2)


@pytest.mark.parametrize("known", [{"proved": {"sure": 5}}, {"assured": {"sure": 5}}])
def test_equity_is_never_below_a_sure_return_and_is_not_then_called_proved(known):
    trial = trial_of({"open": [3] * 4, "sure": [0] * 4}, **known)
    found = weigh_position(trial, EFFORT)
    assert (found.value, found.win, found.error > 0, rank_moves(trial, EFFORT)[0].value) == (5, 1, True, 5)
