import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest

import cooncan
import milesolver
from _cardkit.chance import child_seed
from _cardkit.envs import vector
from tests.envs.games import (
    COMPILED_LEVELS,
    eager,
    encoding_of,
    envs_of,
    in_both_games,
    random_actions,
    under,
    under_all_rules,
    walk,
)


def same(one, other):
    return all(np.array_equal(value, getattr(other, name)) for name, value in vars(one).items())


def endless(rules, row_seed):
    """The steps of a row's games, each with the returns that it brings, if it ends a game."""
    for deal in range(10**6):
        steps = list(walk(rules, child_seed(row_seed, deal), eager(deal)))
        for (state, actions, action), (after, _, _) in pairwise(steps):
            yield state, actions, action, after


@under_all_rules
def test_rows_play_the_games_that_states_do(rules):
    """The rows hold every card and the drafts hold only a view, so this also shows that no hidden card leaks."""
    env = envs_of(rules).VectorEnv(3, rules, seed=9)
    step, rows, endings = env.reset(), [endless(rules, child_seed(9, row)) for row in range(3)], []
    assert not step.rewards.any()
    assert not step.terminated.any()
    while len(endings) < 6 or not np.any(endings):
        states, begun, actions, afters = zip(*map(next, rows), strict=True)
        for row, state in enumerate(states):
            draft = encoding_of(rules).draft(state.view(state.to_move), begun[row])
            assert step.observations[row].tobytes() == draft.observation()
            assert step.action_masks[row].tobytes() == draft.mask()
            assert step.to_move[row] == state.to_move
        step = env.step(actions)
        assert step.terminated.tolist() == [after.is_over for after in afters]
        assert step.rewards.tolist() == [list(after.returns) for after in afters]
        assert not step.truncated.any()
        endings += [after.returns for after in afters if after.is_over]


@under([cooncan.mexican(3), milesolver.mille_bornes(4)])
def test_against_an_opponent_the_learner_keeps_its_seat_for_a_game_and_then_moves_on(rules):
    env, rng = envs_of(rules).VectorEnv(40, rules, opponent=" Random"), np.random.default_rng(0)
    step, paid = env.reset(), 0
    assert set(step.to_move) == set(range(rules.players))
    while paid < 40:
        before, step = (
            step,
            env.step(step.action_masks.argmax(axis=1) if paid % 2 else random_actions(step.action_masks, rng)),
        )
        assert np.array_equal(step.to_move, (before.to_move + step.terminated) % rules.players)
        assert not step.rewards[~step.terminated].any()
        paid += np.count_nonzero(step.rewards[:, 0])


@in_both_games
@pytest.mark.parametrize("opponent", [None, *COMPILED_LEVELS[:2]])
def test_results_do_not_depend_on_threads_or_count(rules, opponent, monkeypatch):
    monkeypatch.setattr(vector, "_CHUNK", 16)
    sizes = [(50, 1), (50, 3), (7, 1)]
    envs = [envs_of(rules).VectorEnv(count, rules, threads=threads, opponent=opponent) for count, threads in sizes]
    steps, rng, endings = [env.reset() for env in envs], np.random.default_rng(0), 0
    while endings < 50:
        actions = random_actions(steps[0].action_masks, rng)
        steps = [env.step(actions[: len(step.to_move)]) for env, step in zip(envs, steps, strict=True)]
        assert same(steps[0], steps[1])
        assert np.array_equal(steps[0].observations[:7], steps[2].observations)
        endings += steps[0].terminated.sum()


@in_both_games
@pytest.mark.parametrize("wrong", ["masked", -1, 400, 2**32, 2**64 - 1])
def test_an_illegal_action_names_its_row_and_changes_no_game(rules, wrong, monkeypatch):
    monkeypatch.setattr(vector, "_CHUNK", 4)
    env, twin = (envs_of(rules).VectorEnv(20, rules) for _ in range(2))
    masks = env.reset().action_masks
    twin.reset()
    actions = masks.argmax(axis=1)
    spoiled = actions.astype(np.int64 if wrong == -1 else np.uint64)
    spoiled[[17, 19]] = masks[17].argmin() if wrong == "masked" else wrong
    reason = (
        rf"action {spoiled[17]} \(.*\) is not legal.* {actions[17]} " if wrong == "masked" else f".*action {wrong}:"
    )
    with pytest.raises(cooncan.IllegalMoveError, match=f"^row 17: {reason}"):
        env.step(spoiled)
    assert same(env.step(actions), twin.step(actions))


