from dataclasses import fields, is_dataclass

import pytest

import cooncan
import milesolver
from tests.trust.half_built import whole_values


@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_a_second_init_changes_nothing(package):
    public = [getattr(package, name) for name in package.__all__]
    frozen = [value for value in whole_values(package) if is_dataclass(value) and type(value) in public]
    assert {package.Rules, package.Series, package.Record, package.Advice} <= set(map(type, frozen))
    for value in frozen:
        before = dict(vars(value))
        if type(value) is package.Record:
            value.__init__(package.State.deal(99))
        else:
            value.__init__(**{field.name: 3 for field in fields(value)})
        assert vars(value) == before
