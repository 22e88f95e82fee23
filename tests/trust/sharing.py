"""One job done in many threads, after `fork` and after `spawn`. Run as a program, it prints a digest of each result.

The threads go first, so that they race to load the modules and to fill the tables that are built at first use.
"""

import hashlib
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cooncan
import milesolver

THREADS = 8


def _play(package, rules):
    state, player = package.State.deal(5, rules), package.bot("greedy", 0)
    yield package.perft(state, 4)
    yield package.advise(state.view(0), samples=70, seed=1, threads=2)
    while len(state.stock) > 3 and not state.is_over:
        state = state.play(player(state.view(state.to_move)))
    yield state.to_json(), str(package.Record(package.State.deal(5, rules), [move for _, move in state.history]))
    yield package.move_values(state)


def _step(package):
    env = package.envs.VectorEnv(4100, seed=2, threads=2, opponent="random")
    yield env.step(env.reset().action_masks.argmax(axis=1)).observations.tobytes()
    yield package.match("greedy", "random", 2, seed=3)


def _batch():
    holdings, upcards = cooncan.batch.deal(20_000, seed=4, hand_size=7)
    yield cooncan.batch.can_go_coon_can(holdings, upcards, hand_size=7).tobytes()
    yield cooncan.batch.outs(holdings, hand_size=7, threads=2).tobytes()
    yield cooncan.CardSet("A♣ rey de oros")
    yield milesolver.batch.legal_moves(*milesolver.batch.encode(["Feu Vert"], [[milesolver.Car()] * 2])).tobytes()


def _tables():
    """Whatever is built at first use, or kept in a cache that is emptied when it fills."""
    for size in (7, 10):
        holdings, upcards = cooncan.batch.deal(2000, seed=5, hand_size=size)
        yield cooncan.batch.can_go_coon_can(holdings, upcards, hand_size=size).tobytes()
        yield cooncan.batch.distance(holdings[:50], hand_size=size).tobytes(), cooncan.batch.points(holdings).tobytes()
    rows = milesolver.batch.encode(["100, 200"] * 20, [[milesolver.Car(0, "rolling")] * 2] * 20)
    for goal in range(25, 2500, 25):
        rules = milesolver.Rules(goal=goal)
        yield milesolver.batch.legal_moves(*rows, rules).tobytes(), milesolver.State.deal(goal, rules).cars


def _show(package):
    state, player = package.State.deal(6), package.bot("greedy", 0)
    for _ in range(9):
        state = state.play(player(state.view()))
    view = package.View.from_events(map(str, state.view(0).events), seat=0)
    yield view.to_dict(), package.svg(view), state.previous.to_json()


def job(first=0):
    parts = [
        lambda: _play(cooncan, cooncan.mexican()),
        lambda: _play(milesolver, milesolver.mille_bornes(goal=1000)),
        lambda: _step(cooncan),
        lambda: _step(milesolver),
        _batch,
        _tables,
        lambda: _show(cooncan),
        lambda: _show(milesolver),
    ]
    order = [(first + step) % len(parts) for step in range(len(parts))]
    results = {index: list(parts[index]()) for index in order}
    return hashlib.sha256(repr(sorted(results.items())).encode()).hexdigest()


def main():
    sys.setswitchinterval(1e-4)
    together = threading.Barrier(THREADS)
    with ThreadPoolExecutor(THREADS, initializer=together.wait) as pool:
        print(*pool.map(job, range(THREADS)), sep="\n", flush=True)
    for method in sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())):
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(pool.apply(job), flush=True)


if __name__ == "__main__":
    main()