@in_both_games
def test_actions_come_in_any_integer_form(rules):
    env = envs_of(rules).VectorEnv(5, rules)
    actions = env.reset().action_masks.argmax(axis=1)
    expected = env.step(actions)
    strided = np.repeat(actions, 2)[::2]
    strided.flags.writeable = False
    for form in (actions.tolist(), actions.astype(np.uint16), actions.astype(">i4"), strided):
        env.reset(seed=0)
        assert same(env.step(form), expected)
    for form in (actions.astype(float), actions > 0, actions.astype(str), None):
        with pytest.raises(TypeError, match="actions must be integers"):
            env.step(form)
    with pytest.raises(ValueError, match="row 0: actions has masked entries"):
        env.step(np.ma.masked_less(actions, 999))
    for form in (actions[:4], actions[:, None], 0):
        with pytest.raises(ValueError, match=r"shape \(5,\)"):
            env.step(form)


@in_both_games
def test_reset_deals_new_games_unless_it_is_seeded(rules):
    env = envs_of(rules).VectorEnv(4, rules, seed=5)
    first, second = env.reset(), env.reset()
    assert not same(first, second)
    assert same(env.reset(seed=5), first)
    assert same(env.reset(), second)
    assert not same(env.reset(seed=6), first)


@in_both_games
def test_steps_can_be_kept_and_changed(rules):
    env, twin = (envs_of(rules).VectorEnv(4, rules) for _ in range(2))
    kept, expected = env.reset(), twin.reset()
    actions = kept.action_masks.argmax(axis=1)
    spoiled = env.step(actions)
    following = twin.step(actions).action_masks.argmax(axis=1)
    spoiled.action_masks[:] = False
    assert same(env.step(following), twin.step(following))
    assert same(kept, expected)


def test_an_interrupted_step_needs_a_reset(monkeypatch):
    def interrupt(work, count, chunk, threads):
        work(0, 1)
        raise KeyboardInterrupt

    env = cooncan.envs.VectorEnv(2)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([275, 275])
    env.reset()
    with monkeypatch.context() as patch:
        patch.setattr(vector, "run_chunks", interrupt)
        with pytest.raises(KeyboardInterrupt):
            env.step([275, 275])
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([275, 275])
    assert env.reset().to_move.tolist() == [0, 0]


def test_threads_that_share_an_environment_take_turns():
    env, twin = (milesolver.envs.VectorEnv(500) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda _: env.reset().observations.tobytes(), range(12)))
    assert sorted(shared) == sorted(twin.reset().observations.tobytes() for _ in range(12))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"count": 0}, ValueError, "count must be from 1"),
        ({"count": 10**12}, ValueError, "count must be from 1"),
        ({"count": 2.0}, TypeError, "count must be an int"),
        ({"count": 2, "rules": "mexican"}, TypeError, "rules must be a"),
        ({"count": 2, "seed": -1}, ValueError, "seed must be"),
        ({"count": 2, "threads": 0}, ValueError, "threads must be"),
        ({"count": 2, "encoding": 2}, ValueError, "no encoding 2"),
        ({"count": 2, "opponent": "expert"}, ValueError, r"compiled code \(random, .*greedy\), not 'expert'"),
    ],
)
@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_wrong_arguments_are_refused(package, arguments, error, message):
    with pytest.raises(error, match=message):
        package.envs.VectorEnv(**arguments)


@in_both_games
def test_the_core_refuses_rows_that_are_not_ready(rules):
    step = envs_of(rules).VectorEnv(2, rules).reset()
    arrays = step.observations, step.action_masks.view("u1"), step.to_move, step.rewards, step.terminated.view("u1")
    games = encoding_of(rules).games(2, rules)
    for actions in (None, np.zeros(2, np.int64)):
        with pytest.raises(ValueError, match="not seeded"):
            games.advance(actions, *arrays, 0, 2)
    with pytest.raises(IndexError):
        games.advance(None, *arrays, 0, 3)
    with pytest.raises(ValueError, match="wrong shapes"):
        games.advance(None, *(array[:1] for array in arrays), 0, 2)


WITHOUT_FRAMEWORKS = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)
import cooncan, milesolver
for package in (cooncan, milesolver):
    package.envs.VectorEnv(2).reset()
    package.envs.policy_bot(lambda observation, mask: mask.argmax())(package.State.deal(0).view(0))
    for adapter in ("aec_env", "gym_env", "register_gymnasium", "register_openspiel"):
        try:
            getattr(package.envs, adapter)()
        except ImportError as error:
            print(str(error).split()[-1])
"""


def test_numpy_is_enough_and_the_adapters_name_their_extras():
    done = subprocess.run([sys.executable, "-c", WITHOUT_FRAMEWORKS], capture_output=True, text=True, check=True)
    assert done.stdout.split() == (['"cooncan[envs]"'] * 3 + ['"cooncan[openspiel]"']) * 2
