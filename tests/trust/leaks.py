"""Makes a million calls, good and bad, and prints what each kind left behind."""

import ctypes
import gc
import json
import os
import pickle
import sys
from contextlib import suppress
from functools import partial

import cooncan
import milesolver
from tests.trust.child import SANITIZED
from tests.trust.targets import states

QUICK, SLOW, SLOWEST = 50_000, 500, 100  # calls


def _shared(package):
    state = package.State.deal(1)
    view, move = state.view(0), state.legal_moves()[-1]
    endgame = [one for one in states(package) if one.rules.players == 2 and not one.stock and not one.is_over][-1]
    env, policy = package.envs.VectorEnv(1), package.envs.policy_bot(lambda observation, mask: mask.argmax())
    yield "deal", QUICK, partial(package.State.deal, 1)
    yield "legal_moves", QUICK, state.legal_moves
    yield "play", QUICK, partial(state.play, move)
    yield "view", QUICK, partial(state.view, 1)
    yield "sample", QUICK, partial(view.sample, 1)
    yield "hash", QUICK, partial(hash, view)
    yield "hands", QUICK, lambda: state.hands
    yield "illegal move", SLOW, partial(state.play, "decline")
    yield "bad card", SLOW, partial(package.Card, 99)
    yield "perft", SLOW, partial(package.perft, state, 2)
    yield "greedy", SLOW, partial(package.bot("greedy"), view)
    yield "policy_bot", SLOW, partial(policy, view)
    yield "reset", SLOW, env.reset
    yield "actions", SLOW, partial(package.envs.actions, view, move)
    yield "solve", SLOW, partial(package.solve, endgame)
    yield "move_values", SLOW, partial(package.move_values, endgame)
    yield "pickle", SLOWEST, lambda: pickle.loads(pickle.dumps((state, view, move)))
    yield "advise", SLOWEST, partial(package.advise, view, samples=1, threads=1)
    yield "VectorEnv", SLOWEST, partial(package.envs.VectorEnv, 1000)


def _cooncan():
    position = "KH KS", "7S JS QS / 6C 7C JC QC KC"
    holdings, upcards = cooncan.batch.deal(300, seed=0)
    yield from _shared(cooncan)
    yield "can_go_coon_can", QUICK, partial(cooncan.can_go_coon_can, *position, "KD")
    yield "outs", QUICK, partial(cooncan.outs, *position)
    yield "layouts", QUICK, partial(cooncan.layouts, *position, "KD")
    yield "best_melds", QUICK, partial(cooncan.best_melds, "AC 2C 3C KS")
    yield "search limit", SLOW, partial(cooncan.solve, cooncan.State.deal(1), seconds=1e-9)
    yield "wrong count", SLOW, partial(cooncan.distance, "AC")
    yield "batch", SLOW, partial(cooncan.batch.can_go_coon_can, holdings, upcards)
    yield "bad row", SLOWEST, partial(cooncan.batch.outs, holdings >> 1)


def _milesolver():
    car, state = milesolver.Car(), milesolver.State.deal(1)
    rows = milesolver.batch.encode(["roll"], [[car, car]])
    yield from _shared(milesolver)
    whole_hand = milesolver.State.deal(1, milesolver.mille_bornes())
    yield "search limit", 10, partial(milesolver.solve, whole_hand, seconds=1e-9, memory_mb=1)
    yield "cars", QUICK, lambda: state.cars
    yield "Card", QUICK, partial(milesolver.Card, "roll")
    yield "hand's moves", SLOW, partial(milesolver.legal_moves, "roll, 100", car, car)
    yield "score", SLOW, partial(milesolver.score, [car, car])
    yield "wrong car", SLOW, partial(milesolver.Car, 30)
    yield "batch", SLOW, partial(milesolver.batch.legal_moves, *rows)


def _held():
    """Python's own blocks, and resident kilobytes where those can be read and mean something."""
    gc.collect()
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # they keep the names that pickles look up
    if sys.platform != "linux" or SANITIZED:
        return sys.getallocatedblocks(), 0
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)  # a leak could otherwise hide in memory that is free but still resident
    with open("/proc/self/status") as status:
        return sys.getallocatedblocks(), next(int(line.split()[1]) for line in status if line.startswith("RssAnon"))


def _repeat(call, times):
    try:
        call()
    except (ValueError, cooncan.SearchLimitError) as error:
        for _ in range(times - 1):
            with suppress(type(error)):
                call()
    else:
        for _ in range(times - 1):
            call()


def left_behind(call, times):
    _repeat(call, min(times, 100))
    before = _held()
    _repeat(call, times)
    return [now - then for now, then in zip(_held(), before, strict=True)]


def main():
    calls = {"cooncan": list(_cooncan()), "milesolver": list(_milesolver())}
    kept = []
    calls["planted"] = [("leak", SLOW, lambda: kept.append(os.urandom(8000)))]  # shows that the gauges work
    gc.freeze()
    for game, found in calls.items():
        for name, times, call in found:
            print(json.dumps([f"{game} {name}", times, *left_behind(call, times)]), flush=True)


if __name__ == "__main__":
    main()
