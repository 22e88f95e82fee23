"""`python -m benchmarks [SECTION ...]` runs the suite, or some sections of it, and prints a table for each."""

import argparse
import importlib
import platform

from rich.console import Console

import cooncan
from _cardkit.cli.bench import show
from _cardkit.harness import Ratio, repeated
from benchmarks.chart import draw

# These are sections of the `bench` commands, and the rest are modules here.
PACKAGED = {
    name: name.replace(".", "._bench.")
    for name in (
        "cooncan.odds",
        "cooncan.solving",
        "cooncan.states",
        "cooncan.native",
        "milesolver.moves",
        "milesolver.states",
    )
}
# Each is a module with `measure() -> Iterator[Result]`. Slow ones run only when they are named.
SECTIONS = [
    "cooncan.melds",
    "batches",
    "ways_in",
    "cooncan.solver",
    *PACKAGED,
    "milesolver.endgames",
    "envs",
    "env_bots",
    "scale",
]
SLOW_SECTIONS: list[str] = [
    "arm",
    "cooncan.strength",
    "milesolver.strength",
    "milesolver.series",
    "milesolver.search_bot",
    "milesolver.mille",
]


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
        results = repeated(
            importlib.import_module(PACKAGED.get(section, f"benchmarks.{section}")).measure, options.runs
        )
        show(console, results)
        ratios += [result for result in results if isinstance(result, Ratio)]
    if options.chart:
        draw(ratios, options.chart)


if __name__ == "__main__":
    main()
