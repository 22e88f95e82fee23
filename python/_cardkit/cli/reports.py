"""The halves of `advise` and `match` that both games' commands share."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich.table import Table
from rich.text import Text

from _cardkit.cli.cluster import cluster_at
from _cardkit.cli.output import console, print_json, progress
from _cardkit.opponents.figures import with_error
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import MatchGame, play_match
from _cardkit.parallel.threads import thread_count
from _cardkit.results import Advice
from _cardkit.wording import counted

BotName = Annotated[str, typer.Argument(help=f"One of {', '.join(Level)}.", show_default=False)]
Deals = Annotated[int, typer.Option(min=2, help="How many deals.")]
Samples = Annotated[int | None, typer.Option(min=2, help="How many deals of the unseen cards to simulate.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Send the work to this Dask scheduler.")]
Seconds = Annotated[float | None, typer.Option(help="Stop after this long.")]
Threads = Annotated[int | None, typer.Option(help="How many threads.  [default: every core]")]


def show_advice(
    advice: Sequence[Advice[Any]],
    *,
    as_json: bool,
    decimals: int = 3,
    most: int | None = None,
    paint: Callable[[Any], Text] = lambda move: Text(str(move)),
) -> None:
    """JSON has every move; the table has the best `most`."""
    if as_json:
        print_json({"advice": [one.to_dict() for one in advice]})
        return
    table = Table("move", "expected return", "loss", box=None, pad_edge=False)
    for one in advice[:most]:
        value = with_error(one.value, one.error, decimals, sign="+")
        loss = "" if one is advice[0] else with_error(one.loss, one.loss_error, decimals)
        table.add_row(paint(one.move), value, loss, style="bold" if one is advice[0] else None)
    console().print(table, soft_wrap=False)
    if left_out := len(advice) - len(advice[:most]):
        print(f"and {counted(left_out, 'weaker move')}; --json lists them all")


def run_match(
    game: MatchGame, a: str, b: str, deals: int, *, seed: int, scheduler: str | None, threads: int | None, as_json: bool
) -> None:
    workers = thread_count(threads)
    with cluster_at(scheduler) as executor, progress(f"{a} against {b}", deals) as report:
        result = play_match(game, a, b, deals, seed=seed, executor=executor, threads=workers, report=report)
    if as_json:
        print_json({"a": a, "b": b, "deals": deals, "seed": seed, **asdict(result)})
        return
    low, high = result.interval
    print(f"{a} against {b}: {counted(deals, 'deal')}, each played from {game.sides} sides")
    print(f"{a}'s return a game: {result.mean:+.3f} (95% interval {low:+.3f} to {high:+.3f})")
    print(f"won {result.wins:,}, lost {result.losses:,}, drawn {result.draws:,}")
