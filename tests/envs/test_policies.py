import pickle
import random

import numpy as np
import pytest

import cooncan
import milesolver
from examples import learn
from tests.envs.games import encoding_of, envs_of, in_both_games, package_of, under_presets, walk


def first_action(observation, mask):
    return mask.argmax()


class Wanderer:
    def reset(self, seed):
        self.rng = random.Random(seed)

    def __call__(self, observation, mask):
        return self.rng.choice(np.flatnonzero(mask))


@under_presets
def test_a_bot_shows_its_policy_what_the_environments_do(rules):
    steps, asked = list(walk(rules, 2)), []

    def policy(observation, mask):
        state, actions, action = steps[len(asked)]
        draft = encoding_of(rules).draft(state.view(state.to_move), actions)
        assert (observation.dtype, mask.dtype) == (np.uint8, np.bool_)
        assert (observation.tobytes(), mask.tobytes()) == (draft.observation(), draft.mask())
        asked.append(action)
        return action

    bot, state = envs_of(rules).policy_bot(policy), steps[0][0]
    while not state.is_over:
        state = state.play(bot(state.view(state.to_move)))
    assert state.history == steps[-1][0].history


@in_both_games
def test_a_bot_enters_a_match_and_is_reset_for_each_game(rules):
    bot = envs_of(rules).policy_bot(Wanderer())
    result = package_of(rules).match(bot, "greedy", 10)
    assert result.losses > result.wins
    assert package_of(rules).match(pickle.loads(pickle.dumps(bot)), "greedy", 10) == result


@in_both_games
def test_a_policy_that_was_written_for_int8_masks_is_a_bot_too(rules):
    envs, view = envs_of(rules), package_of(rules).State.deal(0).view(0)
    space = envs.aec_env().action_space("player_0")
    assert envs.policy_bot(lambda observation, mask: space.sample(mask), mask_dtype="int8")(view) in view.legal_moves()
    negating = envs.policy_bot(lambda observation, mask: (-mask).argmin(), mask_dtype="int8")
    assert negating(view) == envs.policy_bot(first_action)(view)
    with pytest.raises(TypeError, match="boolean negative"):
        envs.policy_bot(lambda observation, mask: (-mask).argmin())(view)
    with pytest.raises(TypeError, match="mask_dtype must be"):
        envs.policy_bot(first_action, mask_dtype=str)


@in_both_games
def test_wrong_policies_and_views_are_refused(rules):
    policy_bot, state = envs_of(rules).policy_bot, package_of(rules).State.deal(0)
    with pytest.raises(TypeError, match="must be callable"):
        policy_bot("greedy")
    with pytest.raises(ValueError, match="no encoding 2"):
        policy_bot(first_action, encoding=2)
    with pytest.raises(cooncan.IllegalMoveError, match="is not legal here"):
        policy_bot(lambda observation, mask: mask.argmin())(state.view(0))
    with pytest.raises(TypeError, match="an action must be an int"):
        policy_bot(lambda observation, mask: mask / mask.sum())(state.view(0))
    with pytest.raises(cooncan.PositionError, match="seat 1 has no move"):
        policy_bot(first_action)(state.view(1))
    other = milesolver if rules == cooncan.STANDARD else cooncan
    for wrong in (state, other.State.deal(0).view(0)):
        with pytest.raises(TypeError, match=rf"expected a {package_of(rules).__name__}\.View"):
            policy_bot(first_action)(wrong)


def test_the_example_learns():
    policy = learn.train(milesolver.envs.VectorEnv(64, milesolver.Rules(goal=200), opponent="random"), rounds=20)
    result = milesolver.match(milesolver.envs.policy_bot(policy), "random", 50, rules=milesolver.Rules(goal=200))
    assert result.interval[0] > 0
