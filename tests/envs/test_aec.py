import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import cooncan
from tests.envs.games import eager, encoding_of, envs_of, in_both_games, under_presets, walk


# PettingZoo advises against any observation that is a dict, although that is its own way to give a mask.
@pytest.mark.filterwarnings("ignore:Observation space for each agent", "ignore:Observation is not a NumPy")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@under_presets
def test_pettingzoo_accepts_it(rules):
    api_test(envs_of(rules).aec_env(rules), num_cycles=200)
    seed_test(lambda: envs_of(rules).aec_env(rules), num_cycles=20)


@in_both_games
def test_pettingzoo_accepts_its_rendering(rules):
    render_test(envs_of(rules).aec_env)


@under_presets
def test_it_plays_the_game_that_a_state_does_and_pays_every_seat(rules):
    games = (list(walk(rules, seed, eager(seed))) for seed in range(200))
    seed, steps = next((seed, steps) for seed, steps in enumerate(games) if any(steps[-1][0].returns))
    env = envs_of(rules).aec_env(rules)
    env.reset(seed=seed)
    for state, actions, action in steps:
        for seat, agent in enumerate(env.possible_agents):
            draft = encoding_of(rules).draft(state.view(seat), actions if seat == state.to_move else ())
            seen = env.observe(agent)
            assert (seen["observation"].tobytes(), seen["action_mask"].tobytes()) == (draft.observation(), draft.mask())
        if action is not None:
            assert env.agent_selection == f"player_{state.to_move}"
            assert env.last(observe=False)[1:4] == (0, False, False)
            env.step(action)
    paid = {}
    for agent in env.agent_iter():
        _, paid[agent], terminated, truncated, _ = env.last()
        assert (terminated, truncated) == (True, False)
        env.step(None)
    assert paid == dict(zip(env.possible_agents, state.returns, strict=True))


@in_both_games
def test_a_wrong_action_is_refused_and_changes_nothing(rules):
    env = envs_of(rules).aec_env(rules, render_mode="ansi")
    for call in (env.render, lambda: env.step(0), lambda: env.observe("player_0")):
        with pytest.raises(RuntimeError, match="call reset"):
            call()
    env.reset(seed=3)
    before, mask = env.render(), env.last()[0]["action_mask"]
    for action in (mask.argmin(), -1, len(mask), 2**70, -(2**70)):
        with pytest.raises(cooncan.IllegalMoveError, match="action"):
            env.step(action)
    for action in (None, True, 1.0, "pass"):
        with pytest.raises(TypeError, match="an action must be an int"):
            env.step(action)
    with pytest.raises(ValueError, match="no agent 'player_2'"):
        env.observe("player_2")
    assert env.render() == before


@in_both_games
def test_a_seed_settles_later_deals_and_copies_play_on_alone(rules):
    env = envs_of(rules).aec_env(rules, render_mode="ansi")

    def deals(seed):
        return [env.reset(seed=given) or env.render() for given in (seed, None, None)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2)}) == 6
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert twin.render() == env.render()
        twin.step(twin.last()[0]["action_mask"].argmax())
        assert twin.render() != env.render()


@in_both_games
def test_copies_deal_alike_only_once_they_are_seeded(rules):
    env = envs_of(rules).aec_env(rules, render_mode="ansi")

    def next_deals():
        copies = copy.deepcopy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env))
        return {twin.reset() or twin.render() for twin in copies}

    assert len(next_deals()) == 3
    env.reset()
    assert len(next_deals()) == 3
    env.reset(seed=4)
    assert len(next_deals()) == 1


@in_both_games
def test_wrong_arguments_are_refused(rules):
    with pytest.raises(ValueError, match="render_mode must be"):
        envs_of(rules).aec_env(render_mode="rgb_array")
    with pytest.raises(ValueError, match="no encoding 2"):
        envs_of(rules).aec_env(encoding=2)
    with pytest.raises(TypeError, match="rules must be a"):
        envs_of(rules).aec_env(None)


@in_both_games
@pytest.mark.parametrize("everyone", [True, False])
def test_truncated_agents_leave(rules, everyone):
    env = envs_of(rules).aec_env(rules)
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(env.agents if everyone else [env.agent_selection], True)
    for _ in env.agent_iter(10):
        assert env.last()[1:4] == (0, False, True)
        env.step(None)
    assert env.agents == []
