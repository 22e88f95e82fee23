import json
import pickle
import random
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from itertools import islice, permutations
from multiprocessing import get_context

import pytest

import cooncan
import milesolver
from _cardkit.chance import child_seed
from _cardkit.opponents.estimates import Returns, share_interval
from _cardkit.parallel.executors import MAX_IN_FLIGHT
from tests.trust.child import finish, start_python

in_both = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])
THREE = [(cooncan, cooncan.mexican(3)), (milesolver, milesolver.mille_bornes(3))]
TWO = [(cooncan, cooncan.STANDARD), (milesolver, milesolver.mille_bornes(4))]


def first(view):
    return view.legal_moves()[0]


def last(view):
    return str(view.legal_moves()[-1])


def middle(view):
    return view.legal_moves()[len(view.legal_moves()) // 2]


@pytest.mark.parametrize(("package", "rules"), THREE)
def test_games_seat_each_player_and_come_in_order(package, rules):
    players = [first, last, middle]
    played = list(package.games(players, 4, seed=5, rules=rules))
    for deal, end in enumerate(played):
        state = package.State.deal(child_seed(5, deal), rules)
        while not state.is_over:
            state = state.play(players[state.to_move](state.view(state.to_move)))
        assert (end, end.history) == (state, state.history)
    assert len(played) == 4


def test_nothing_depends_on_the_executor():
    def results(package, executor):
        seated, entered = [package.bot("random"), "random"], {"mine": package.bot("random"), "f": first, "r": "random"}
        played = [state.to_json() for state in package.games(seated, 12, seed=1, executor=executor)]
        return played, package.tournament(entered, 8, seed=1, executor=executor)

    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as processes:
        for package in (cooncan, milesolver):
            assert results(package, threads) == results(package, processes) == results(package, None)


@pytest.mark.parametrize("threads", [0, 2])
def test_games_are_played_as_they_are_asked_for(threads):
    begun = []

    def counting(view):
        begun.append(view)
        return "pass" if view.phase == "drawn" else "decline"

    with ThreadPoolExecutor(2) as pool:
        endless = cooncan.games([counting, counting], 10**12, executor=pool if threads else None)
        assert not begun
        assert len(list(islice(endless, 3))) == 3
        endless.close()
    assert 3 * 40 <= len(begun) <= 40 * (25 * (MAX_IN_FLIGHT + 1) if threads else 3)


@pytest.mark.parametrize(("package", "rules"), TWO + THREE)
def test_a_tournament_is_every_match_and_its_ratings_fit_them(package, rules):
    players = {"last": last, "first": first, "middle": middle}
    standings = package.tournament(players, 6, seed=2, rules=rules)
    matches = {
        (a, b): package.match(players[a], players[b], 6, seed=2, rules=rules) for a, b in permutations(players, 2)
    }
    assert standings.matches == matches
    values = [rating.value for rating in standings.ratings.values()]
    assert values == sorted(values, reverse=True)
    assert (values[0] > 0, sum(values)) == (True, pytest.approx(0))
    for name, rating in standings.ratings.items():
        margins = [(matches[a, b].mean - matches[b, a].mean) / 2 for a, b in matches if a == name]
        assert rating.value == pytest.approx(sum(margins) / 3)
        assert rating.interval[0] < rating.value < rating.interval[1]


def test_standings_are_a_value():
    standings = cooncan.tournament(["random", "greedy"], 10)
    twin = pickle.loads(pickle.dumps(standings))
    standings.ratings.clear()
    assert (twin, hash(twin)) == (standings, hash(standings))
    match, best = cooncan.match("random", "greedy", 10), standings.ratings["greedy"]
    assert repr(standings) == f"<Standings: 'greedy' {-match.mean / 2:+.3f}, 'random' {match.mean / 2:+.3f}>"
    assert best.interval == pytest.approx((-match.interval[1] / 2, -match.interval[0] / 2))
    plain = standings.to_dict()
    assert json.loads(json.dumps(plain)) == plain
    assert plain["ratings"][0] == {"name": "greedy", "value": best.value, "interval": list(best.interval)}
    assert plain["matches"][1] == {"a": "random", "b": "greedy", **vars(match), "interval": list(match.interval)}


def returns_of(values):
    returns = Returns()
    for value in values:
        returns.add(Fraction(value), 1)
    return returns


def test_equal_results_give_wilsons_interval():
    low, high = share_interval(5, 5)
    assert returns_of([1] * 5).interval(-1, 1) == pytest.approx((2 * low - 1, 2 * high - 1))
    assert cooncan.match(first, first, 20).interval == pytest.approx(
        (-share_interval(0, 20)[1], share_interval(0, 20)[1])
    )


@pytest.mark.parametrize("deals", [2, 5, 20, 80])
@pytest.mark.parametrize("odds", [(1, 1, 1), (1, 3, 36), (1, 38, 1), (10, 1, 10)])
def test_an_interval_holds_the_true_mean_about_as_often_as_it_says(deals, odds):
    rng, mean = random.Random(0), (odds[2] - odds[0]) / sum(odds)
    intervals = [returns_of(rng.choices([-1, 0, 1], odds, k=deals)).interval(-1, 1) for _ in range(200)]
    assert sum(low <= mean <= high for low, high in intervals) >= 0.9 * 200


@pytest.mark.parametrize(
    ("package", "rules", "bounds"),
    [(*TWO[0], (-1, 1)), (*THREE[0], (-0.5, 1)), (milesolver, milesolver.mille_bornes(2), (-4600, 4600))],
)
def test_an_interval_stops_at_the_possible_returns(package, rules, bounds):
    low, high = package.match("greedy", last, 1, rules=rules).interval
    assert (low, high) == pytest.approx(bounds, rel=0.1)
    for deals in (1, 2, 3):
        standings = package.tournament({"a": "greedy", "b": first, "c": last}, deals, rules=rules)
        json.dumps(standings.to_dict(), allow_nan=False)
        assert all(low <= one.interval[0] <= one.mean <= one.interval[1] <= high for one in standings.matches.values())
        assert all(-high < one.interval[0] < one.interval[1] < high for one in standings.ratings.values())


def test_only_a_bot_that_has_reset_is_said_to_be_reset():
    with pytest.raises(RuntimeError, match=r"by seat player a, player b after reset\(\d+\)$"):
        cooncan.match(lambda view: 1 / 0, "random", 1)


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def reset(self, seed):
        pass

    def __call__(self, view):
        return first(view)


def test_a_bot_that_cannot_be_copied_is_named():
    assert cooncan.match(Locked(), last, 2) == cooncan.match(first, last, 2)
    with ThreadPoolExecutor(2) as pool:
        for title, call in {
            "player b": lambda: cooncan.match(last, Locked(), 2, executor=pool),
            "player 1": lambda: cooncan.games([last, Locked()], 2, executor=pool),
            "player 'mine'": lambda: milesolver.tournament({"a": last, "mine": Locked()}, 2, executor=pool),
        }.items():
            with pytest.raises(TypeError, match=rf"^{title} cannot be copied \(.*lock.*has reset\(\) is copied when"):
                call()


def test_a_bot_that_cannot_reach_a_process_is_named():
    with ProcessPoolExecutor(1) as pool, pytest.raises(TypeError, match="player 'mine' cannot be pickled"):
        cooncan.tournament({"a": first, "mine": lambda view: first(view)}, 2, executor=pool)


@in_both
@pytest.mark.parametrize(
    ("call", "players", "error", "message"),
    [
        ("games", ["random"], ValueError, "have 2 seats, so give that many players, not 1"),
        ("games", "random", TypeError, "for each seat, not str"),
        ("games", {"random", "greedy"}, TypeError, "for each seat, not set"),
        ("games", ["random", "clever"], ValueError, "no bot 'clever'"),
        ("games", ["random", "os:getcwd"], ValueError, "no bot 'os:getcwd'"),
        ("games", ["random", 7], TypeError, "a bot or a bot's name, not int"),
        ("tournament", {"a": "random"}, ValueError, "at least 2 players"),
        ("tournament", ["random", "random"], ValueError, "'random' is entered twice"),
        ("tournament", [first, last], TypeError, "needs a name that is text"),
        ("tournament", {"a": first, "b": lambda view: 1 / 0}, RuntimeError, "player 'b' raised ZeroDivisionError"),
    ],
)
def test_wrong_players_are_refused_at_once(package, call, players, error, message):
    with pytest.raises(error, match=message):
        getattr(package, call)(players, 2)


BOTS = """\
import threading
def first(view):
    print("thinking")
    return view.legal_moves()[0]
def broken(view):
    return 1 / 0
class Last:
    def __init__(self): self.lock = threading.Lock()
    def reset(self, seed): pass
    def __call__(self, view): return view.legal_moves()[-1]
locked = Last()
number = 3
"""


@pytest.fixture
def _own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(BOTS)
    (tmp_path / "own_slip.py").write_text("\nimport a_missing_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


@pytest.mark.usefixtures("_own_bots")
@in_both
def test_the_commands_take_a_users_own_bots(run, package):
    program, players = package.__name__, {"own_bots:first": first, "./own_bots.py:Last": last, "random": "random"}
    standings = package.tournament(players, 4, seed=3)
    outcome = run(program, "tournament", *players, "--deals", 4, "--seed", 3, "--threads", 2, "--json")
    assert outcome.json == [{"deals": 4, "seed": 3, **standings.to_dict()}]
    rows = [line.split() for line in run(program, "tournament", *players, "--deals", 4, "--seed", 3).out.splitlines()]
    assert [row[:2] for row in rows[2:]] == [[name, f"{one.value:+z.3f}"] for name, one in standings.ratings.items()]
    outcome = run(program, "match", "own_bots:first", "own_bots:locked", "--deals", 4, "--threads", 1, "--json")
    assert outcome.json[0].items() >= package.match(first, last, 4).to_dict().items()


@pytest.mark.usefixtures("_own_bots")
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("clever", "or give your own as module:function"),
        ("own_bots:", "such as mybot:play"),
        ("no_such_bots:play", "No module named 'no_such_bots'"),
        ("own_bots:frist", "has no attribute 'frist'"),
        ("own_slip:play", "own_slip.py, line 2: ModuleNotFoundError: No module named 'a_missing_library'"),
        ("own_bots:number", "is not a bot"),
        ("own_bots:locked", "one game at a time, with --threads 1"),
        ("own_bots:broken", "own_bots.py, line 6: player 'own_bots:broken' raised ZeroDivisionError"),
        ("random", "entered twice"),
    ],
)
def test_a_bot_that_cannot_play_is_one_message(run, name, message):
    outcome = run("cooncan", "tournament", "random", name, "--threads", 2)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize("name", ["bot", "random"])
