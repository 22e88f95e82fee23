import numpy as np
import pytest

import cooncan
import milesolver
from tests.envs.games import eager, encoding_of, envs_of, in_both_games, package_of, under_all_rules, walk


@under_all_rules
def test_an_observation_is_the_one_that_an_environment_gives(rules):
    env = envs_of(rules).aec_env(rules)
    env.reset(seed=1)
    for state, begun, action in list(walk(rules, 1, eager(1)))[:60]:
        for seat, agent in enumerate(env.possible_agents):
            observation, mask = envs_of(rules).observe(state.view(seat), after=begun if seat == state.to_move else ())
            assert (observation.dtype, mask.dtype) == (np.uint8, np.bool_)
            np.testing.assert_equal({"observation": observation, "action_mask": mask}, env.observe(agent))
        env.step(action)


@under_all_rules
def test_the_actions_of_every_legal_move_make_that_move(rules):
    longest = 0
    for seed in range(12 if package_of(rules) is cooncan else 1):
        for state, begun, _ in list(walk(rules, seed, eager(seed)))[:-1]:
            view = state.view(state.to_move)
            for move in () if begun else view.legal_moves():
                *melds, last = actions = envs_of(rules).actions(view, move)
                assert encoding_of(rules).draft(view, tuple(melds)).move(last) == move
                assert envs_of(rules).actions(view, str(move)) == actions
                longest = max(longest, len(actions))
    assert longest >= 3 if package_of(rules) is cooncan else longest == 1


@in_both_games
def test_what_cannot_be_encoded_is_refused(rules):
    envs, state = envs_of(rules), package_of(rules).State.deal(0)
    view, move = state.view(0), state.legal_moves()[-1]
    with pytest.raises(cooncan.IllegalMoveError, match="seat 1 has no move"):
        envs.actions(state.view(1), move)
    with pytest.raises(cooncan.IllegalMoveError, match=r"decline|extend"):
        envs.actions(view, "decline" if rules == cooncan.STANDARD else "extend")
    with pytest.raises(cooncan.IllegalMoveError, match="closes the move"):
        envs.observe(view, after=envs.actions(view, move))
    with pytest.raises(cooncan.IllegalMoveError, match="is not legal here"):
        envs.observe(view, after=[envs.observe(view)[1].argmin()])
    for wrong in (state, (milesolver if rules == cooncan.STANDARD else cooncan).State.deal(0).view(0)):
        with pytest.raises(TypeError, match=r"expected a \w+\.View"):
            envs.observe(wrong)
    for call in (lambda: envs.observe(view, encoding=2), lambda: envs.actions(view, move, encoding=2)):
        with pytest.raises(ValueError, match="no encoding 2"):
            call()


@in_both_games
def test_a_refusal_has_its_code(rules):
    package, (*_, (end, _, _)) = package_of(rules), walk(rules, 0)
    envs, state, many = package.envs, package.State.deal(0), package.envs.VectorEnv(1)
    move, masks = state.legal_moves()[0], many.reset().action_masks
    for code, call in {
        "out_of_turn": lambda: envs.actions(state.view(1), move),
        "game_over": lambda: envs.actions(end.view(0), move),
        "not_listed": lambda: many.step(masks.argmin(axis=1)),
        "malformed": lambda: envs.observe(state.view(0), after=[-(2**70)]),
        "wrong_phase": lambda: package.match(lambda view: "decline" if package is cooncan else "extend", "random", 1),
    }.items():
        with pytest.raises(package.IllegalMoveError) as caught:
            call()
        assert caught.value.code is package.Refusal(code)
