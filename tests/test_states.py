"""`batch.States`: each of its answers is that of the same states taken one at a time."""

import base64
import pickle
from pathlib import Path
from random import Random

import numpy as np
import pytest

import cooncan
import milesolver
from _cardkit.chance import child_seed
from examples import search_bot
from milesolver import mille_bornes

GAMES = [(cooncan, cooncan.STANDARD), (cooncan, cooncan.mexican(3)), (milesolver, milesolver.Rules())]
GAMES += [(milesolver, mille_bornes(players)) for players in (2, 6)]
each_game = pytest.mark.parametrize(("package", "rules"), GAMES, ids=[repr(rules) for _, rules in GAMES])
both = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def some_states(package, rules, level="casual"):
    ends = package.games([level] * rules.players, 2, rules=rules)
    return [state for end in ends for state in package.Record.of(end).states]


def played_out(package, state):
    while not state.is_over:
        state = state.play(package.bot("greedy")(state.view()))
    return state


@each_game
def test_the_arrays_are_those_of_the_states(package, rules):
    given = some_states(package, rules)
    states = package.batch.States(iter(given))
    assert (list(states), states.rules, states[-1]) == (given, rules, given[-1])
    assert states.to_move.tolist() == [-1 if state.is_over else state.to_move for state in given]
    assert states.is_over.tolist() == [state.is_over for state in given]
    np.testing.assert_array_equal(states.returns, [s.returns if s.is_over else [np.nan] * rules.players for s in given])
    if package is cooncan:
        assert states.hands.tolist() == [[hand.mask for hand in state.hands] for state in given]
    else:
        assert states.hands.tolist() == [
            [list(map(hand.count, package.batch.CARDS)) for hand in s.hands] for s in given
        ]
    assert all(package.State.from_json(state.to_json()) == state for state in states[::7])


@each_game
def test_rows_are_dealt_played_and_played_out_as_states_are(package, rules):
    assert list(package.batch.States.deal(3000, 7, rules)[::999]) == [
        package.State.deal(7 + 999 * n, rules) for n in range(4)
    ]
    given, chance = some_states(package, rules) * 12, Random(1)
    moves = [None if state.is_over else chance.choice(state.legal_moves()) for state in given]
    states = package.batch.States(given)
    assert list(states.play(moves)) == [
        state.play(move) if move else state for state, move in zip(given, moves, strict=True)
    ]
    assert list(states) == given
    assert states[::30].play_out().tolist() == [list(played_out(package, state).returns) for state in given[::30]]
    for level in "random", "beginner":
        one, other, third = (states.play_out(level, seed=seed, threads=n) for seed, n in ((1, 1), (1, 3), (2, 1)))
        assert (np.array_equal(one, other), np.array_equal(one, third), np.isnan(one).any()) == (True, False, False)


@each_game
def test_samples_have_the_view_and_are_those_that_advise_tries(package, rules):
    for state in some_states(package, rules, "random")[:-1:23]:
        view = state.view(0)
        uniform, informed = (view.samples(5, seed=3, informed=informed) for informed in (False, True))
        assert list(uniform) == [view.sample(child_seed(3, row)) for row in range(5)]
        assert {sample.view(0) for sample in informed} == {view}
        assert informed == view.sample(1).view(0).samples(5, seed=3)


def test_the_mean_over_samples_is_advises_value():
    view = some_states(milesolver, mille_bornes(4, speed_limit=75))[20].view()
    deals = view.samples(200, seed=1)
    for advice in milesolver.advise(view, samples=200, seed=1):
        assert deals.play(str(advice.move)).play_out()[:, view.seat].mean() == pytest.approx(advice.value)


@pytest.mark.parametrize(("package", "rules"), [GAMES[0], GAMES[3]])
def test_solve(package, rules):
    given = [state for state in some_states(package, rules, "random") if len(state.stock) < 7 or state.is_over]
    values = [
        state.returns[0] if state.is_over else package.solve(state).value * (1 - 2 * state.to_move) for state in given
    ]
    assert package.batch.States(given).solve(threads=3).tolist() == [[value, -value] for value in values]
    with pytest.raises(package.SearchLimitError):
        package.batch.States.deal(10**5, 0, rules).solve(seconds=0.05)


