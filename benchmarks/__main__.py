"""`python -m benchmarks [SECTION ...]` runs the suite, or some sections of it, and prints a table for each."""

import argparse
import importlib
import platform

from rich import box
from rich.console import Console
from rich.table import Table

import cooncan
from benchmarks.chart import draw
from benchmarks.harness import Figure, Ratio, Result, Skipped, repeated, show_seconds

# Each is a module with `measure() -> Iterator[Result]`. Slow ones run only when they are named.
SECTIONS = [
    "cooncan.melds",
    "batches",
    "cooncan.solver",
    "milesolver.moves",
    "milesolver.endgames",
    "envs",
    "env_bots",
    "scale",
]
SLOW_SECTIONS: list[str] = [
    "cooncan.strength",
    "milesolver.strength",
    "milesolver.series",
    "milesolver.mille",
]


def show_times(times: float) -> str:
    return f"{times:,.0f}" if times >= 100 else f"{times:.3g}"


def show(console: Console, results: list[Result]) -> None:
    table = Table("work", "ours", "peer", "peer's time", "times faster", "floor", box=box.MARKDOWN)
    ratios = [result for result in results if isinstance(result, Ratio)]
    if any(ratio.memory for ratio in ratios):
        table.add_column("moving its bytes")
        table.add_column("times as long")
    for ratio in ratios:
        times = show_times(ratio.times) + (" ({} to {})".format(*map(show_times, ratio.reach)) if ratio.reach else "")
        floor = "" if ratio.floor is None else show_times(ratio.floor)
        if ratio.floor is not None and ratio.times < ratio.floor:
            floor += " MISSED"
        cells = [ratio.name, show_seconds(ratio.ours), ratio.peer_name, show_seconds(ratio.peer), times, floor]
        if ratio.memory:
            cells += [show_seconds(ratio.memory), show_times(ratio.ours / ratio.memory)]
        table.add_row(*cells)
    if table.rows:
        console.print(table)
    for result in results:
        if isinstance(result, Figure):
            console.print(f"- {result.name}: {result.value}")
        elif isinstance(result, Skipped):
            console.print(f"- skipped {result.peer_name}, which is missing ({result.remedy})")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    everything = SECTIONS + SLOW_SECTIONS
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(everything))
    parser.add_argument("--chart", metavar="FILE", help="also draw the ratios, with Matplotlib")
    parser.add_argument("--runs", type=int, default=1, help="give each ratio's median and range over so many runs")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    chosen = options.sections or SECTIONS
    if unknown := set(chosen) - set(everything):
        parser.error(f"no section {min(unknown)!r}; choose from {', '.join(everything)}")

    console = Console(markup=False, highlight=False, width=200)
    console.print(f"Python {platform.python_version()}, {platform.machine()}, {cooncan.kernel()} kernel")
    ratios: list[Ratio] = []
    for section in chosen:
        console.print(f"\n## {section}")
        results = repeated(importlib.import_module(f"benchmarks.{section}").measure, options.runs)
        show(console, results)
        ratios += [result for result in results if isinstance(result, Ratio)]
    if options.chart:
        draw(ratios, options.chart)


if __name__ == "__main__":
    main()
