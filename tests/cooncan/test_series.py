import pickle

import pytest

from cooncan import PositionError, Rules, Series, State
from tests.cooncan.known import table_of

NINE_CLUBS = "AC 2C 3C 4C 5C 6C 7C JC QC"
IDLE = "AD 3D 5D 7D QD 2S 4S JS KS AH"


def won_by_the_leader(*more_hands):
    hands, rules = ["6H", IDLE, *more_hands], Rules(players=2 + len(more_hands))
    state = table_of(hands, [NINE_CLUBS] + [None] * (len(hands) - 1), "6D", rules=rules)
    return state.play("out: AC 2C 3C 4C 5C / 6C 6D 6H / 7C JC QC")


def tableau():
    return table_of(["6H", IDLE], [NINE_CLUBS, None], "7S", stock="", phase="offered").play("decline")


def test_a_tableau_carries_the_stake_and_passes_the_deal():
    series = Series(dealer=0).settle(tableau(), 10).settle(tableau(), 5).settle(tableau(), 1)
    assert (series.carried, series.stake(4), series.dealer, series.balances, series.deals) == (16, 20, 1, (0, 0), 3)


def test_the_loser_pays_and_deals():
    series = Series(dealer=0, carried=15)
    assert series.seating == (1, 0)
    assert series.settle(won_by_the_leader(), 5) == Series(dealer=0, balances=(-20, 20), deals=1)


def test_each_loser_pays_and_the_winner_leads():
    state = won_by_the_leader("2D 4D JD KD 3H 5H 7H QH AS 3S")
    assert state.returns == (1, -0.5, -0.5)
    series = Series(rules=state.rules, dealer=1).settle(state, 7)
    assert (series.balances, series.seating) == ((-7, -7, 14), (2, 0, 1))


def test_the_first_dealer_is_random():
    assert {Series.start(seed).dealer for seed in range(20)} == {0, 1}


def test_json_and_pickle():
    series = Series(dealer=1, carried=3, balances=(5, -5), deals=9)
    assert Series.from_json(series.to_json()) == pickle.loads(pickle.dumps(series)) == series
    with pytest.raises(PositionError, match="add up to 0"):
        Series.from_json(series.to_json().replace("-5", "-4"))


def test_refusals():
    for bet in (0, 1000):
        with pytest.raises(ValueError, match="from 1 to 999"):
            Series().settle(tableau(), bet)
    with pytest.raises(PositionError, match="not over"):
        Series().settle(State.deal(1), 1)
    with pytest.raises(PositionError, match="other rules"):
        Series(rules=Rules(hand_size=9)).settle(tableau(), 1)
