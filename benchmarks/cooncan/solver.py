"""`solve` beside a plain alpha-beta solver in C++, and a random game beside OpenSpiel's gin rummy."""

import os
import platform
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from _cardkit.harness import (
    Figure,
    Ratio,
    Result,
    Skipped,
    require_agreement,
    show_seconds,
)
from cooncan import State, solve

DEALS = 1000
FIRST_SEED = 1_000_000


def plain_results(compiler: str, deals: list[State]) -> list[tuple[int, float]]:
    """The plain solver's value and CPU time for each deal."""
    orders = [[*deal.hands[0], *deal.hands[1], deal.upcard, *deal.stock] for deal in deals]
    text = "".join(" ".join(str(int(card)) for card in order) + "\n" for order in orders)
    flags = ["-O3", "-std=c++17", *(["-mpopcnt"] if platform.machine() in ("x86_64", "AMD64") else [])]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "plain_solver"
        subprocess.run([compiler, *flags, Path(__file__).with_name("plain_solver.cpp"), "-o", program], check=True)
        lines = subprocess.run([program], input=text, text=True, capture_output=True, check=True).stdout.splitlines()
    return [(int(value), float(seconds)) for value, _, seconds in map(str.split, lines)]


def timed_solve(deal: State) -> tuple[int, float]:
    started = time.process_time()
    value = solve(deal).value
    return value, time.process_time() - started


def spread(seconds: tuple[float, ...]) -> str:
    figures = {"mean": np.mean(seconds), "99th percentile": np.percentile(seconds, 99), "worst": max(seconds)}
    return ", ".join(f"{name} {show_seconds(figure)}" for name, figure in figures.items())


def measure() -> Iterator[Result]:
    deals = [State.deal(FIRST_SEED + number) for number in range(DEALS)]
    values, seconds = zip(*map(timed_solve, deals), strict=True)
    yield Figure(f"solve, {DEALS:,} deals, with the line", spread(seconds))
    if compiler := shutil.which(os.environ.get("CXX", "c++")):
        plain_values, plain_seconds = zip(*plain_results(compiler, deals), strict=True)
        require_agreement("solve", values, plain_values)
        yield Figure("the plain solver, values alone", spread(plain_seconds))
        yield Ratio("solve, a fresh deal", sum(seconds) / DEALS, "plain alpha-beta", sum(plain_seconds) / DEALS, 5)
    else:
        yield Skipped("the plain solver", "install a C++ compiler")
