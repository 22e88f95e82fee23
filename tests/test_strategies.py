"""The strategies are for finding bugs, so each of these wrong engines must be caught within 100 examples."""

import os
from functools import cache
from itertools import combinations

import pytest
from hypothesis import HealthCheck, Phase, find, given, seed, settings

import cooncan
import milesolver
from cooncan import reference
from cooncan.reference._cards import DECK, MELDS, RANKS, RUNS, SETS, SUITS
from milesolver import Card, mille_bornes

BOXED = mille_bornes(2)
USUAL = settings(max_examples=100, database=None, deadline=None, suppress_health_check=list(HealthCheck))
RINGS = [[rank + suit for rank in RANKS * 2] for suit in SUITS]


def cards_of(position):
    return frozenset([*position.hand, *sum(position.melds, ()), position.upcard])


def melding(melds):
    """An engine that takes these for the melds."""
    melds = list(map(frozenset, melds))

    @cache
    def can(cards):
        return not cards or any(min(cards) in meld and meld <= cards and can(cards - meld) for meld in melds)

    return lambda position: can(cards_of(position))


def keeping_the_table(position):
    """It may add to the melds laid, but never takes one apart."""
    laid = list(map(set, position.melds))
    return melding([meld for meld in MELDS if all(one <= set(meld) or one.isdisjoint(meld) for one in laid)])(position)


def never_splitting_a_run(position):
    return any(
        all(sum(len(set(map(str, meld)) & set(laid)) > 2 for meld in way) < 2 for laid in position.melds)
        for way in cooncan.winning_partitions(position.hand, position.melds, position.upcard)
    )


def sharing_cards(position):
    cards = cards_of(position)
    return cards == {card for meld in MELDS if cards.issuperset(meld) for card in meld}


def right(position):
    return cooncan.can_go_coon_can(position.hand, position.melds, position.upcard, hand_size=position.hand_size)


CONQUIAN = {
    "the ace may be high": melding([*MELDS, *(ring[start:11] for ring in RINGS for start in range(2, 9))]),
    "runs go round the corner": melding(
        [*MELDS, *(ring[i : i + n] for ring in RINGS for i in range(10) for n in (3, 4, 5))]
    ),
    "runs go on into the next suit": melding([*SETS, *(DECK[i : i + n] for n in (3, 4, 5) for i in range(41 - n))]),
    "runs may mix suits": melding([*MELDS, *((*run[:-1], run[-1][0] + suit) for run in RUNS for suit in SUITS)]),
    "runs may have a gap": melding([*MELDS, *(some for run in RUNS if len(run) == 4 for some in combinations(run, 3))]),
    "a pair is a meld": melding([*MELDS, *(meld[:2] for meld in MELDS)]),
    "the jack does not follow the seven": melding([m for m in MELDS if not {"7", "J"} <= {card[0] for card in m}]),
    "the ace is in no run": melding([*SETS, *(run for run in RUNS if run[0][0] != "A")]),
    "the king is in no run": melding([*SETS, *(run for run in RUNS if run[-1][0] != "K")]),
    "a set is just three": melding([*RUNS, *(meld for meld in SETS if len(meld) == 3)]),
    "a run is at most four": melding([meld for meld in MELDS if len(meld) < 5]),
    "the table cannot be rearranged": keeping_the_table,
    "a laid run cannot be split": never_splitting_a_run,
    "a card may be in two melds": sharing_cards,
    "ten melded cards are out": lambda p: right(p) or bool(cooncan.partitions(cards_of(p) - {p.upcard})),
}


def amended(rule):
    """An engine that differs where `rule(card, own car, the car played on, the miles left)` says True or False."""

    def moves(hand, car, opponents, rules, goal):
        found = set(map(str, milesolver.legal_moves(hand, car, opponents, rules, goal=goal)))
        for card in hand:
            text, target = (f"play {card} @1", opponents[0]) if card.kind == "hazard" else (f"play {card}", car)
            if (allowed := rule(card, target, goal - car.miles)) is not None:
                found = found | {text} if allowed else found - {text}
        return found

    return moves


def drives(card, car, left, *, limit=50, cap=2, reach=0):
    if card.kind == "mileage":
        capped = card.miles == 200 and car.two_hundreds >= cap
        return (
            car.status == "rolling"
            and card.miles <= left + reach
            and not capped
            and (card.miles <= limit or not car.limited)
        )
    return None


def when(condition, allowed):
    return allowed if condition else None


