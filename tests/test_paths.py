"""The networks give the same numbers on every code path, so the bots choose the same moves."""

import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cooncan
import cooncan.testing
import milesolver
import milesolver.testing
from benchmarks.kernels import kernels, using
from cooncan import _weights
from cooncan._core import simulation
from milesolver import _weights as mileage_weights
from milesolver._core import simulation as mileage_simulation

pytestmark = pytest.mark.skipif(len(kernels()) == 1, reason="there is only the portable path")


def on_each_path(make, weights, are_noise):
    """Noise makes every sum overflow."""
    made = []
    for kernel in kernels():
        with using(kernel):
            made.append(make(np.random.default_rng(1).bytes(len(weights)) if are_noise else weights))
    return made


@pytest.fixture(scope="module", params=[False, True], ids=["trained", "noise"])
def conquian(request):
    return on_each_path(_weights.unpack, zlib.decompress(_weights.FILE.read_bytes()), request.param)


@pytest.fixture(scope="module", params=[False, True], ids=["trained", "noise"])
def mileage(request):
    return on_each_path(mileage_simulation.Evaluator, mileage_weights.numbers("more_players"), request.param)


def views(package):
    states = package.testing.rule_sets().flatmap(package.testing.states)
    return states.filter(lambda state: not state.is_over).map(lambda state: state.view())


@given(views(cooncan))
@settings(max_examples=40)
def test_conquian(conquian, view):
    found = [(one.worths(view), simulation.Sampler(one, view, []).try_moves(70, [None], 1, 0, 2)) for one in conquian]
    assert found == found[:1] * len(found)


@given(views(milesolver))
@settings(max_examples=40)
def test_mileage(mileage, view):
    found = [
        (one.worths(view), mileage_simulation.Sampler(one, view).try_moves([None], 1, 0, 2, turns=4)) for one in mileage
    ]
    assert found == found[:1] * len(found)


@given(views(cooncan), st.integers(0, 50))
@settings(max_examples=25)
def test_what_a_search_remembers_changes_no_answer(view, start):
    def fresh():
        return simulation.Sampler(_weights.evaluator(), view, [])

    used = fresh()
    used.try_moves(70, [None], 1, 0, 300)
    assert used.try_moves(70, [None], 1, start, start + 1) == fresh().try_moves(70, [None], 1, start, start + 1)
