import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cooncan import STANDARD, PositionError, State, advise, bot, match, mexican
from cooncan._weights import evaluator
from cooncan.testing import rule_sets, states
from tests.cooncan.known import table_of

unfinished = rule_sets().flatmap(states).filter(lambda state: not state.is_over)
LEVELS = ["random", "beginner", "casual", "greedy", "expert"]
SPENT_TABLE = "AC 2C 3C / 4D 4H 4S / 7H JH QH KH"


@given(unfinished)
@settings(max_examples=150)
def test_greedy_plays_the_worthiest_of_the_moves_that_lay_no_extra_meld(state):
    view = state.view(state.to_move)
    worths, choice = evaluator().worths(view), bot("greedy")(view)
    assert choice in worths
    assert (choice.kind == "out") == any(move.kind == "out" for move in worths)
    needed = {view.upcard, *(card for meld in view.melds[view.seat] for card in meld)}
    lean = [move for move in worths if move.kind != "pass" and all(needed & set(meld) for meld in move.melds)]
    assert all(worths[choice] >= worths[move] for move in lean)


@given(unfinished, st.sampled_from(["beginner", "casual"]), st.integers(0, 99))
@settings(max_examples=150)
def test_a_careless_move_is_legal(state, name, seed):
    assert bot(name, seed)(state.view(state.to_move)) in state.legal_moves()


@pytest.mark.parametrize("name", LEVELS[1:])
def test_a_win_is_always_taken(name):
    view = table_of(["6H", "AD 3D 5D 7D QD 2S 4S JS KS AH"], ["AC 2C 3C 4C 5C 6C 7C JC QC", None], "6D").view(0)
    best = advise(view, samples=20)[0]
    assert (bot(name)(view).kind, best.move.kind, best.value, best.error) == ("out", "out", 1, 0)


@pytest.mark.parametrize("name", LEVELS[1:])
@pytest.mark.parametrize(("upcard", "phase"), [("7D", "drawn"), ("6H", "offered")])
def test_an_empty_hand_is_never_pushed(name, upcard, phase):
    view = table_of(["5D 6D 4C 2H KD AS 3S 5S 7S KS", ""], [None, SPENT_TABLE], upcard, phase=phase).view(0)
    pushes = [one.value for one in advise(view, samples=10) if one.move.target is not None]
    assert set(pushes) == {-1}
    assert all(bot(name, seed)(view).target is None for seed in range(3))


def test_the_expert_solves_the_last_moves():
    """Forced with the 2C, seat 1 must discard its last card, on which seat 0 goes out."""
    tables = ["7C 7D 7H / 4D 5D 6D / 4S 5S 6S 7S", "3C 4C 5C / JC JH JS / JD QD KD"]
    view = table_of(["", "3S"], tables, "2C", stock="", phase="offered").view(0)
    assert str(bot("expert", 0)(view)) == "force @1"


def test_bots_repeat_from_a_seed_and_pickle():
    def game(player):
        state = State.deal(2, mexican(3))
        while not state.is_over:
            state = state.play(player(state.view(state.to_move)))
        return state.history

    player = bot("random", 5)
    first = game(pickle.loads(pickle.dumps(player)))
    assert game(player) == first != game(player)
    player.reset(5)
    assert game(player) == first


@pytest.mark.parametrize("rules", [STANDARD, mexican(2), mexican(3), mexican(4)], ids=["standard", "2", "3", "4"])
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS[:-1])))
def test_each_level_beats_the_one_below_and_loses_some_games(rules, weaker, stronger):
    result = match(stronger, weaker, 200 * rules.players, rules=rules)
    assert result.interval[0] > 0 < result.losses


def test_the_expert_plays_whole_deals():
    result = match("expert", "greedy", 1, rules=mexican(3))
    assert result.wins + result.losses + result.draws == 3


def test_refusals():
    with pytest.raises(ValueError, match="choose from random, beginner, casual, greedy, expert"):
        bot("genius")
    with pytest.raises(TypeError, match="View"):
        bot("greedy")(State.deal(1))
    with pytest.raises(PositionError, match="seat 0 is to move"):
        bot("random")(State.deal(1).view(1))
    with pytest.raises(ValueError, match="samples"):
        advise(State.deal(1).view(0), samples=0)
