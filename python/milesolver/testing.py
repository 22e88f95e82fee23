"""Hypothesis strategies for testing another engine against this one. Needs the `testing` extra."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from enum import StrEnum
from functools import partial
from typing import Any

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError('milesolver.testing needs Hypothesis: pip install "cooncan[testing]"') from None

from _cardkit.strategies import Chooser, chosen, rule_sets_of
from milesolver._core.cards import Card
from milesolver._core.cars import Car, automatic_cards
from milesolver._core.moves import Move
from milesolver._core.state import State
from milesolver._game import Event
from milesolver._kinds import MoveKind, Phase, Status
from milesolver._rules import EXTENDED_GOAL, THOUSAND_MILER, Rules, checked_rules, mille_bornes
from milesolver._score import Score
from milesolver._text.notation import HAZARDS, MILEAGE, REMEDIES, SAFETIES
from milesolver.reference import State as ReferenceState

__all__ = ["edge_cases", "plain", "positions", "rule_sets", "states"]

_STATE_FIELDS = (
    *("rules", "phase", "to_move", "is_over", "winner", "returns", "history", "hands", "cars", "stock"),
    *("discards", "played", "drawn", "taken", "goal", "extended_by", "scores"),
)


def plain(value: object) -> Any:
    """Return a core value as the reference would give it, so that the two compare with `==`.

    A state, the core's or the reference's, gives a dict of its attributes.

    >>> plain(legal_moves("roll", Car(), Car()))
    ['play roll', 'discard roll']
    """
    if isinstance(value, Card | Event | Move | StrEnum):
        return str(value)
    if isinstance(value, Car):
        return value._fields()
    if isinstance(value, Score):
        return asdict(value)
    if isinstance(value, State | ReferenceState):
        return {name: plain(getattr(value, name)) for name in _STATE_FIELDS}
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return tuple(plain(item) for item in value) if isinstance(value, tuple) else value


def rule_sets() -> st.SearchStrategy[Rules]:
    """Return a strategy for `Rules`, with every option mixed freely."""
    return rule_sets_of(Rules)


@st.composite
def states(draw: st.DrawFn, rules: Rules = THOUSAND_MILER) -> State:
    """Return a strategy for a `State` with its history, rich in endings, responses and the choice to extend."""
    hand = _play_out(draw, rules)
    rare = [state for state in hand if state.phase not in (Phase.PLAY, Phase.DRAW) or not state.stock]
    return draw(st.sampled_from(hand) | st.sampled_from(rare) | st.sampled_from(hand[-3:]))


def positions(rules: Rules = THOUSAND_MILER) -> st.SearchStrategy[dict[str, Any]]:
    """Return a strategy for the arguments of `legal_moves`, as a dict by name.

    It leans towards the boundaries: a car at or just short of the exact goal, a speed limit, the cap on 200s, and a
    rival that is safe, halted or limited already. A failing example shrinks towards few cards and cars at the start.
    """
    return chosen(partial(_position, checked_rules(rules)))


def _position(rules: Rules, choose: Chooser) -> dict[str, Any]:
    """The hand is most of one group of cards, and the cars are where that group's rules have their boundaries."""
    free, group = Counter(map(str, rules.deck)), choose([MILEAGE] * 5 + [HAZARDS] * 3 + [REMEDIES] * 2)
    hand = [card for card in group if choose.sometimes(0.97)]
    free -= Counter(hand)
    goal = choose([rules.goal, EXTENDED_GOAL]) if rules.extension else rules.goal
    car = _car(choose, rules, goal, free, halted=0.8 if group is REMEDIES else 0.1 if group is MILEAGE else 0.6)
    opponents = tuple(_car(choose, rules, goal, free, halted=0.35) for _ in range(rules._sides - 1))
    free -= Counter(map(str, automatic_cards(rules)))
    for _ in range(choose([not hand, 7 - len(hand), 7 - len(hand), 7 - len(hand)])):
        hand.append(choose(list(free)))
        free -= Counter(hand[-1:])
    return _arguments(hand, car, opponents, rules, goal)


def edge_cases(rules: Rules | None = None) -> list[dict[str, Any]]:
    """Return a fixed list of what `positions` gives, that has each rule at its boundary, and just past it.

    They are under these `rules` or else under each of several, which every case names.

    >>> all(legal_moves(**case) for case in edge_cases())
    True
    """
    usual = THOUSAND_MILER, mille_bornes(2), mille_bornes(3), mille_bornes(2, speed_limit=25, max_two_hundreds=1)
    return [case for one in (usual if rules is None else [checked_rules(rules)]) for case in _edges(one)]


