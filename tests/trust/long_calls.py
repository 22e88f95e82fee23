"""Every call that can run for long. Run as a program, it interrupts each and prints the names of those that stop."""

import contextlib
import io
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import cooncan
import milesolver
from cooncan._commands import main as cooncan_main
from milesolver._commands import main as milesolver_main
from tests.trust.interrupter import stops

ENDLESS = 10**12


def _many(row, count):
    """Rows that take no memory."""
    return np.broadcast_to(row, (count, *np.shape(row)))


def _command(main, *arguments):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            main(list(map(str, arguments)))
    except SystemExit as stop:
        if stop.code == 128 + signal.SIGINT:
            raise KeyboardInterrupt from None
        raise


def _pooled_match(package, player, deals):
    with ThreadPoolExecutor(2) as pool:
        package.match(player, "random", deals, executor=pool)


def _pooled_games(package):
    with ThreadPoolExecutor(2) as pool:
        list(package.games(["expert", "expert"], ENDLESS, executor=pool))


def _step_for_ever(env):
    step = env.reset()
    while True:
        step = env.step(step.action_masks.argmax(axis=1))


def _sample_for_ever(view, threads):
    while True:
        view.samples(2000).play_out(threads=threads)


def _shared(package, main):
    state = package.State.deal(1)
    view = state.view(state.to_move)

    def thinker(threads):
        return lambda view: package.advise(view, samples=ENDLESS, threads=threads)[0].move

    yield "perft", partial(package.perft, state, 40)
    yield "match", partial(package.match, "expert", "expert", ENDLESS)
    yield "match on a thread pool", partial(_pooled_match, package, "expert", ENDLESS)
    yield "games on a thread pool", partial(_pooled_games, package)
    for threads, label in ((1, "1 thread"), (3, "3 threads")):
        yield f"match on a thread pool, advised by {label}", partial(_pooled_match, package, thinker(threads), 4)
        yield f"advise, {label}", partial(package.advise, view, samples=ENDLESS, threads=threads)
        yield f"States, {label}", partial(_sample_for_ever, view, threads)
        yield f"VectorEnv, {label}", lambda n=threads: _step_for_ever(package.envs.VectorEnv(200_000, threads=n))
        match = ("match", "expert", "expert", "--deals", ENDLESS, "--threads", threads)
        yield f"the match command, {label}", partial(_command, main, *match)


def _cooncan(crowded_rows):
    batch, holding = cooncan.batch, cooncan.CardSet("AC 2C 4C 5D 6D JD 3H 7H QS KS").mask
    crowded = 136414542855  # twenty cards, and the slowest to score that a search found
    yield from _shared(cooncan, cooncan_main)
    yield "odds", partial(cooncan.odds, cooncan.CardSet.from_mask(holding), draws=25, seconds=None, memory_mb=4000)
    yield "batch.deal", partial(batch.deal, 10**8, seed=0)
    yield "batch.encode", partial(batch.encode, _many(np.arange(10), 10**8))
    yield "batch.decode", partial(batch.decode, _many(holding, 10**8))
    yield "batch.is_ten_card_hole", partial(batch.is_ten_card_hole, _many(holding, 10**9))
    for threads, label in ((1, "1 thread"), (3, "3 threads")):
        yield (
            f"batch.can_go_coon_can, {label}",
            partial(batch.can_go_coon_can, _many(holding, 10**9), 2, threads=threads),
        )
        yield f"batch.odds, {label}", partial(batch.odds, _many(holding, 10**6), draws=8, threads=threads)
        yield f"batch.outs, {label}", partial(batch.outs, _many(holding, 10**8), threads=threads)
        yield f"batch.distance, {label}", partial(batch.distance, _many(holding, 10**9), threads=threads)
        yield f"batch.points, {label}", partial(batch.points, _many(crowded, crowded_rows), threads=threads)
        census = ("census", "--rules", "mexican", "--deals", ENDLESS, "--threads", threads)
        yield f"the census command, {label}", partial(_command, cooncan_main, *census)


def _milesolver():
    batch, state = milesolver.batch, milesolver.State.deal(1, milesolver.mille_bornes())
    (hand,), (cars,) = batch.encode(["roll, 100, stop"], [[milesolver.Car(), milesolver.Car()]])
    yield from _shared(milesolver, milesolver_main)
    yield "solve", partial(milesolver.solve, state)
    yield "move_values", partial(milesolver.move_values, state)
    yield "batch.decode", partial(batch.decode, _many(np.ones(len(batch.MOVES), bool), 10**6))
    for threads, label in ((1, "1 thread"), (3, "3 threads")):
        rows = _many(hand, 2 * 10**7), _many(cars, 2 * 10**7)
        yield f"batch.legal_moves, {label}", partial(batch.legal_moves, *rows, threads=threads)


def long_calls(crowded_rows=8192):
    """The default is less than a chunk of `batch.points`, so that `stops` can tell whether it listens within one."""
    games = {"cooncan": _cooncan(crowded_rows), "milesolver": _milesolver()}
    return {f"{game} {name}": call for game, calls in games.items() for name, call in calls}


if __name__ == "__main__":
    for name, call in long_calls().items():
        print(name, end=": ", flush=True)
        print("stops" if stops(call) else "does not stop")
