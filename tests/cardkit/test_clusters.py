"""Work on other threads and on Dask. Each cluster is started here, on the loopback address, with no dashboard."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import Future

import pytest

import _cardkit
from _cardkit.parallel.executors import spread
from _cardkit.parallel.threads import run_chunks
from cooncan import games, match, tournament

pytestmark = pytest.mark.filterwarnings("ignore")


def local_cluster(workers):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "threads_per_worker": 1}
    hidden = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, scheduler_kwargs=hidden, **options)


@pytest.mark.parametrize("allowed", [0, 2])
def test_work_goes_on_with_the_threads_that_start(monkeypatch, allowed):
    started, start, done = [], threading.Thread.start, []

    def start_a_few(thread):
        if len(started) == allowed:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    run_chunks(lambda first, stop: done.extend(range(first, stop)), 100, 3, 16)
    assert (sorted(done), len(started)) == (list(range(100)), allowed)


def test_only_dask_is_given_a_chunk_again():
    class Failing:
        submitted = 0

        def submit(self, work, *arguments):
            future, self.submitted = Future(), self.submitted + 1
            future.set_exception(TypeError("the work's own"))
            return future

    executor = Failing()
    with pytest.raises(TypeError, match="the work's own"):
        spread(range, 1, 1, print, executor=executor)
    assert executor.submitted == 1


def test_a_scheduler_that_closes_is_one_message(run):
    with local_cluster(0) as cluster:
        address = cluster.scheduler_address

        def close_when_busy():
            while not cluster.scheduler.tasks:
                time.sleep(0.01)
            cluster.close()

        closer = threading.Thread(target=close_when_busy, daemon=True)
        closer.start()
        outcome = run("cooncan", "census", "--scheduler", address)
        assert (outcome.status, outcome.out) == (2, "")
        assert "has no workers; waiting for one" in outcome.err
        assert outcome.err.endswith(f"cooncan: the Dask scheduler at {address} closed, or cancelled the work\n")
        closer.join()


def test_a_scheduler_with_another_release_is_refused_before_any_work(run, monkeypatch):
    with local_cluster(0) as cluster:
        monkeypatch.setattr(_cardkit, "__version__", "99.0")
        outcome = run("milesolver", "match", "greedy", "random", "--scheduler", cluster.scheduler_address)
        assert (outcome.status, cluster.scheduler.n_tasks) == (2, 0)
        assert f"the Dask scheduler at {cluster.scheduler_address} has cooncan 99.0; install" in outcome.err


def test_a_real_cluster(run, monkeypatch):
    from dask import config
    from distributed import Client

    with local_cluster(2) as cluster, Client(cluster) as client:
        address, worker = cluster.scheduler_address, cluster.workers[1].worker_address

        def hide_package(hidden):
            sys.modules.pop("_cardkit", None)
            if hidden:
                sys.modules["_cardkit"] = None

        client.run(hide_package, True, workers=[worker])
        outcome = run("cooncan", "census", "--scheduler", address)
        assert (outcome.status, outcome.out, outcome.err.count("\n"), cluster.scheduler.n_tasks) == (2, "", 1, 0)
        assert f"the Dask worker at {worker} lacks cooncan" in outcome.err
        with pytest.raises(ValueError, match="lacks cooncan"):
            match("greedy", "random", 2, executor=client)
        held = client.get_executor(workers=[cluster.workers[0].worker_address])
        assert match("greedy", "random", 2, executor=held) == match("greedy", "random", 2)
        client.run(hide_package, False, workers=[worker])

        players = {"last": lambda view: view.legal_moves()[-1], "ours": "random"}
        assert tournament(players, 3, executor=client) == tournament(players, 3)
        assert list(games(players.values(), 3, executor=client)) == list(games(players.values(), 3))

        assert match("greedy", "random", 5, executor=client.get_executor()) == match("greedy", "random", 5)

        executor, submit, losses = client, client.submit, [TypeError("lost")] * 3

        def submit_or_lose(*call, **options):
            if not losses:
                return submit(*call, **options)
            future = Future()
            future.set_exception(losses.pop())
            future.status = "lost"
            return future

        monkeypatch.setattr(executor, "submit", submit_or_lose)
        assert match("greedy", "random", 5, executor=executor) == match("greedy", "random", 5)
        losses += [TypeError("lost")] * 2
        with pytest.raises(TypeError, match="lost"):
            match("greedy", "random", 1, executor=executor)

        victim, killed = cluster.workers[0].process.process, threading.Event()

        def submit_and_kill(*call, **options):
            future = submit(*call, **options)
            future.add_done_callback(lambda _: killed.is_set() or (killed.set(), os.kill(victim.pid, signal.SIGTERM)))
            return future

        monkeypatch.setattr(executor, "submit", submit_and_kill)
        with config.set({"distributed.comm.timeouts.connect": "5s"}):  # how long a dead worker's results are sought
            assert match("greedy", "random", 400, executor=executor) == match("greedy", "random", 400)
        assert killed.is_set()
        while victim.is_alive():  # Dask learns of the death in a thread of its own
            time.sleep(0.01)
        contest = ["match", "greedy", "random", "--deals", 10]
        for command in (["cooncan", "census", "--deals", 300], ["cooncan", *contest], ["milesolver", *contest]):
            assert run(*command, "--scheduler", address, "--json").json == run(*command, "--json").json != []
