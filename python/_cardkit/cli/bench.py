"""The `bench` command of both games, and the table that any benchmark's results are shown in."""

import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib import import_module

import click
from rich import box
from rich.console import Console
from rich.table import Table

from _cardkit import __version__
from _cardkit.cli import options
from _cardkit.cli.output import print_json, progress
from _cardkit.harness import Figure, Ratio, Result, Skipped, show_seconds


def bench_command(package: str, sections: Sequence[str]) -> click.Command:
    """Each section is a module of the package's `_bench`."""

    @click.command(epilog=f"The sections are {', '.join(sections)}; with none named, all run, in under a minute.")
    @click.argument("names", nargs=-1, metavar="[SECTION]...", type=click.Choice(sections, case_sensitive=False))
    @options.as_json
    def bench(names: tuple[str, ...], as_json: bool) -> None:
        """Time the engine here, against the reference and any peer that is installed."""
        found: dict[str, list[Result]] = {name: [] for name in names or sections}
        with progress("Timing", len(found)) as report:
            for done, (name, results) in enumerate(found.items(), 1):
                results += import_module(f"{package}._bench.{name}").measure()
                report(done)
        out = Console(markup=False, highlight=False, width=120)
        if not as_json:
            out.print(f"{package} {__version__}, Python {platform.python_version()}, {platform.machine()}, one thread")
        for name, results in found.items():
            if as_json:
                for result in results:
                    fields = {key: value for key, value in asdict(result).items() if value is not None}
                    times = {"times": result.times} if isinstance(result, Ratio) else {}
                    print_json({"section": name, "kind": type(result).__name__.lower(), **fields, **times})
            else:
                out.print(f"\n## {name}")
                show(out, results)

    return bench


def show_times(times: float) -> str:
    return f"{times:,.0f}" if times >= 100 else f"{times:.3g}"


def show(console: Console, results: list[Result]) -> None:
    ratios = [result for result in results if isinstance(result, Ratio)]
    floors = ["floor"] * any(ratio.floor for ratio in ratios)
    table = Table("work", "ours", "peer", "peer's time", "times faster", *floors, box=box.MARKDOWN)
    if any(ratio.memory for ratio in ratios):
        table.add_column("moving its bytes")
        table.add_column("times as long")
    for ratio in ratios:
        times = show_times(ratio.times) + (" ({} to {})".format(*map(show_times, ratio.reach)) if ratio.reach else "")
        floor = "" if ratio.floor is None else show_times(ratio.floor)
        if ratio.floor is not None and ratio.times < ratio.floor:
            floor += " MISSED"
        cells = [ratio.name, show_seconds(ratio.ours), ratio.peer_name, show_seconds(ratio.peer), times]
        cells += [floor] * len(floors)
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