MILEAGE = {
    "the goal may be passed": lambda *turn: drives(*turn, reach=200),
    "the goal may be passed by 25": lambda *turn: drives(*turn, reach=25),
    "the goal may not be reached": lambda *turn: drives(*turn, reach=-25),
    "the limit is 75": lambda *turn: drives(*turn, limit=75),
    "the limit is 25": lambda *turn: drives(*turn, limit=25),
    "there is no cap on 200s": lambda *turn: drives(*turn, cap=4),
    "the cap is one": lambda *turn: drives(*turn, cap=1),
    "a roll mends anything": lambda card, car, _: when(card == Card("roll") and car.status != "rolling", True),
    "a limit ends only on a rolling car": lambda card, car, _: when(
        str(card) == "end_of_limit" and car.status != "rolling", False
    ),
    "a safety is no guard": lambda card, car, _: when(
        card.safety and car.status == "rolling" and not car.limited, True
    ),
    "right of way does not prevent a limit": lambda card, car, _: when(str(card) == "speed_limit", not car.limited),
    "limits pile up": lambda card, car, _: when(str(card) == "speed_limit", card.safety not in car.safeties),
    "a halted car can be halted again": lambda card, car, _: when(
        card.safety and not car.limited, card.safety not in car.safeties
    ),
    "a limited car cannot be halted": lambda card, car, _: when(card.safety and car.limited, False),
}


def is_caught(strategy, differs, number):
    found = []

    @seed(number)
    @settings(USUAL, phases=[Phase.generate])
    @given(strategy)
    def look(position):
        found.append(differs(position))

    look()
    return any(found)


def mileage_differs(name):
    return lambda case: amended(MILEAGE[name])(**case) != set(map(str, milesolver.legal_moves(**case)))


SEEDS = range(int(os.environ.get("STRATEGY_SEEDS", "1")))


@pytest.mark.parametrize("name", CONQUIAN)
def test_a_wrong_conquian_engine_is_caught(name):
    def differs(position):
        return CONQUIAN[name](position) != right(position)

    assert [number for number in SEEDS if not is_caught(cooncan.testing.positions(), differs, number)] == []
    assert any(differs(case) for case in cooncan.testing.edge_cases(hand_size=10))


@pytest.mark.parametrize("name", MILEAGE)
def test_a_wrong_mileage_engine_is_caught(name):
    strategy = milesolver.testing.positions(BOXED)
    assert [number for number in SEEDS if not is_caught(strategy, mileage_differs(name), number)] == []
    assert any(mileage_differs(name)(case) for case in milesolver.testing.edge_cases(BOXED))


def test_a_search_for_the_distance_that_stops_short_is_caught():
    def is_far(position):
        return (cooncan.distance(position.hand, position.melds, position.gone) or 0) > 4

    assert [number for number in SEEDS if not is_caught(cooncan.testing.positions(), is_far, number)] == []


@given(cooncan.testing.positions(), milesolver.testing.positions(BOXED))
def test_the_same_engines_without_their_faults_pass(position, case):
    assert melding(MELDS)(position) == right(position)
    assert amended(drives)(**case) == set(map(str, milesolver.legal_moves(**case)))


def test_a_failing_example_shrinks():
    options = {"settings": settings(USUAL, max_examples=500, derandomize=True)}
    found = find(cooncan.testing.positions(), lambda p: CONQUIAN["the ace may be high"](p) != right(p), **options)
    assert (found.melds, found.gone) == ((), ())
    found = find(milesolver.testing.positions(BOXED), mileage_differs("the limit is 75"), **options)
    assert (found["hand"], found["car"].safeties, found["opponents"][0].miles) == ((Card(75),), (), 0)


def test_the_edge_cases_agree_with_the_references():
    for case in cooncan.testing.edge_cases():
        assert right(case) == reference.can_go_coon_can(case.hand, case.melds, case.upcard, hand_size=case.hand_size)
        assert len({*cards_of(case), *case.gone}) == case.hand_size + 1 + len(case.gone)
    for case in milesolver.testing.edge_cases():
        plain = milesolver.testing.plain(case)
        assert milesolver.testing.plain(milesolver.legal_moves(**case)) == milesolver.reference.legal_moves(**plain)


@given(milesolver.testing.rule_sets().flatmap(milesolver.testing.positions))
def test_every_position_is_a_possible_one(case):
    assert all(milesolver.legal_moves(**one) for one in (case, *milesolver.testing.edge_cases(case["rules"])[::7]))
