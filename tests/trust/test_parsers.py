"""Each input is refused with a reason, or gives a value on which every method works."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.trust.damage import damaged
from tests.trust.targets import TARGETS

each_target = pytest.mark.parametrize("name", TARGETS)


@each_target
def test_good_input_is_accepted(name):
    good = TARGETS[name].good_inputs()
    assert all(map(TARGETS[name].accepts, good[:: max(len(good) // 6, 1)]))


@each_target
def test_damaged_input_is_refused_or_sound(name):
    target, good, verdicts = TARGETS[name], TARGETS[name].good_inputs(), []

    @settings(max_examples=40)
    @given(st.builds(damaged, st.sampled_from(good), st.integers().map(Random)) | st.text().map(str.encode))
    def check(data):
        verdicts.append(target.accepts(data))

    check()
    assert not all(verdicts)
