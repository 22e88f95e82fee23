from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import milesolver
from cooncan import (
    STANDARD,
    CardSet,
    PositionError,
    Rules,
    State,
    View,
    _weights,
    advise,
    bot,
    distance,
    equity,
    mexican,
    move_values,
    solve,
)
from cooncan.testing import rule_sets, states
from tests.cooncan.known import table_of

unfinished = rule_sets().flatmap(states).filter(lambda state: not state.is_over)
GOOD_HAND, BAD_HAND = "AC 2C 3C 5D 6D 7D JH JS JC 4H", "AC 4C 7C 2D 5D JD 3H 6H QH KS"


def greedy_states(seed, rules=STANDARD):
    state, player = State.deal(seed, rules), bot("greedy")
    while not state.is_over:
        yield state
        state = state.play(player(state.view()))
    yield state


@given(unfinished)
@settings(max_examples=60)
def test_advice_lists_every_move_whatever_is_hidden(state):
    view = state.view()
    advice, twin = advise(view, samples=6, seed=1, threads=1), view.sample(9).view(view.seat)
    assert sorted(str(one.move) for one in advice) == sorted(map(str, view.legal_moves()))
    assert all(-1 <= one.value <= 1 and 0 <= one.error < 1 for one in advice)
    assert [one.value for one in advice] == sorted((one.value for one in advice), reverse=True)
    assert advise(twin, samples=6, seed=1) == advice
    assert equity(twin, samples=6, seed=1) == equity(view, samples=6, seed=1)


def test_answers_are_the_same_on_any_number_of_threads():
    view = table_of(["2C 3C 7C QC 4D 4H 5H KH 6S JS", "AD 2D 6D JD AH 3H 7H AS 4S KS"], [None, None], "4C").view(0)
    for ask in advise, equity:
        one, three = (ask(view, samples=250, seed=3, threads=threads) for threads in (1, 3))
        assert one == three != ask(view, samples=250, seed=4)
    assert len(advise(view, seconds=0.001)) == len(view.legal_moves())
    assert advise(view.sample(1).view(1)) == []


def test_a_drawn_deal_is_never_called_a_certain_win():
    """Seat 1 waits on three outs, and seat 0 holds them all."""
    state, hopes = State.deal(10227), []
    for move in (Path(__file__).parent / "data" / "moves-10227.txt").read_text().splitlines():
        if len(state.stock) <= 4:
            assert solve(state).value == 0
            best = advise(state.view(), samples=200, seed=1)[0]
            assert (best.value, best.error) == (0, 0) if not state.stock else best.error > 0
            hopes += [best.value] * (state.to_move == 1)
        state = state.play(move)
    assert len(hopes) == 5
    assert 0.5 < max(hopes) < 1


@pytest.mark.parametrize("rules", [STANDARD, mexican(2)], ids=["standard", "mexican"])
def test_a_value_without_error_is_the_exact_one(rules):
    kinds = set()
    for state in (state for seed in range(40) for state in list(greedy_states(seed, rules))[-5:-1]):
        exact = move_values(state)
        for one in advise(state.view(), samples=3, seed=1, threads=1):
            assert one.error or one.value == exact[one.move]
            kinds |= set() if one.error else {one.move.kind}
        for seat in range(2):
            worth = equity(state.view(seat), samples=3, seed=1, threads=1)
            assert worth.error or worth.value == max(exact.values()) * (1 if seat == state.to_move else -1)
    assert kinds >= {"out", "pass", "decline"}


def test_simulations_leave_a_gift_where_it_went():
    """Seat 0 gives away its only out, so the last stock card can never be it."""
    hands, stock = ["AC AD AH AS KC KD KH", "KS 3C 5D 7H QS 3S 6C"], "JD 4H"
    dead = ~CardSet(" ".join([*hands, stock]))
    state = State.from_cards(hands, stock, Rules(hand_size=7, exchange=True), dead=dead)
    deals = state.play("give AS").play("give KS").view(0).samples(100, seed=0)
    assert all("AS" in deal.hands[1] for deal in deals)


def test_a_pair_that_let_its_third_card_go_is_seldom_dealt():
    state = State.deal(1, hands=["AC 2C 4D 7D JH KH 3S 6S QS KS", None])
    view = View.from_events([*state.view(0).events[:2], "0 turn 5H", "0 pass", "1 decline", "1 turn JC"], seat=0)
    pair = CardSet("5C 5D")
    fairly = sum(pair <= view.sample(seed).hands[1] for seed in range(500))
    assert sum(pair <= deal.hands[1] for deal in view.samples(500, seed=0)) < fairly / 2


@pytest.mark.parametrize("with_history", [True, False])
def test_sampled_hands_are_as_near_the_real_one_as_they_are_to_each_other(with_history):
    shared = []
    for seed in range(600):
        state = list(greedy_states(seed))[-4:][0]
        view, other = state.view(), 1 - state.to_move
        if not with_history:
            tables = view.melds[view.seat], view.melds[other]
            view, other = View.from_table(view.hand, tables, view.upcard, phase=view.phase, dead=view.dead), 1
        real, one, two = state.hands[1 - state.to_move], *(deal.hands[other] for deal in view.samples(2, seed))
        shared.append([len(one & real), len(one & two), len(view.sample(seed).hands[other] & real)])
    with_real, with_each_other, by_chance = np.mean(shared, axis=0)
    assert with_real > by_chance + 0.15
    assert with_real == pytest.approx(with_each_other, abs=0.15)


