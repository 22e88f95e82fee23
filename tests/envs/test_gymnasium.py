import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import cooncan
import milesolver
from tests.envs.games import (
    COMPILED_LEVELS,
    envs_of,
    in_both_games,
    package_of,
    random_actions,
    under,
    under_all_rules,
)

IDS = {
    "cooncan/Conquian-v0": cooncan.STANDARD,
    "milesolver/ThousandMiler-v0": milesolver.THOUSAND_MILER,
    "milesolver/MilleBornes-v0": milesolver.mille_bornes(2),
}
under_every_id = pytest.mark.parametrize("name", IDS)


@pytest.fixture(autouse=True)
def _registered():
    cooncan.envs.register_gymnasium()
    milesolver.envs.register_gymnasium()


def twins(rules, count, mode=AutoresetMode.NEXT_STEP, opponent="random", **others):
    """The compiled environment, and Gymnasium's own loop over the plain one."""
    name = "cooncan/Conquian-v0" if package_of(rules) is cooncan else "milesolver/ThousandMiler-v0"
    options = {"rules": rules, "opponent": opponent, **others}
    plain = gymnasium.make_vec(name, count, "sync", {"autoreset_mode": mode}, disable_env_checker=True, **options)
    return gymnasium.make_vec(name, count, autoreset_mode=mode, **options), plain


def assert_same_infos(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key in (key for key in theirs if not key.startswith("_")):
        rows = theirs[f"_{key}"]
        assert np.array_equal(ours[f"_{key}"], rows)
        if key == "final_info":
            assert_same_infos(ours[key], theirs[key])
        else:
            assert ours[key].dtype == theirs[key].dtype
            assert np.array_equal(np.stack(ours[key][rows]), np.stack(theirs[key][rows]))


def alike(envs, call):
    ours, theirs = map(call, envs)
    for one, other in zip(ours[:-1], theirs[:-1], strict=True):
        assert one.dtype == other.dtype
        assert np.array_equal(one, other)
    assert_same_infos(ours[-1], theirs[-1])
    return ours


def play_alike(envs, games, slips=0.0):
    """Returns the rewards of the games that ended, and how many of them were forfeits."""
    rng, rewards, forfeits = np.random.default_rng(0), [], 0
    alike(envs, lambda env: env.reset(seed=3))
    while len(rewards) < games:
        masks = envs[0].action_masks()
        actions = np.where(rng.random(len(masks)) < 0.7, masks.argmax(axis=1), random_actions(masks, rng))
        actions = np.where(rng.random(len(masks)) < slips, masks.argmin(axis=1), actions)
        forfeits += np.sum(~masks[np.arange(len(masks)), actions])
        _, reward, ended, truncated, _ = alike(envs, lambda env, actions=actions: env.step(actions))
        ended = ended | truncated
        rewards += reward[ended].tolist()
        if envs[0].metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            alike(envs, lambda env, ended=ended: env.reset(options={"reset_mask": ended.copy()}))
    return rewards, forfeits


@pytest.mark.filterwarnings("error")
@under_every_id
def test_gymnasium_accepts_it(name):
    envs_of(IDS[name]).register_gymnasium()  # a second time, without a warning
    check_env(gymnasium.make(name).unwrapped)


@under([cooncan.mexican(3), milesolver.mille_bornes(4)])
def test_it_plays_the_game_that_a_state_does(rules):
    package, envs = package_of(rules), envs_of(rules)

    def last_move(view):
        return str(view.legal_moves()[-1])

    env, learner = envs.gym_env(rules, opponent=last_move), package.bot("greedy", 0)
    for seed in range(4):
        (observation, info), state = env.reset(seed=seed), package.State.deal(seed, rules)
        assert info["seat"] == seed % rules.players
        while not state.is_over:
            view = state.view(state.to_move)
            move = learner(view) if view.seat == info["seat"] else last_move(view)
            actions = envs.actions(view, move) if view.seat == info["seat"] else []
            for place, action in enumerate(actions):
                np.testing.assert_equal((observation, env.action_masks()), envs.observe(view, after=actions[:place]))
                assert env.action_masks()[env.action_space.sample(info["action_mask"])]
                observation, reward, terminated, truncated, info = env.step(action)
            state = state.play(move)
        assert (reward, terminated, truncated) == (state.returns[info["seat"]], True, False)
        assert np.array_equal(observation, envs.observe(state.view(info["seat"]))[0])
        assert observation in env.observation_space


@under_all_rules
def test_the_compiled_games_are_the_plain_ones(rules):
    """The plain opponent gets only a view, so this also shows that the compiled one reads no hidden card."""
    for opponent in COMPILED_LEVELS:
        play_alike(twins(rules, 2, opponent=opponent), 2)


@pytest.mark.parametrize("mode", AutoresetMode)
@under([cooncan.STANDARD, milesolver.Rules(goal=200)])
def test_every_way_to_reset_is_gymnasiums_own(rules, mode):
    rewards, forfeits = play_alike(twins(rules, 4, mode), 30, slips=0.02)
    assert forfeits > 0
    assert {-1, 1} <= set(rewards)


@pytest.mark.parametrize("mode", AutoresetMode)
@in_both_games
def test_a_limit_on_steps_truncates(rules, mode):
    assert play_alike(twins(rules, 2, mode, max_episode_steps=3), 8)[0] == [0] * 8


@under_every_id
def test_a_spec_survives_json(name):
    for made in (gymnasium.make(name, rules=IDS[name]), gymnasium.make_vec(name, 2)):
        make = gymnasium.make if isinstance(made, gymnasium.Env) else gymnasium.make_vec
        again = make(EnvSpec.from_json(made.spec.to_json()))
        np.testing.assert_equal(again.reset(seed=1), made.reset(seed=1))


@under_every_id
def test_render_modes(name):
    env, many = gymnasium.make(name, render_mode="ansi_list"), gymnasium.make_vec(name, 2, render_mode="ansi_list")
    env.step(env.reset(seed=1)[1]["action_mask"].argmax())
    many.reset(seed=1)
    first, second = env.render()
    assert many.render()[0] == [first] != [second]
    with pytest.warns(UserWarning, match="rgb_array"):  # as Stable-Baselines3 asks of every environment
        env = gymnasium.make(name, render_mode="rgb_array")
    env.step(env.reset()[1]["action_mask"].argmax())
    with pytest.raises(ValueError, match="not as pixels"):
        env.unwrapped.render()


@under_every_id
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_gymnasiums_generator_settles_the_deals(name, make):
    def deals(env, seed=None):
        return [env.reset(seed=seed)[0].tobytes(), env.reset()[0].tobytes()]

    env, found = make(name), []
    assert deals(env) == deals(env, env.np_random_seed)
    for seed in (1, 1, 2):
        env.np_random = np.random.default_rng(seed)
        found.append(deals(env))
    assert found[0] == found[1] != found[2]


@in_both_games
def test_call_and_get_attr_answer_for_each_game(rules):
    ours, theirs = envs = twins(rules, 3)
    alike(envs, lambda env: env.reset(seed=1))
    assert np.array_equal(ours.call("action_masks"), theirs.call("action_masks"))
    assert ours.get_attr("fields") == theirs.get_attr("fields")
    with pytest.raises(AttributeError, match="not 'render'"):
        ours.call("render")


def test_a_game_that_ends_before_the_learner_moves_is_passed_over():
    envs = twins(milesolver.Rules(max_turns=1), 4)
    assert play_alike(envs, 12)[0] == [0] * 12
    assert envs[0].reset(seed=[1, 2, 3, 4])[1]["seat"].tolist() == [0] * 4


@under_every_id
def test_it_works_under_gymnasiums_wrappers(name):
    inner = gymnasium.make_vec(name, 16, opponent="random")
    assert not isinstance(inner, gymnasium.vector.SyncVectorEnv)
    env = wrappers.NormalizeReward(wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(inner)))
    env = wrappers.FlattenObservation(env)
    _, infos = env.reset(seed=0)
    steps = 0
    while "episode" not in infos:
        observations, _, terminated, _, infos = env.step(infos["action_mask"].argmax(axis=1))
        steps += 1
    # Gymnasium 1.1 keeps a space's bounds when it normalizes, so only the shape can be held against it.
    assert observations.shape == env.observation_space.shape
    assert np.isfinite(observations).all()
    assert infos["episode"]["l"][infos["_episode"]].tolist() == [steps] * terminated.sum()
    # Before Gymnasium 1.3, DictInfoToList fails on the statistics of any environment, so it goes on alone.
    listed = wrappers.DictInfoToList(inner)
    _, rows = listed.reset(seed=0)
    for _ in range(steps):
        *_, rows = listed.step([row["action_mask"].argmax() for row in rows])
    assert np.array_equal([row["action_mask"] for row in rows], infos["action_mask"])


