"""No object can be made half-built and then crash the core. `test_parsers.py` has the damaged pickles."""

from contextlib import suppress
from enum import Enum

import pytest

import cooncan
import milesolver
from tests.trust.child import run_module
from tests.trust.half_built import compiled_classes, half_built
from tests.trust.targets import values
from tests.trust.uses import use

each_package = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def test_no_class_can_be_made_to_crash():
    tried = run_module("half_built")
    for package in (cooncan, milesolver):
        for name in package.__all__:
            if isinstance(kind := getattr(package, name), type) and not issubclass(kind, Exception | Enum | dict):
                assert f"{package.__name__} {name} again" in tried


@each_package
def test_a_compiled_value_is_whole_or_is_not_made(package):
    """`Event` is a Python class with no C fields, so a bare one can only raise. The test above tries that."""
    for kind in set(compiled_classes(package)) - {package.Event}:
        for value in half_built(kind):
            use(value)


@each_package
def test_a_second_init_leaves_a_compiled_value_as_it_was(package):
    compiled = [value for value in values(package) if type(value) in compiled_classes(package)]
    assert len(compiled) >= 5
    for value in compiled:
        before = value.__reduce__()
        for arguments in ((), ("KS",), ("stop",), ("pass",), (25,), (package.State.deal(2), 1)):
            with suppress(TypeError):
                value.__init__(*arguments)
        assert value.__reduce__() == before