def test_sampled_hands_are_as_near_to_going_out_as_real_ones():
    gaps = []
    for seed in range(1500):
        deal = list(greedy_states(seed))
        if len(deal) > 13:
            state = deal[12]
            other, deals = 1 - state.to_move, state.view().samples(1, seed)
            hands = state.hands[other], deals[0].hands[other], state.view().sample(seed).hands[other]
            gaps.append([distance(hand, state.melds[other]) for hand in hands])
    real, guessed, by_chance = np.mean(gaps, axis=0)
    assert guessed == pytest.approx(real, abs=0.06)
    assert by_chance != pytest.approx(real, abs=0.06)


def test_equity_foretells_the_return():
    rows = []
    for seed in range(1000):
        deal = list(greedy_states(seed))
        state = deal[min(seed % 30, len(deal) - 1)]  # picked with no eye to what follows
        for seat in range(2):
            rows.append((equity(state.view(seat), samples=6, seed=seed, threads=1).value, deal[-1].returns[seat]))
    values, returns = np.array(rows).T
    assert np.corrcoef(values, returns)[0, 1] > 0.3
    assert values.mean() == pytest.approx(0, abs=0.04)  # the two seats' returns cancel, so their hopes must too


@given(rule_sets().flatmap(states))
@settings(max_examples=60)
def test_equity_takes_any_seats_view(state):
    for seat in range(state.rules.players):
        worth = equity(state.view(seat), samples=4, seed=1)
        assert min(worth.win, worth.draw, worth.lose) >= 0
        assert worth.win + worth.draw + worth.lose == pytest.approx(1)
        assert worth.value == pytest.approx(worth.win - worth.lose / (state.rules.players - 1))
        assert not state.is_over or (worth.value, worth.error) == (pytest.approx(state.returns[seat]), 0)


@pytest.mark.parametrize("hand", [GOOD_HAND, "AC 2C 7C 4D 7D JD 3H 6H KH QS"])
def test_a_lead_is_doubted_with_two_players(hand, monkeypatch):
    def judged():
        views = [State.deal(1, Rules(force_drawn=True), hands=[hand, None]).view(0), State.deal(1, mexican(3)).view(0)]
        return [(equity(view, samples=200, seed=1), advise(view, samples=50, seed=1)[0].value) for view in views]

    (worth, value), other = judged()
    monkeypatch.setattr(_weights, "DOUBT", 0)
    (plain, plain_value), plain_other = judged()
    assert other == plain_other
    assert abs(plain.value) > 0.1
    assert [worth.value, value] == pytest.approx([0.9 * mean + 0.1 * mean**3 for mean in (plain.value, plain_value)])
    assert (worth.win - worth.lose, worth.win + worth.draw + worth.lose) == pytest.approx((worth.value, 1))


def test_a_hand_is_guessed_to_have_given_up_its_worst_card():
    """If it were not, each seat would think itself ahead just after the exchange, by about 0.13."""
    values = []
    for seed in range(500):
        state = State.deal(seed, mexican(2))
        while state.phase == "exchange":
            state = state.play(bot("greedy")(state.view()))
        values.append(sum(equity(state.view(seat), samples=8, seed=seed).value for seat in (0, 1)))
    assert abs(sum(values) / len(values)) < 0.09


def test_equity_of_a_hand_just_dealt():
    good, bad, dealer = (
        equity(hand, seat=seat, samples=1500, seed=1) for hand, seat in [(GOOD_HAND, 0), (BAD_HAND, 0), (GOOD_HAND, 1)]
    )
    assert good.value > 0.2 > 0 == bad.win  # with no pair, it can never take a card
    assert good == equity(GOOD_HAND.split(), samples=1500, seed=1) != dealer
    assert equity(GOOD_HAND.split()[:8], seat=2, rules=mexican(3), samples=200, seed=1).value > 0


@pytest.mark.parametrize(
    ("given", "options", "error", "words"),
    [
        ("AC 2C", {}, PositionError, "has 10 cards, not 2"),
        (GOOD_HAND, {"seat": 2}, ValueError, "seat"),
        (GOOD_HAND, {"rules": "mexican"}, TypeError, "Rules"),
        (State.deal(1), {}, TypeError, "or a hand, not cooncan.State"),
        (milesolver.State.deal(1).view(0), {}, TypeError, "expected a cooncan.View.*not milesolver.View"),
        (State.deal(1).view(0), {"seat": 1}, TypeError, "its own seat"),
        (State.deal(1).view(0), {"samples": 0}, ValueError, "samples"),
    ],
)
def test_equity_refusals(given, options, error, words):
    with pytest.raises(error, match=words):
        equity(given, **options)