@pytest.mark.parametrize(("name", "most"), list(zip(IDS, [-1, -1, -3000], strict=True)))
def test_an_action_outside_the_mask_forfeits_and_one_outside_the_space_is_refused(name, most):
    env, many = gymnasium.make(name).unwrapped, gymnasium.make_vec(name, 2, opponent="random")
    with pytest.raises(RuntimeError, match="call reset"):
        many.step([0, 0])
    before, info = env.reset(seed=0)
    many.reset()
    for action in (-1, -2, 400):
        with pytest.raises(cooncan.IllegalMoveError, match=f"no action {action}"):
            env.step(action)
        with pytest.raises(cooncan.IllegalMoveError, match=f"row 1: there is no action {action}"):
            many.step([0, action])
    after, reward, terminated, _, info = env.step(info["action_mask"].argmin())
    assert (np.array_equal(before, after), reward <= most, terminated, info["illegal_action"]) == (True,) * 4
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@in_both_games
def test_copies_deal_alike_only_once_they_are_seeded(rules):
    env = envs_of(rules).gym_env(render_mode="ansi")

    def next_deals():
        copies = copy.deepcopy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env))
        return {twin.reset() and twin.render() for twin in copies}

    assert len(next_deals()) == 3
    env.reset(seed=np.int64(4))
    assert len(next_deals()) == 1


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"opponent": "expert"}, ValueError, "not 'expert'; gym_env takes any bot"),
        ({"opponent": print}, TypeError, "name of a bot"),
        ({"opponent": None}, TypeError, "for self-play"),
        ({"max_episode_steps": 0}, ValueError, "at least 1"),
        ({"encoding": 2}, ValueError, "no encoding 2"),
    ],
)
def test_wrong_arguments_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        gymnasium.make_vec("cooncan/Conquian-v0", 2, **options)
