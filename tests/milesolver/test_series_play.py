"""A hand that knows the score of its game: what it keeps, and how advice and the bots go by it."""

import json
import pickle
from pathlib import Path

import pytest

import milesolver
from _cardkit.cli.table.notes import Notes
from milesolver import (
    Car,
    PositionError,
    Record,
    Series,
    State,
    View,
    advise,
    bot,
    equity,
    explain,
    mille_bornes,
    review,
    solve,
)
from milesolver._game import GAME
from milesolver._screens.saved_games import read_games
from milesolver._weights import game_chances
from tests.milesolver.tables import BOXED, played_hand, position, rolling
from tests.typist import typed

DATA = Path(__file__).with_name("data")
CLOSE = Series(totals=(4400, 4250), hands_played=3)
each_level = pytest.mark.parametrize("level", ["beginner", "casual", "greedy", "expert"])


def played_out(state, moves=1000):
    player = bot("greedy")
    while not state.is_over and len(state.history) < moves:
        state = state.play(player(state.view()))
    return state


def test_the_series_goes_wherever_the_hand_does():
    state = played_out(CLOSE.deal(1), 20)
    view, record = state.view(), Record.parse(str(Record.of(state)))
    stored = pickle.loads(pickle.dumps((state, view, view.sample(1))))
    earlier = [one.view for one in review(view, samples=1).decisions]
    for one in state.start, state.previous, view.sample(1), *stored, stored[0].start, *record.states, *earlier:
        assert one.series == CLOSE
    assert view.to_dict()["series"] == {"target": 5000, "totals": [4400, 4250], "hands_played": 3}


def test_the_series_is_no_part_of_the_position():
    view = played_out(CLOSE.deal(1), 20).view()
    alone = view.with_series(None)
    assert (alone, hash(alone), alone.events, alone.series) == (view, hash(view), view.events, None)
    assert {one.view.series for one in review(alone, samples=1).decisions} == {None}
    assert [json.loads(one.to_json())["version"] for one in (alone, view)] == [2, 3]
    assert advise(alone.with_series(CLOSE), samples=9, seed=1) == advise(view, samples=9, seed=1)


@pytest.mark.parametrize(
    ("series", "error", "words"),
    [
        (Series(mille_bornes(3)), PositionError, "the series is under"),
        (Series(totals=(5000, 0)), PositionError, "is over"),
        ((4400, 4250), TypeError, "Series or None"),
    ],
)
def test_a_series_must_suit_the_hand(series, error, words):
    with pytest.raises(error, match=words):
        State.deal(1, BOXED).view().with_series(series)


def test_a_game_saved_by_a_release_gives_its_hand_the_score():
    tables = [table for table in read_games((DATA / "games-1.json").read_text()).values() if table.series]
    assert [table.state.series for table in tables] == [table.series for table in tables] != []


def with_100_to_go(totals, rules=BOXED):
    cars = [rolling(rules.goal - 100), rolling(300)]
    hands = ["100, 200, 100, 75, stop, roll, gas", "25, 25, 50, gas, roll, roll"]
    state = position(*hands, cars=cars, stock="50, 75, 25, repairs, roll, " * 4 + "accident", rules=rules)
    return state._with_series(Series(rules, totals=totals))


@each_level
def test_no_level_passes_up_the_game_or_finishes_into_a_loss(level):
    for seed in range(8):
        player, state = bot(level, seed), with_100_to_go((4400, 4250))
        assert str(player(state.view())) == "play 100"
        assert str(player(state.play("play 100").view())) == "finish"
        assert str(player(with_100_to_go((1000, 4900)).play("play 100").view())) == "extend"
        assert str(player(with_100_to_go((1000, 4900), mille_bornes(2, goal=1000)).view())) != "play 100"


@each_level
def test_a_safety_is_laid_first_where_only_that_wins_the_game(level):
    rules = mille_bornes(2, goal=1000)
    state = position("100, extra_tank, gas", "25", cars=[rolling(900), rolling(300)], stock="50, 25, 25", rules=rules)
    state = state._with_series(series := Series(rules, totals=(3250, 4700)))
    while not state.is_over:
        state = state.play(bot(level, 1)(state.view()))
    assert series.after(state).winner == 0


@each_level
def test_a_safety_that_starts_the_car_is_laid_to_win_the_game(level):
    hand, cars = "100, right of way, 25, 25, gas, gas, roll", [Car(600, two_hundreds=1), rolling(300)]
    view = View.from_table(hand, cars, discards="", rules=BOXED).with_series(Series(totals=(4400, 4000)))
    assert {str(bot(level, seed)(view)) for seed in range(10)} == {"play right_of_way"}
    best = advise(view, samples=20)[0]
    assert (str(best.move), best.value, best.error) == ("play right_of_way", 1, 0)
    assert explain(view, best.move)[0].code == "wins_game"


