import re
from collections import Counter

import pytest

from cooncan import Move, State, match, mexican, solve

HAND = "2C 3C 7C QC 4D 4H 5H KH 6S JS"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_printed_line_replays_to_its_value(run, seed):
    shown = run("cooncan", "solve", "--seed", seed).out
    state = State.deal(seed)
    for move in re.findall(r"^ *\d+\. seat \d  \w+ +\S+ +(.*)$", shown, re.M):
        state = state.play(move)
    assert state.is_over
    assert int(shown.split()[-1]) == state.returns[0] == solve(State.deal(seed)).value


def test_solve_takes_a_seed_typed_cards_or_a_saved_state(run, tmp_path):
    state = State.deal(4)
    (tmp_path / "state.json").write_text(state.to_json(), "utf-16")
    stock = " ".join(map(str, [state.upcard, *state.stock]))
    ways = (
        ["--seed", 4],
        ["--state", tmp_path / "state.json"],
        ["--hand", state.hands[0], "--hand", state.hands[1], "--stock", stock],
    )
    for way in ways:
        (answer,) = run("cooncan", "solve", *way, "--json").json
        assert tuple(map(Move.parse, answer["line"])) == solve(state).line


def test_census(run):
    (report,) = run("cooncan", "census", "--deals", 60, "--seed", 10, "--json").json
    values = Counter(solve(State.deal(seed)).value for seed in range(10, 70))
    assert [report[name]["count"] for name in ("leader", "dealer", "tableau")] == [values[1], values[-1], values[0]]
    low, high = report["leader"]["interval"]
    assert low < report["leader"]["share"] < high < low + 0.26
    assert "not the same as real play" in run("cooncan", "census", "--deals", 2).out


def test_advise(run):
    options = "--samples", 50, "--seed", 1
    shown = run("cooncan", "advise", HAND, "--upcard", "4C", *options)
    assert (shown.status, shown.out.splitlines()[1].split()[0]) == (0, "discard")
    table = "--upcard", "4C", "--phase", "offered", "--opponent", "5C 5D 5S", "--opponent", "AC AD AH", "--dead", "KS"
    moves = [one["move"] for one in run("cooncan", "advise", HAND, *table, *options, "--json").json[0]["advice"]]
    assert "decline" in moves
    (once,) = run("cooncan", "advise", HAND, "--upcard", "4C", "--samples", 1, "--json").json
    assert min(one["error"] for one in once["advice"]) >= 1
    saved = State.deal(1, mexican()).view(0).to_json().encode()
    assert len(run("cooncan", "advise", "--view", "-", *options, "--json", stdin=saved).json[0]["advice"]) == 8


def test_match(run):
    (report,) = run("cooncan", "match", "greedy", "random", "--deals", 20, "--rules", "mexican", "--json").json
    assert report["mean"] == match("greedy", "random", 20, rules=mexican()).mean


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["solve"], "give --seed"),
        (["solve", "--seed", -1], "seed must be"),
        (["solve", "--seed", 1, "--stock", "AC"], "not both"),
        (["solve", "--hand", HAND, "--stock", "AC"], "twice"),
        (["solve", "--state", "-"], "not valid JSON"),
        (["advise", HAND], "give your hand and the upcard"),
        (["advise", HAND, "--upcard", "4C", "--dead", "AC", "--dead=AD"], "--dead is given twice"),
        (["advise", HAND, "--upcard", "4C", "--dead", "AC", "AD"], "'AD' is apart from the hand"),
        (["advise", HAND, "--view", "-"], "not both"),
        (["match", "greedy", "genius"], "no bot 'genius'"),
        (["match", "greedy", "random", "--players", 4], "leave no stock"),
    ],
)
def test_wrong_input_is_one_message(run, arguments, reason):
    outcome = run("cooncan", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert reason in outcome.err
