"""What a seat learns when the discards become the stock."""

import json
import pickle
from collections import Counter, defaultdict
from itertools import permutations, product
from random import Random
from types import SimpleNamespace

import pytest

from _cardkit.cli.table.notes import Notes
from milesolver import Car, Card, Event, PositionError, Rules, State, View, advise, mille_bornes, reference
from milesolver._core.knowledge import Knowledge
from milesolver._game import GAME
from milesolver._history import trail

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


def deals_that_fit(piles, trail):
    """By brute force, the weight of each way to deal the draws: how many ways it has to pick the cards shown."""
    weights = Counter()
    for orders in product(*(permutations(pile) for pile in piles)):
        stocks, hands, drawn, weight = list(map(iter, orders)), defaultdict(Counter), [], 1
        for seat, what in trail:
            if isinstance(what, int):
                drawn.append(next(stocks[what]))
                hands[seat][drawn[-1]] += 1
            else:
                weight *= max(hands[seat][what], 0)
                hands[seat][what] -= 1
        weights[tuple(drawn)] += weight
    return +weights


@pytest.mark.parametrize("seed", range(12))
def test_readings_of_a_trail_come_as_often_as_their_deals(seed):
    """Two seats hold two cards each. Pile 2 is one card that is taken in plain sight, and the stock is from pile 3."""
    random, kinds = Random(seed), [Card("gas"), Card("roll"), Card("stop")]
    piles = [random.choices(kinds, k=size) for size in (4, 3, 1, 4)]
    stocks, hands, trail = list(map(iter, piles)), {1: [], 2: []}, []
    for turn, pile in enumerate([0, 0, 0, 0, 1, 1, 1, 3, 2, 3]):
        hands[seat := 1 + turn % 2].append(next(stocks[pile]))
        trail += [(seat, pile), *([(seat, hands[seat].pop(random.randrange(3)))] if pile else [])]
    exact, known = deals_that_fit(piles, trail), Knowledge(piles, trail, 3)
    found = Counter(tuple(known.draws(sample)) for sample in range(10_000))
    assert found.keys() == exact.keys()
    assert sum(abs(found[deal] / found.total() - exact[deal] / exact.total()) for deal in exact) / 2 < 0.06


def test_a_trail_that_no_deal_gives_does_not_fit():
    gas, roll = Card("gas"), Card("roll")
    assert Knowledge([[gas, roll], [gas]], [(1, 0), (2, 0), (1, 1), (1, gas), (2, gas)], 1).fits
    assert not Knowledge([[gas, roll], [gas]], [(1, 0), (2, 0), (1, 1), (1, roll), (2, roll)], 1).fits


def test_a_seat_knows_which_of_two_others_drew_a_card():
    """Each reshuffle is of one card. Seat 1 draws the 200, and seat 2 the 75, so neither can hold the other's."""
    hands, cars = ["200, gas", "75, 25", "roll, 50"], [Car()] * 3
    state = State.from_position(hands=hands, cars=cars, stock="", rules=Rules(players=3, goal=200))
    view = state.play("discard 200").play("discard 75").view(0)
    for twin in view, pickle.loads(pickle.dumps(view)):
        samples = [twin.sample(seed).hands for seed in range(40)]
        assert all(Card("200") in hands[1] and Card("75") in hands[2] for hands in samples)
        assert len(set(samples)) == 3


@pytest.mark.parametrize("rules", [*RULES, Rules(players=3, goal=1500)], ids=repr)
def test_no_sample_contradicts_the_events_and_hidden_cards_change_none(rules):
    """A sample fits if the trail still does when every other seat goes on to show the hand that it was given."""
    states = list(after_reshuffles(2, rules))[::13]
    for state in states:
        view = state.view(0)
        for world in state, *map(view.sample, range(3)):
            shown = [
                Event("move", seat=seat, move=f"discard {card}")
                for seat in range(1, rules.players)
                for card in world.hands[seat]
            ]
            events, stocks = view.events, trail._stocks(view, view.events)
            sizes = [len(view.hand)] + [0] * (rules.players - 1)
            after = SimpleNamespace(seat=0, unseen=world.stock, hand_sizes=sizes, taken=view.taken)
            assert trail._followed(after, [*events[min(stocks) :], *shown], list(stocks.values())).fits
        twin = view.sample(9).view(0)
        assert (twin, twin.sample(1), advise(twin, samples=3, seed=1)) == (
            view,
            view.sample(1),
            advise(view, samples=3, seed=1),
        )
    assert len(states) > 2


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


@pytest.mark.parametrize("preset", [Rules, mille_bornes])
def test_an_option_that_cannot_matter_changes_no_advice(preset):
    views = [State.deal(5, preset(**options)).view() for options in ({}, {"max_turns": 999})]
    usual, other = (advise(view, samples=100, seed=1) for view in views)
    assert usual == other
