"""Whatever a release pickled goes on loading, whole."""

import base64
import hashlib
import json
import pickle
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import cooncan
import milesolver
from tests import pickles

TESTS = Path(__file__).parent


@pytest.fixture(params=sorted(TESTS.glob("*/data/pickles-*.jsonl")), ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def pinned(request):
    rows = {row["name"]: row for row in map(json.loads, request.param.read_text().splitlines())}
    return {"cooncan": cooncan, "milesolver": milesolver}[request.param.parts[-3]], rows


def load(row):
    return pickle.loads(base64.b64decode(row["pickle"]))


def stored_in(rows, made):
    """The first release had fewer kinds of value."""
    found = [(name, value) for name, value in made.items() if name in rows]
    assert len(found) >= 4
    return found


def test_values(pinned):
    package, rows = pinned
    for name, value in stored_in(rows, pickles.values(package)):
        loaded = load(rows[name])
        assert (type(loaded), package.testing.plain(loaded)) == (type(value), package.testing.plain(value)), name
        assert getattr(loaded, "history", None) == getattr(value, "history", None)


def test_results(pinned):
    package, rows = pinned
    for name, value in stored_in(rows, pickles.results(package)):
        loaded = load(rows[name])
        assert type(loaded) is type(value)
        assert pickles.shown(loaded).items() >= rows[name]["fields"].items()


def test_errors_classes_and_functions(pinned):
    package, rows = pinned
    for name in pickles.ERRORS:
        assert (type(load(rows[name])), str(load(rows[name]))) == (getattr(package, name), "why")
    names = [name.removeprefix("name ") for name in rows if name.startswith("name ")]
    assert len(names) > 20
    assert [load(rows[f"name {name}"]) for name in names] == [attrgetter(name)(package) for name in names]
    if "refusal" in rows:
        old, new = load(rows["refusal"]), pickles.refused(package)
        assert (type(old), old.args, old.code) == (type(new), new.args, new.code)


@pytest.mark.parametrize("name", [*(f"bot {level}" for level in pickles.LEVELS), "policy_bot"])
def test_bots_play_as_new_ones_do(pinned, name):
    package, rows = pinned
    if name not in rows:
        pytest.skip("the first release had three levels")
    new = package.envs.policy_bot(pickles.first_legal) if name == "policy_bot" else package.bot(name[4:], 3)
    old, state = load(rows[name]), package.State.deal(2)
    for _ in range(8):
        view = state.view(state.to_move)
        move = old(view)
        assert move == new(view)
        state = state.play(move)


def test_an_environment_plays_on(pinned):
    package, rows = pinned
    old, new = load(rows["aec_env"]), pickles.begun_env(package)
    for _ in range(10):
        np.testing.assert_equal(old.last(), new.last())
        for env in (old, new):
            env.step(pickles.first_legal(None, env.last()[0]["action_mask"]))
    old.reset(), new.reset()
    assert old.render() == new.render()


@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_a_gymnasium_environment_plays_on(package):
    rows = map(json.loads, (TESTS / package.__name__ / "data/pickles-2.jsonl").read_text().splitlines())
    old, new = load(next(row for row in rows if row["name"] == "gym_env")), pickles.begun_gym(package)
    action = pickles.first_legal(None, new.action_masks())
    np.testing.assert_equal([old.step(action), old.reset()], [new.step(action), new.reset()])


def test_openspiel(pinned):
    package, rows = pinned
    new, old = pickles.begun_openspiel(package), load(rows["openspiel state"])
    assert (str(old), old.history(), old.legal_actions()) == (str(new), new.history(), new.legal_actions())
    assert str(load(rows["openspiel game"])) == str(new.get_game())


@pytest.mark.parametrize("name", ["view", "bot greedy", "advice"])
def test_a_pickle_loads_before_any_import(pinned, name):
    stored = base64.b64decode(pinned[1][name]["pickle"])
    script = "import pickle, sys; print(repr(pickle.load(sys.stdin.buffer)))"
    printed = subprocess.check_output([sys.executable, "-c", script], input=stored)
    assert printed.decode().strip() == repr(pickle.loads(stored))


@pytest.mark.parametrize(
    ("stored", "kind"),
    [
        (b"c_cardkit.errors\n_move_card_error\n(Vwhy\ntR(dVcode\nVmalformed\nsb.", cooncan.IllegalMoveError),
        (b"c_cardkit.frames\nMissingValueError\n(Vwhy\ntR.", cooncan.PositionError),
    ],
)
def test_errors_that_had_two_parents(stored, kind):
    assert (type(error := pickle.loads(stored)), str(error)) == (kind, "why")


@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_packed_games_keep_their_meaning(package):
    """They number each move by its place in `legal_moves`, so that order is part of the format."""
    rows = list(map(json.loads, (TESTS / package.__name__ / "data/packed-1.jsonl").read_text().splitlines()))
    assert len(rows) > 4
    for row in rows:
        assert b"_unpack" in base64.b64decode(row["pickle"])
        assert hashlib.sha256(load(row).to_json().encode()).hexdigest() == row["sha256 of the JSON"]


@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_a_packed_game_is_checked_as_it_loads(package):
    unpack, (rules, deck, moves, *rest) = pickles.played(package, package.State.deal(1).rules, 9).__reduce__()
    for damaged in (moves + b"\xff\x00", moves + b"\x00"):
        with pytest.raises(package.PositionError, match="move 10 of the pickled game is not a legal one"):
            unpack(rules, deck, damaged, *rest)
    for damaged in (deck[:1] * len(deck), b"\xff" + deck[1:], deck[:3]):
        with pytest.raises((package.PositionError, package.CardError)):
            unpack(rules, damaged, moves, *rest)
