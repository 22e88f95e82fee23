import io
import json
import sys
from dataclasses import dataclass
from importlib import import_module
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import cooncan
from benchmarks.kernels import kernels

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command in this process: `run("cooncan", "check", ...)`."""

    def run(program, *arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            import_module(f"{program}._commands").main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def clock(monkeypatch):
    """Give a module a clock that gains a second at each look: `looks = clock(module)` lists the times read."""

    def install(module):
        looks = []

        def look():
            looks.append(len(looks))
            return looks[-1]

        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=look, perf_counter=look))
        return looks

    return install


@pytest.fixture(params=kernels())
def each_kernel(request, monkeypatch):
    """Runs a test on each code path that this machine can run, in both games."""
    monkeypatch.setenv("COONCAN_KERNEL", request.param)
    assert cooncan.kernel() == request.param