def test_advice_is_about_the_game():
    view = with_100_to_go((4400, 4250)).view()
    for then, move in (view, "play 100"), (view.sample(0).play("play 100").view(), "finish"):
        best, found = advise(then, samples=50, seed=1)[0], equity(then, samples=50, seed=1)
        assert (str(best.move), best.value, best.error, best.win) == (move, 1, 0, 1)
        assert (found.value, found.error, found.win, found.lose) == (1, 0, 1, 0)
    finish, extend = sorted(
        advise(with_100_to_go((0, 0)).play("play 100").view(), samples=50), key=lambda one: one.error
    )
    assert (str(finish.move), finish.error > 0, finish.draw, extend.draw) == ("finish", True, 0, 0)
    assert 0.5 < finish.win < 0.9
    assert finish.value == pytest.approx(finish.win - finish.lose)


def test_an_open_endgame_is_solved_for_the_game():
    """A plain search is the judge. `solve` still goes by the hand's points."""
    chances, count = game_chances(BOXED), 0

    def value(state, seat):
        if state.is_over:
            return chances.value(state, seat)
        return (max if state.to_move == seat else min)(value(state.play(move), seat) for move in state.legal_moves())

    for seed in range(40):
        for state in played_hand(seed, BOXED):
            if not state.is_over and not state.stock and sum(map(len, state.hands)) in (4, 5):
                in_game, count = state._with_series(Series(totals=(3900, 4000))), count + 1
                found = {one.move: one.value for one in advise(in_game.view())}
                assert found == {move: value(in_game.play(move), state.to_move) for move in state.legal_moves()}
                assert solve(in_game).value == solve(state).value
    assert count > 10


@pytest.mark.parametrize(
    "series",
    [
        Series(totals=(3000, 1500)),
        Series(totals=(5200, 5200)),
        Series(mille_bornes(3), totals=(3500, 2000, 3000)),
        Series(mille_bornes(4), target=15_000, totals=(0, 3000)),
    ],
    ids=lambda series: str(series.totals),
)
def test_the_chance_of_the_game_is_what_real_games_give(series):
    games, wins, foretold = 500, 0, 0
    for game in range(games):
        now = series
        foretold += equity(now.deal(100 * game).view(1), samples=8, seed=game).win
        while not now.is_over:
            now = now.after(played_out(now.deal(100 * game + now.hands_played)))
        wins += now.winner == 1
    assert foretold / games == pytest.approx(wins / games, abs=0.06)


def test_advise_takes_the_totals(run):
    typed = ("advise", "100, 25, gas", "--miles", 600, "--status", "rolling", "--stock", 50, "--samples", 9, "--json")
    boxed = ("milesolver", *typed, "--rules", "mille-bornes")
    found = run(*boxed, "--totals", "4400,4250").json[0]
    assert (found["advice"][0]["win"], found["reasons"]) == (1, ["It reaches the goal, and finishing wins the game."])
    assert run(*boxed, "--totals", "4400 4250", "--target", 9000).json[0]["advice"][0]["win"] < 1
    for totals, words in ("4400", "2 sides"), ("4,400", "thousands"), ("5000,0", "already won"), ("x", "whole number"):
        assert words in run(*boxed, "--totals", totals).err
    assert "--rules mille-bornes" in run("milesolver", *typed, "--totals", "0,0").err


@pytest.mark.parametrize("players", [2, 3])
def test_a_table_keeps_the_totals_to_the_end_of_the_game(run, tmp_path, players):
    """The player sits second, and types their own total first."""
    series, ends = Series(mille_bornes(players), totals=(1000, 2500, 500)[:players], target=6000), []
    while not series.is_over:
        ends.append(played_out(series.deal(len(ends))))
        series = series.after(ends[-1])
    path, totals = tmp_path / "game.txt", "2500,1000" if players == 2 else "2500,500,1000"
    options = ["--rules", "mille-bornes", "--players", players, "--totals", totals, "--target", 6000]
    for number, end in enumerate(ends, 1):
        lines = [*(["seat 1"] if options else []), *typed(milesolver, end.view(1))]
        outcome = run("milesolver", "table", path, "--samples", 2, *options, stdin="\n".join(lines).encode())
        view, options = Notes.parse(GAME, path.read_text()).last_view(), []
        assert (outcome.err, view, view.series) == ("", end.view(1), end.series)
        assert Notes.parse(GAME, path.read_text()).last_view(number) == view
    assert (len(ends) > 1, f"You {series.totals[1]:,}" in outcome.out, "won the game" in outcome.out) == (True,) * 3
    first = run("milesolver", "review", path, "--hand", 1, "--samples", 2, "--seed", 1, "--json").json[0]
    assert first["decisions"] == review(ends[0].view(1), samples=2, seed=1).to_dict()["decisions"]
    assert "other totals" in run("milesolver", "table", path, "--totals", "0," * (players - 1) + "0").err


def test_a_stored_table_of_two_hands_opens_whole():
    text = (DATA / "table-2.txt").read_text()
    notes = Notes.parse(GAME, text)
    assert (str(notes), notes.last_view(1).series.totals, notes.last_view().series.hands_played) == (
        text,
        (900, 400),
        1,
    )
