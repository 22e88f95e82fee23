"""Threads and processes agree with one thread."""

import multiprocessing
import os
import pkgutil
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

import cooncan
import milesolver
from tests.trust.child import finish, run_module, start_python
from tests.trust.sharing import THREADS, job

each_package = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def test_threads_fork_and_spawn_agree_with_one_thread():
    processes = len({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
    assert run_module("sharing") == [job()] * (THREADS + processes)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_no_compiled_module_brings_the_gil_back(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    cores = [import_module(f"{name}._core") for name in ("_cardkit", "cooncan", "milesolver")]
    modules = [found.name for core in cores for found in pkgutil.iter_modules(core.__path__, f"{core.__name__}.")]
    assert len(modules) > 20
    program = f"import sys, {', '.join(modules)}; print(sys._is_gil_enabled(), end='')"
    assert finish(start_python("-c", program)) == (0, b"False", "")


@each_package
def test_threads_may_share_one_state(package):
    state = package.State.deal(3)
    view = state.view(0)

    def ask(seed):
        return package.perft(state, 5), view.sample(seed), package.advise(view, samples=20, seed=seed, threads=1)

    with ThreadPoolExecutor(THREADS) as pool:
        assert list(pool.map(ask, range(16))) == list(map(ask, range(16)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@each_package
def test_a_forked_child_does_not_repeat_its_parents_unseeded_deal(package):
    package.State.deal()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, package.State.deal().to_json().encode())
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        assert package.State.from_json(pipe.read()) != package.State.deal()
    os.waitpid(child, 0)