def test_two_versions_of_a_bot_are_two_bots(tmp_path, name):
    for folder, choice in (("new", 0), ("old", -1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "taste.py").write_text(f"CHOICE = {choice}")
        (tmp_path / folder / f"{name}.py").write_text("import taste\nplay = lambda v: v.legal_moves()[taste.CHOICE]")

    def play(*folders):
        bots = [f"{tmp_path / folder / name}.py:play" for folder in folders]
        return finish(start_python("-m", "cooncan", "match", *bots, "--deals", "20", "--json"))

    expected = cooncan.match(lambda view: view.legal_moves()[0], lambda view: view.legal_moves()[-1], 20)
    assert json.loads(play("new", "old")[1])["mean"] == expected.mean != 0
    status, _, errors = play("new", "gone")
    assert (status, "there is no file" in errors) == (2, True)


def test_a_late_import_of_a_module_that_two_bots_have_is_refused(tmp_path):
    for version in ("old", "new"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "late.py").write_text("def play(view):\n    import brain\n    return brain.pick(view)\n")
        (tmp_path / version / "brain.py").write_text("pick = lambda view: view.legal_moves()[0]\n")
    bots = [f"{tmp_path / version}/late.py:play" for version in ("old", "new")]
    status, _, errors = finish(start_python("-m", "cooncan", "match", *bots))
    assert (status, "two bots have a module brain" in errors) == (2, True)