@both
def test_indexing_and_empty_batches(package):
    states = package.batch.States.deal(6, 0)
    assert states[[0, 2, 4]] == states[::2] == states[np.arange(6) % 2 == 0] != states[1::2]
    assert states[np.int64(1)] == package.State.deal(1)
    for empty in states[:0], states[[]], package.batch.States([]), states[0].view().samples(0):
        shapes = empty.to_move.shape, empty.play([]).returns.shape, empty.play_out().shape, empty.hands.shape[:2]
        assert shapes == ((0,), (0, 2), (0, 2), (0, 2))
    for index, error in (6, IndexError), ([9], IndexError), ("0", TypeError), (1.0, TypeError), ((0, 1), TypeError):
        with pytest.raises(error):
            states[index]


@both
def test_refusals(package):
    kind, three = package.batch.States, package.Rules(players=3)
    states, first = kind.deal(2000, 0), package.State.deal(0)
    moves = [state.legal_moves()[0] for state in states]
    with pytest.raises(package.IllegalMoveError, match="row 1500: ") as refusal:
        states.play([*moves[:1500], "decline" if package is cooncan else "extend", *moves[1501:]])
    assert refusal.value.code == "wrong_phase"
    for call, error, words in [
        (lambda: states.play(moves[:5]), package.PositionError, "5 moves for 2,000 states"),
        (lambda: states.play(None), TypeError, "move"),
        (lambda: kind([first, first.view()]), TypeError, "row 1"),
        (lambda: kind([first, package.State.deal(0, three)]), package.PositionError, "row 1"),
        (lambda: kind.deal(10**12, 0), MemoryError, "more than this machine has|allocate"),
        (lambda: first.view().samples(10**12), MemoryError, "more than this machine has|allocate"),
        (lambda: kind.deal(2, 2**64 - 1), ValueError, "seed"),
        (lambda: states.play_out("expert"), ValueError, "compiled code"),
        (lambda: kind.deal(2, 0, three).solve(), package.PositionError, "row 0"),
    ]:
        with pytest.raises(error, match=words):
            call()


@both
def test_a_pickle_is_one_checked_buffer_and_a_stored_one_opens(package):
    """If the stored one fails, `Position` has changed: give it a new `LAYOUT`, and migrate the old."""
    rules = cooncan.mexican(3) if package is cooncan else mille_bornes(3, reshuffle=True)
    stored = base64.b64decode((Path(__file__).parent / package.__name__ / "data" / "states-1.txt").read_text())
    given = []
    for seed, moves in (1, 0), (2, 1), (3, 25), (4, 150):
        given.append(package.State.deal(seed, rules))
        while len(given[-1].history) < moves and not given[-1].is_over:
            given[-1] = given[-1].play(given[-1].legal_moves()[-1])
    states = package.batch.States(given)
    pickled = pickle.dumps(states)
    assert pickle.loads(stored) == pickle.loads(pickled) == states
    assert pickle.loads(stored).play_out().tolist() == states.play_out().tolist()
    with pytest.raises(package.PositionError, match="damaged"):
        pickle.loads(pickled[:-99] + bytes([pickled[-99] ^ 1]) + pickled[-98:])


@each_game
@pytest.mark.parametrize("opponent", [None, "greedy"])
def test_an_environment_starts_from_states(package, rules, opponent):
    given = [state for state in some_states(package, rules) if not state.is_over][::5]
    states, env = package.batch.States(given), package.envs.VectorEnv(len(given), rules, seed=1, opponent=opponent)
    step = env.reset(states=states)
    for row, state in enumerate(given):
        np.testing.assert_equal((step.observations[row], step.action_masks[row]), package.envs.observe(state.view()))
    ended = np.zeros(len(given), bool)
    while not ended.all():
        ended |= (step := env.step(step.action_masks.argmax(axis=1))).terminated
    over = package.batch.States([*given[1:], played_out(package, given[0])])
    for wrong, error in (states[1:], package.PositionError), (over, package.PositionError), (given, TypeError):
        with pytest.raises(error):
            env.reset(states=wrong)


def test_the_example_plays_a_game(monkeypatch):
    monkeypatch.setattr(search_bot, "SAMPLES", 20)
    assert milesolver.match(search_bot.choose, "random", 2, rules=mille_bornes(2)).mean > 0
