"""Makes the deepest calls, and runs the docstrings' examples, in a thread with a small stack: small_stack KILOBYTES.

The packages are first loaded in that thread too. An overflow kills the process.
"""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from _cardkit.parallel.threads import CancelledError, serving


def cut_short(search):
    """A search that would never end goes to its full depth first, and only then looks whether it is called off."""
    try:
        with serving(["called off"]):
            search()
    except CancelledError:
        return
    raise AssertionError("the search was too short to be deep")


def deepest_calls():
    import cooncan
    import milesolver

    long_stock = cooncan.mexican(hand_size=7)
    for rules in (cooncan.STANDARD, long_stock):
        for seed in range(40):
            cooncan.solve(cooncan.State.deal(seed, rules))
    cooncan.move_values(cooncan.State.deal(11))
    for rules in (long_stock, cooncan.mexican(4, hand_size=7)):
        cut_short(partial(cooncan.perft, cooncan.State.deal(1, rules), 500))
    crowded = cooncan.CardSet([10 * suit + rank for suit in range(4) for rank in range(5)])
    cooncan.best_melds(crowded), cooncan.partitions(crowded), cooncan.batch.points([crowded.mask] * 300)

    cut_short(partial(milesolver.perft, milesolver.State.deal(1), 200))
    endless = milesolver.mille_bornes(goal=3500, max_two_hundreds=None, short_deck=False)
    cut_short(partial(milesolver.solve, milesolver.State.deal(1, endless), memory_mb=1))

    for package, presets in ((cooncan, [long_stock, cooncan.mexican(4)]), (milesolver, [milesolver.mille_bornes(6)])):
        package.match("greedy", "random", 3)
        for rules in presets:
            package.bot("expert", 0)(package.State.deal(2, rules).view())
        for text in ("[" * 100_000, "[" * 20 + "]" * 20):
            with suppress(ValueError):
                package.State.from_json(text)


def long_chains():
    """A state holds its history and whatever it was sampled from. Python 3.13 would free such a chain by recursion."""
    import cooncan
    import milesolver
    from tests.trust.uses import use

    state = milesolver.State.deal(1, milesolver.Rules(max_turns=3000))
    while not state.is_over:
        state = state.play(state.legal_moves()[-1])
    use(state)
    with suppress(ValueError):
        milesolver.View.from_events(state.view(0).events * 2, seat=0, rules=state.rules)
    for package in (cooncan, milesolver):
        state = package.State.deal(1)
        for seed in range(3000):
            state = state.view(0).sample(seed)
        assert state.view(0).events


def the_examples():
    from tests.test_docstrings import examples, test_an_example_gives_what_it_shows

    for example in examples():
        if "Traceback" not in example.values[-1]:  # those need a fixture
            test_an_example_gives_what_it_shows(*example.values)


def the_shared_job():
    from tests.trust.sharing import job

    job()


PARTS = [deepest_calls, long_chains, the_shared_job, the_examples]

if __name__ == "__main__":
    threading.stack_size(int(sys.argv[1]) * 1024)
    with ThreadPoolExecutor(1) as pool:
        for part in PARTS:
            pool.submit(part).result()
            print(part.__name__, flush=True)
