"""Every call works in a thread with the 128 KB of stack that musl gives."""

import pytest

from tests.trust.child import SANITIZED, run_module
from tests.trust.small_stack import PARTS


@pytest.mark.skipif(SANITIZED, reason="the sanitizers pad every frame")
def test_the_deepest_calls_fit_a_small_stack():
    assert run_module("small_stack", "128") == [part.__name__ for part in PARTS]
