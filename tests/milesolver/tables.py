"""Short ways to set up a test."""

import random

import pytest

from milesolver import THOUSAND_MILER, Car, State, asmodee, dujardin, mille_bornes
from milesolver.testing import _lively_move

BOXED = mille_bornes(2)
PRESETS = [THOUSAND_MILER, *map(mille_bornes, (2, 3, 4, 6)), dujardin(2), dujardin(4), asmodee(2), asmodee(4)]

every_preset = pytest.mark.parametrize("rules", PRESETS, ids=repr)


def rolling(miles=0, **fields):
    return Car(miles, "rolling", **fields)


def position(*hands, cars=None, stock="", rules=BOXED, **fields):
    cars = cars or [rolling()] * rules._sides
    return State.from_position(hands=hands, cars=cars, stock=stock, rules=rules, **fields)


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def names(values):
    return [str(value) for value in values]


def played_hand(seed, rules, eagerness=0.95):
    """Every state of one hand."""
    chance, states = random.Random(seed), [State.deal(seed, rules)]
    while not states[-1].is_over:
        states.append(states[-1].play(_lively_move(states[-1], chance, eagerness)))
    return states
