"""Input far past each limit. Run as a program, it caps its own memory and time, and prints each refusal."""

import io
import json
import sys
from contextlib import redirect_stdout
from functools import partial
from itertools import count, repeat
from unittest.mock import patch

import cooncan
import milesolver
from cooncan._commands.holdings import check
from cooncan._commands.solving import solve
from milesolver._commands.games import replay
from milesolver._commands.positions import moves
from tests.trust.child import SANITIZED

SPARE_MEMORY = 300 << 20  # bytes
CPU_SECONDS = 120
LONG = 10**7 + 1


class _Endless(io.RawIOBase):
    def __init__(self, start, again):
        self.waiting, self.again = start, again * 1000

    def readable(self):
        return True

    def readinto(self, buffer):
        self.waiting = self.waiting or self.again
        data, self.waiting = self.waiting[: len(buffer)], self.waiting[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


def _fed(command, start, again, arguments=("--file", "-")):
    """A command whose standard input never ends."""

    def run():
        stdin = io.TextIOWrapper(io.BufferedReader(_Endless(start, again)))
        with patch.object(sys, "stdin", stdin), redirect_stdout(io.StringIO()):
            command.main(arguments, standalone_mode=False)

    return run


def _with_no_recursion_limit(call):
    """As some programs run. Python's own JSON reader would then overflow the stack."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(10**8)
    try:
        call()
    finally:
        sys.setrecursionlimit(usual)


def _shared(package, rows):
    state = package.State.deal(1)
    view = state.view(0)
    yield "card", lambda: package.Card("A" * LONG), "the limit is 4,096"
    yield "move", lambda: state.play("pass" + " " * LONG), "the limit is 4,096"
    for kind in (package.State, package.View, package.Series):
        read = kind.from_json
        yield f"{kind.__name__} length", lambda read=read: read(" " * LONG), "the limit is 10,000,000"
        yield f"{kind.__name__} nesting", partial(_with_no_recursion_limit, partial(read, "[" * 10**6)), "limit is 20"
    yield "record", lambda: package.Record.parse("#\n" * LONG), "the limit is 10,000,000"
    yield "record's moves", lambda: package.Record(state, repeat(state.legal_moves()[-1])), "move "
    yield "record's names", lambda: package.Record(state, names=repeat("A")), "one name for each"
    yield "name", lambda: package.Record(state, names=["A" * LONG, "B"]), "1 to 40 printable"
    yield "hands", lambda: package.State.from_cards(repeat(state.hands[0]), state.stock), "hands"
    yield "stock", lambda: package.State.from_cards([state.hands[1]] * 2, repeat(state.stock[0])), "twice|more than 106"
    yield "line", _fed(rows, b"hand,upcard\n", b"AC "), "line 2 is longer than 100,000"
    yield "row", _fed(rows, b"hand,upcard\n", b'"AC\n",'), "line 2: the row is longer than 100,000"
    yield "cell", _fed(rows, b'hand,upcard\n"', b"AC\n"), "line 2: the row is longer than 100,000"
    yield "title", _fed(rows, b"", b"no header here\n"), "there is no header"
    yield "row nesting", _fed(rows, b'{"hand": ' + b"[" * 900 + b"]" * 900 + b"}\n", b"\n"), "limit is 20"
    yield "seed", lambda: package.State.deal(1 << LONG), "from 0 to 18446744073709551615"
    yield "depth", lambda: package.perft(state, LONG), "depth must be from 0 to [25]00"
    yield "threads", lambda: package.advise(view, threads=LONG), "from 1 to 1024"
    yield "samples", lambda: package.advise(view, samples=10**13), "from 1 to 1000000000000,"
    yield "deals", lambda: package.match("random", "random", 10**13), "from 1 to 1000000000000,"
    yield "seats", lambda: package.games(repeat("greedy"), 1), "not over 1,000"
    yield "entrants", lambda: package.tournament(map(str, count()), 1), "the limit is 1,000"
    yield "object", _fed(rows, b'[{"hand": [', b"1,\n"), "longer than 100,000"
    yield "games", lambda: package.envs.VectorEnv(LONG), "from 1 to 4194304"


def _cooncan():
    deck = ~cooncan.CardSet()
    yield from _shared(cooncan, check)
    yield "cards", lambda: cooncan.CardSet("AC " * LONG), "the limit is 4,096"
    yield "melds", lambda: cooncan.fits("/" * LONG), "the limit is 4,096"
    yield "endless cards", lambda: cooncan.CardSet(count()), "from 0 to 39"
    yield "endless melds", lambda: cooncan.fits(repeat("AC 2C 3C")), "twice"
    yield "balances", lambda: cooncan.Series(balances=repeat(0)), "there must be 2 balances"
    yield "partitions", lambda: cooncan.partitions(deck), "the limit is 20"
    yield "best_melds", lambda: cooncan.best_melds(deck), "the limit is 20"
    yield "batch.points", lambda: cooncan.batch.points([deck.mask]), "the limit is 20"
    yield "state file", _fed(solve, b"", b" ", ["--state", "-"]), "longer than 10,000,000"


def _milesolver():
    car, state = milesolver.Car(), milesolver.State.deal(1, milesolver.mille_bornes())
    yield from _shared(milesolver, moves)
    yield "hand", lambda: milesolver.legal_moves("roll," * LONG, car, car), "the limit is 4,096"
    yield "cars", lambda: milesolver.score(repeat(car)), "more than 106"
    yield "totals", lambda: milesolver.Series(totals=repeat(0)), "more than 106"
    yield "turns", lambda: milesolver.Rules(max_turns=LONG), "from 1 to 100000,"
    yield "record file", _fed(replay, b"", b"#" * 99 + b"\n", ["-"]), "longer than 10,000,000"
    yield "search time", lambda: milesolver.solve(state, seconds=0.05, memory_mb=1), "within 0.05 seconds"
    yield "memory_mb", lambda: milesolver.solve(state, memory_mb=LONG), "from 1 to 1048576"
    if _can_cap_memory():
        yield "search memory", lambda: milesolver.solve(state, memory_mb=4096), "would not give 4096 MB"


def cases():
    """By name: a call, and a pattern for its refusal."""
    games = {"cooncan": _cooncan(), "milesolver": _milesolver()}
    return {f"{game} {name}": (call, reason) for game, found in games.items() for name, call, reason in found}


def _can_cap_memory():
    return sys.platform == "linux" and not SANITIZED


def main():
    import resource

    calls = cases()
    cooncan.batch, cooncan.envs, milesolver.envs  # noqa: B018  NumPy is loaded before the cap
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if _can_cap_memory():
        with open("/proc/self/statm") as sizes:
            cap = int(sizes.read().split()[0]) * resource.getpagesize() + SPARE_MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    for name, (call, _) in calls.items():
        try:
            call()
        except (ValueError, cooncan.SearchLimitError) as error:
            print(json.dumps([name, str(error)]), flush=True)


if __name__ == "__main__":
    main()
