"""Past a limit the refusal is quick and clear. Up to it, everything works."""

import gc
import json
import pickle
import re
import tracemalloc
from random import Random

import numpy as np
import pytest

import cooncan
import milesolver
from _cardkit.storage.json_format import MAX_JSON, parse_json
from milesolver._analysis.review import choices_of
from tests.trust.child import posix_only, run_module
from tests.trust.oversize import cases
from tests.trust.targets import MAX_MESSAGE

CASES = cases()


@pytest.fixture(scope="module")
def refusals():
    return dict(map(json.loads, run_module("oversize")))


@posix_only
def test_each_limit_is_named_under_a_cap_on_memory_and_time(refusals):
    assert list(refusals) == list(CASES)
    for name, (_, reason) in CASES.items():
        assert re.search(reason, refusals[name]), name
        assert len(refusals[name]) <= MAX_MESSAGE, name


@pytest.mark.parametrize(("read", "text"), [(cooncan.CardSet, "AC"), (cooncan.Card, "A♣"), (milesolver.Card, "roll")])
def test_text_may_reach_its_limit(read, text):
    assert read(text.ljust(4096)) == read(text)
    with pytest.raises(cooncan.CardError, match="4,097 characters"):
        read(text.ljust(4097))


def test_nesting_may_reach_its_limit_and_brackets_in_text_do_not_count():
    text = "[" * 20 + json.dumps('\\"' + "[{" * 50) + "]" * 20
    assert parse_json(text) == json.loads(text)
    with pytest.raises(cooncan.PositionError, match="the limit is 20"):
        parse_json(f'["\\\\", {text}]')


def test_twenty_cards_may_be_partitioned():
    cards = [rank + suit for rank in "A2345" for suit in "CDHS"]
    assert cooncan.best_melds(cards).melds in cooncan.partitions(cards)
    with pytest.raises(cooncan.PositionError, match="21 cards are too many"):
        cooncan.partitions([*cards, "6C"])


def test_a_batch_of_large_holdings_is_right_and_names_its_bad_row():
    chance = Random(0)
    hands = [cooncan.CardSet(chance.sample(range(40), 20)) for _ in range(150)]
    masks = [hand.mask for hand in hands]
    assert cooncan.batch.points(masks).tolist() == [cooncan.best_melds(hand).points for hand in hands]
    with pytest.raises(cooncan.PositionError, match="row 150: 21 cards"):
        cooncan.batch.points([*masks, 2**21 - 1, 0])


@pytest.fixture(scope="module")
def long_hand():
    """Ten times the usual most turns, all discards."""
    state = milesolver.State.deal(1, milesolver.Rules(max_turns=10_000))
    for _ in range(9_999):
        state = state.play(state.legal_moves()[-1])
    return state


def test_stored_files_are_not_held_to_the_limit_on_a_line(run, long_hand):
    text = long_hand.view(long_hand.to_move).to_json()
    assert len(text) > 100_000
    outcome = run("milesolver", "advise", "--view", "-", "--samples", 2, "--json", stdin=text.encode())
    assert {one["move"] for one in outcome.json[0]["advice"]} == set(map(str, long_hand.legal_moves()))


def test_the_longest_history_can_be_stored(long_hand):
    assert pickle.loads(pickle.dumps(long_hand)).history == long_hand.history
    assert 10 * len(long_hand.to_json()) < MAX_JSON


def test_a_plain_int_is_spread_over_a_batch_without_a_copy_for_each_row():
    holdings = np.full(200_000, cooncan.CardSet("AC 2C 3C 4C 5C 6C 7C JC QC 6H").mask)
    cooncan.batch.can_go_coon_can(holdings[:1], 15)
    tracemalloc.start()
    try:
        answers = cooncan.batch.can_go_coon_can(holdings, 15, threads=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert answers.all()
    assert peak < 2 * answers.nbytes


def test_a_review_needs_memory_in_step_with_the_turns(long_hand):
    def peak(turns):
        events = long_hand.view(0).events
        end = [place for place, event in enumerate(events) if event.move][turns]
        view = milesolver.View.from_events(events[:end], seat=0, rules=long_hand.rules)
        gc.collect()  # empties the free lists, whose blocks would not be traced
        tracemalloc.start()
        try:
            assert len(choices_of(view)) > turns / 3
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < 5 * peak(500)
