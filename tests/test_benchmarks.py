from importlib import import_module

import numpy as np
import pytest

import cooncan
import milesolver
from _cardkit.harness import Figure, Ratio, repeated, typical
from benchmarks import calibration, corrections, hindsight
from benchmarks.__main__ import PACKAGED, SECTIONS, SLOW_SECTIONS
from benchmarks.milesolver.mille import with_history
from milesolver._bench import moves


def test_several_runs_give_the_median_ratio_with_its_own_times():
    runs = [Ratio("work", ours, "peer", peer) for ours, peer in ((1, 9), (4, 8), (2, 10), (1, 7))]
    assert typical(runs) == Ratio("work", 2, "peer", 10, reach=(2, 9))
    assert typical(runs[:1]) == runs[0]
    assert typical([Figure("size", "1 KB"), Figure("size", "2 KB")]).value == "1 KB"


def test_only_a_section_with_a_ratio_is_repeated():
    sizes, peers = iter(["1 KB", "2 KB", "3 KB"]), iter([9, 2, 5, 7])
    assert repeated(lambda: [Figure("size", next(sizes))], 3) == [Figure("size", "1 KB")]
    assert list(sizes) == ["2 KB", "3 KB"]
    assert repeated(lambda: [Ratio("work", 1, "peer", next(peers))], 3) == [Ratio("work", 1, "peer", 5, reach=(2, 9))]
    assert list(peers) == [7]


@pytest.mark.parametrize("rules", [cooncan.STANDARD, milesolver.mille_bornes(2, goal=200)], ids=["cooncan", "mileage"])
def test_hindsight_keeps_the_mean_return_and_has_less_luck(rules, monkeypatch):
    """`beginner` stands in for `expert` in seat 0, so the gains are large, and `greedy`'s games alone would miss."""
    package, rows = hindsight.package_of(rules), []
    real_bot = package.bot
    monkeypatch.setattr(package, "bot", lambda name, seed=None: real_bot(name.replace("expert", "beginner"), seed))
    monkeypatch.setitem(hindsight.ORDERS, package, 16)
    for seed in range(600):
        turns = list(hindsight.with_experts(rules, seed, [0]))
        first = turns[0]
        real = turns[-1].state.play(turns[-1].move).returns[first.state.to_move]
        rows.append((real, hindsight.prospect(turns, seed), hindsight.hindsight(first.state, first.move, seed)[0]))
    real, prospects, without_gains = np.array(rows).T
    reach = 3 * np.std(real - prospects) / len(rows) ** 0.5
    assert prospects.mean() == pytest.approx(real.mean(), abs=reach)
    assert without_gains.mean() != pytest.approx(real.mean(), abs=reach)
    assert prospects.std() < real.std()


def test_the_correction_is_fitted_over_deals_and_not_their_repeated_rows():
    rng, truth = np.random.default_rng(1), np.array([0.03, 0.4])
    terms = np.column_stack([rng.normal(0, 1000, 2000), -rng.uniform(0, 88, 2000)])
    rows = np.column_stack([terms, terms @ truth + rng.normal(0, 50, 2000)])
    constants, reaches = corrections.fit(list(rows[:, None]))
    assert np.all(abs(constants - truth) < 1.5 * reaches)
    assert np.all(reaches < truth / 5)
    assert corrections.fit(list(rows[:, None].repeat(5, axis=1)))[1] == pytest.approx(reaches)


@pytest.mark.parametrize("game", corrections.FITS)
def test_the_fitted_terms_are_those_that_equity_uses(game):
    package, rules, *_ = calibration.GAMES[game]
    view, (names, terms_of, _) = package.State.deal(2, rules).view(1), corrections.FITS[game]
    mean, *terms = terms_of(view, 1)
    corrected = mean + np.dot([getattr(package._weights, name) for name in names], terms)
    assert package.equity(view, samples=calibration.SAMPLES, seed=1).value == pytest.approx(corrected)
    assert corrected != pytest.approx(mean)


def test_a_view_read_from_milles_screen_takes_its_history():
    cars = [milesolver.Car(), milesolver.Car(0, "rolling")]
    view = milesolver.View.from_table("100, 25, gas, stop, 50, roll, 75", cars, discards="")
    told = with_history(view, [(1, "play roll")])
    assert (told, [(seat, str(move)) for seat, move in told.history]) == (view, [(1, "play roll")])


@pytest.mark.parametrize("package", ["cooncan", "milesolver"])
def test_the_bench_command_gives_tables_or_json(run, package, monkeypatch):
    monkeypatch.setattr(f"{package}._bench.states.SAMPLES", 20)
    (found,) = run(package, "bench", "states", "--json").json
    assert (found["section"], found["kind"], found["times"]) == ("states", "ratio", found["peer"] / found["ours"])
    assert "expert's own loop" in run(package, "bench", "states").out
    assert "'states'" in run(package, "bench", "nothing").err


@pytest.mark.parametrize(("name", "rules"), (moves.PRESETS | moves.BOXES).items())
def test_moves_can_be_timed_under_every_preset(name, rules, monkeypatch):
    monkeypatch.setattr(moves, "POSITIONS", 40)
    monkeypatch.setattr(moves, "PERFT_DEPTH", 2)
    monkeypatch.setattr(moves, "positions", moves.positions.__wrapped__)
    assert {len(cars) for _, cars, _ in moves.positions(rules)} == {len(milesolver.State.deal(1, rules).cars)}
    assert [timed(name, rules).name for timed in (moves._legal_moves, moves._batch, moves._perft)] == [
        f"{name}: {call}" for call in ("legal_moves", "batch.legal_moves", "perft, a line")
    ]


@pytest.mark.parametrize("section", [*SECTIONS, *SLOW_SECTIONS])
def test_every_section_can_be_loaded(section):
    assert callable(import_module(PACKAGED.get(section, f"benchmarks.{section}")).measure)