def _edges(rules: Rules) -> list[dict[str, Any]]:
    cases = []
    rest, limited = (Car(),) * (rules._sides - 1), Car(0, "rolling", limited=True)
    for goal in (rules.goal, EXTENDED_GOAL) if rules.extension else (rules.goal,):
        near = [Car(goal - left, "rolling") for left in (25, 50, 75, 100, 175, 200, 225) if left <= goal]
        cases += [_arguments(MILEAGE, car, rest, rules, goal) for car in near]
    cap = 3 if rules.max_two_hundreds is None else rules.max_two_hundreds
    cars = [
        Car(200 * count, "rolling", two_hundreds=count) for count in range(min(cap, 3) + 1) if 200 * count < rules.goal
    ]
    cars += [limited, *(Car(0, status, limited=limit) for status in Status for limit in (False, True))]
    cars += [Car(rules.safety_miles, "rolling", safeties=[one]) for one in SAFETIES if rules.safety_miles < rules.goal]
    for car in cars:
        others = [] if rules.auto_safeties or car.safeties else list(SAFETIES)
        cases += [_arguments(hand, car, rest, rules, rules.goal) for hand in (MILEAGE, REMEDIES, others) if hand]
        cases.append(_arguments(HAZARDS, Car(), (*rest[1:], car), rules, rules.goal))
    return cases


def _arguments(hand: Iterable[str], car: Car, opponents: tuple[Car, ...], rules: Rules, goal: int) -> dict[str, Any]:
    return {"hand": tuple(sorted(map(Card, hand))), "car": car, "opponents": opponents, "rules": rules, "goal": goal}


def _car(choose: Chooser, rules: Rules, goal: int, free: Counter[str], *, halted: float) -> Car:
    """Its cards are taken from those that are `free`. `halted` is the chance that it is not rolling."""
    left = choose([goal, choose(range(goal, 0, -25)), 250, 225, 225, 200, 200, 200, 175, 175, 100, 75, 50, 25])
    miles, cap = max(goal - left, 0), 4 if rules.max_two_hundreds is None else rules.max_two_hundreds
    two_hundreds = min(free["200"], miles // 200, choose([0, *[max(cap - 1, 0)] * 3, *[cap] * 4]))
    safeties = [safety for safety in SAFETIES if choose.sometimes(0.35) and free[safety]]
    hazards = [hazard for hazard in HAZARDS if free[hazard] and str(Card(hazard).safety) not in safeties]
    trouble = choose(
        ["stopped" if hazard == "stop" else hazard for hazard in hazards if hazard != "speed_limit"] or ["rolling"]
    )
    status = trouble if choose.sometimes(halted) else "rolling"
    limited = choose.sometimes(0.5) and "speed_limit" in hazards
    coups = choose(range(1 if rules.auto_safeties else len(safeties) + 1))
    while rules.safety_miles * (len(safeties) - coups) + rules.coup_miles * coups > miles - 200 * two_hundreds:
        safeties, coups = safeties[1:], min(coups, len(safeties) - 1)
    free -= Counter([*safeties, status, *["200"] * two_hundreds, *["speed_limit"] * limited])
    return Car(miles, status, limited, safeties, two_hundreds, coups)


def _play_out(draw: st.DrawFn, rules: Rules) -> list[State]:
    seed = draw(st.integers(0, 2**64 - 1))
    chance, eagerness = random.Random(seed), draw(st.sampled_from([1.0, 0.9, 0.5]))
    hand = [State.deal(seed, rules)]
    while not hand[-1].is_over:
        hand.append(hand[-1].play(_lively_move(hand[-1], chance, eagerness)))
    return hand


def _lively_move(state: State, chance: random.Random, eagerness: float) -> Move:
    """Random play seldom finishes a trip. This mostly plays when it can, and keeps safeties for a coup fourré."""
    moves = state.legal_moves()
    if state.phase == Phase.EXTEND or chance.random() >= eagerness:
        return chance.choice(moves)

    def appeal(move: Move) -> float:
        card = str(move.card)
        if move.kind == MoveKind.DISCARD:
            return chance.random() - (card in ("roll", *MILEAGE[2:])) - 2 * (card in SAFETIES)
        if move.kind == MoveKind.PLAY:
            return chance.random() + (-0.3 if card in SAFETIES else 1)
        return chance.random() - 0.7 if move.kind == MoveKind.TAKE else move.kind == MoveKind.COUP_FOURRE

    return max(moves, key=appeal)
