"""What a seat learns when the discards become the stock."""

import json
import pickle
from collections import Counter
from random import Random

import pytest

from _cardkit.cli.table.notes import Notes
from milesolver import Car, PositionError, Rules, State, View, advise, mille_bornes, reference
from milesolver._game import GAME

RULES = [Rules(), Rules(players=3), Rules(players=6), mille_bornes(2, reshuffle=True), mille_bornes(4, reshuffle=True)]


def after_reshuffles(seed, rules):
    """Each state from the first reshuffle on, in a game with many discards."""
    state, random, reshuffled = State.deal(seed, rules), Random(seed), False
    while not state.is_over and len(state.history) < 300:
        before, state = state, state.play(random.choice(state.legal_moves()))
        reshuffled |= len(state.stock) > len(before.stock)
        if reshuffled:
            yield state


def first_reshuffles():
    return filter(None, (next(after_reshuffles(seed, Rules()), None) for seed in range(100)))


def stock_limit(state, seat):
    """From the events alone: the cards last reshuffled, less the seat's own draws since."""
    pile, limit = Counter(), Counter()
    for event in state.view(seat).events:
        if event.kind == "reshuffle":
            pile, limit = Counter(), pile
        elif event.kind == "draw":
            limit -= Counter(event.cards)
        elif event.move and event.move.kind == "discard":
            pile[event.move.card] += 1
    return limit


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_a_sampled_stock_holds_only_what_was_reshuffled(rules):
    states = list(after_reshuffles(2, rules))[::9]
    assert len(states) > 5
    for state in states:
        view, limit = state.view(1), stock_limit(state, 1)
        assert Counter(state.stock) <= limit
        copies = pickle.loads(pickle.dumps(view)), View.from_events(view.events, seat=1, rules=rules)
        for seed in range(5):
            sample = view.sample(seed)
            assert Counter(sample.stock) <= limit
            assert sample.view(1) == view
            assert all(copy.sample(seed) == sample for copy in (*copies, sample.view(1)))


def test_every_card_that_could_be_in_the_stock_is_in_some_sample():
    for state in list(after_reshuffles(3, Rules()))[:40:8]:
        could = stock_limit(state, 0) & Counter([*state.stock, *state.hands[1]])
        assert {card for seed in range(300) for card in state.view(0).sample(seed).stock} == set(could)


def test_the_other_hand_is_known_at_a_reshuffle():
    state = next(first_reshuffles())
    view, other = state.view(), 1 - state.to_move
    assert {view.sample(seed).hands[other] for seed in range(20)} == {state.hands[other]}


def test_advice_knows_it_too():
    """The other car needs a 100, which is in its hand for sure, and no move can stop it."""
    cars = [Car(), Car(900, "rolling")]
    state = State.from_position(hands=["gas, 25", "gas, 100"], cars=cars, stock="", discards="25, " * 8, to_move=1)
    view = state.play("discard gas").view(0)
    assert [one.value for one in advise(view, samples=200, seed=1)] == [-1] * len(view.legal_moves())


def test_a_draw_that_was_not_reshuffled_is_refused_unless_it_was_stored():
    state, card = next(
        (state, card)
        for state in first_reshuffles()
        for card in state.hands[1 - state.to_move]
        if card not in (*state.stock, state.drawn)
    )
    view, seat = state.view(), state.to_move
    events = [*map(str, view.events[:-1]), f"{seat} draw {card}"]
    with pytest.raises(PositionError, match=f"no {card} is left of the cards that were reshuffled"):
        View.from_events(events, seat=seat)

    hand = sorted([*(Counter(view.hand) - Counter([view.drawn])).elements(), card])
    fields = json.loads(view.to_json()) | {"events": events, "drawn": str(card), "hand": list(map(str, hand))}
    table = Notes.parse(GAME, str(Notes(GAME, Rules(), seat)) + "\n".join(events))
    for opened in (View.from_json(json.dumps(fields)), table.last_view()):
        assert list(opened.hand) == hand
        assert opened.sample(1).view(seat) == opened


def test_with_no_seed_the_reshuffle_follows_from_the_hidden_cards():
    def new_stock(kind, other_hand):
        discards = "25, 50, 75, 100, 200, roll, gas, stop"
        state = kind.from_position(
            hands=["gas", other_hand], cars=[Car(), Car()], stock="", discards=discards, rules=Rules(goal=100)
        )
        return tuple(map(str, state.play("discard gas").stock))

    assert new_stock(State, "roll") == new_stock(State, "roll") == new_stock(reference.State, "roll")
    assert new_stock(State, "roll") != new_stock(State, "25")


def test_an_option_that_cannot_matter_changes_no_advice():
    views = [State.deal(5, mille_bornes(2, **options)).view() for options in ({}, {"max_turns": 999})]
    usual, other = (advise(view, samples=100, seed=1) for view in views)
    assert usual == other
