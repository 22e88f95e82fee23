"""Hypothesis strategies for testing another engine against this one. Needs the `testing` extra."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from enum import StrEnum
from typing import Any

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError('milesolver.testing needs Hypothesis: pip install "cooncan[testing]"') from None

from _cardkit.strategies import rule_sets_of
from milesolver._core.cards import Card
from milesolver._core.cars import Car, automatic_cards, full_deck
from milesolver._core.moves import Move
from milesolver._core.state import State
from milesolver._game import Event
from milesolver._kinds import MoveKind, Phase
from milesolver._rules import THOUSAND_MILER, Rules
from milesolver._score import Score
from milesolver._text.notation import MILEAGE, SAFETIES
from milesolver.reference import State as ReferenceState

__all__ = ["plain", "positions", "rule_sets", "states"]

_STATE_FIELDS = (
    *("rules", "phase", "to_move", "is_over", "winner", "returns", "history", "hands", "cars", "stock"),
    *("discards", "played", "drawn", "goal", "extended_by", "scores"),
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
    rare = [state for state in hand if state.phase != Phase.PLAY or not state.stock]
    return draw(st.sampled_from(hand) | st.sampled_from(rare) | st.sampled_from(hand[-3:]))


@st.composite
def positions(draw: st.DrawFn, rules: Rules = THOUSAND_MILER) -> dict[str, Any]:
    """Return a strategy for the arguments of `legal_moves`, as a dict by name.

    The cars are from a real hand, often near its end, and the cards are any that they allow.
    """
    turns = [state for state in _play_out(draw, rules) if state.phase == Phase.PLAY]
    state = draw(st.sampled_from(turns) | st.sampled_from(turns[-6:]))
    side = rules._side_of(state.to_move or 0)
    car, *opponents = state.cars[side:] + state.cars[:side]
    free = Counter(full_deck(rules)) - Counter(_shown(state.cars))
    cards = list((free - Counter(automatic_cards(rules))).elements())
    hand = draw(st.randoms(use_true_random=False)).sample(cards, draw(st.sampled_from(range(7, 0, -1))))
    return {"hand": tuple(sorted(hand)), "car": car, "opponents": tuple(opponents), "rules": rules, "goal": state.goal}


def _shown(cars: Iterable[Car]) -> Iterable[Card]:
    for car in cars:
        yield from (*car.safeties, *[Card(200)] * car.two_hundreds, *[Card("speed_limit")] * car.limited)
        if car.status not in ("rolling", "stopped"):
            yield Card(car.status)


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
        return move.kind == MoveKind.COUP_FOURRE

    return max(moves, key=appeal)
