"""Runs the commands `match` and `tournament`, for both games."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Any

from rich.table import Column, Table

from _cardkit.cli import options
from _cardkit.cli.cluster import cluster_at
from _cardkit.cli.output import console, print_json, printable, progress
from _cardkit.cli.own_bots import find_bot, place_of
from _cardkit.opponents.games import BotError, MatchGame
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import play_match, play_tournament
from _cardkit.parallel.threads import thread_count
from _cardkit.wording import counted

BOTS_HELP = f"A bot is one of {', '.join(Level)}, or your own as module:function."
contest_options = options.together(
    options.number("--deals", "How many deals.", 2, default=100),
    options.number("--seed", "Chooses the deals.", default=0),
    options.threads,
    options.scheduler,
    options.as_json,
)


def run_match(
    game: MatchGame, a: str, b: str, deals: int, *, seed: int, scheduler: str | None, threads: int | None, as_json: bool
) -> None:
    title = printable(f"{a} against {b}")
    with _contest(game, title, deals, scheduler, threads) as arguments:
        result = play_match(a=a, b=b, seed=seed, **arguments)
    if as_json:
        print_json({"a": a, "b": b, "deals": deals, "seed": seed, **result.to_dict()})
        return
    low, high = result.interval
    print(f"{title}: {counted(deals, 'deal')}, each played from {game.sides} sides")
    print(f"{printable(a)}'s return a game: {result.mean:+.3f} (95% interval {low:+.3f} to {high:+.3f})")
    print(f"won {result.wins:,}, lost {result.losses:,}, drawn {result.draws:,}")


def run_tournament(
    game: MatchGame,
    names: Sequence[str],
    deals: int,
    *,
    seed: int,
    scheduler: str | None,
    threads: int | None,
    as_json: bool,
) -> None:
    with _contest(game, "tournament", deals, scheduler, threads) as arguments:
        standings = play_tournament(players=names, seed=seed, **arguments)
    if as_json:
        print_json({"deals": deals, "seed": seed, **standings.to_dict()})
        return
    (first, *headings), rows = standings._table()
    table = Table(first, *(Column(printable(text), justify="right") for text in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    print(f"{counted(deals, 'deal')} for each pair, each played from {game.sides} sides")
    wide = console()
    wide.width = sys.maxsize  # a narrow terminal must not cut a figure short
    wide.print(table)


@contextmanager
def _contest(
    game: MatchGame, title: str, deals: int, scheduler: str | None, threads: int | None
) -> Iterator[dict[str, Any]]:
    """The arguments that both kinds of contest take. What a user's bot prints is kept apart from the result."""
    workers = thread_count(threads)
    game = replace(game, bot=partial(find_bot, game.bot, scheduler is not None or workers > 1, os.getpid()))
    try:
        with redirect_stdout(sys.stderr), cluster_at(scheduler) as executor, progress(title, deals) as report:
            yield {"game": game, "deals": deals, "executor": executor, "threads": workers, "report": report}
    except BotError as error:
        raise ValueError(f"{place_of(error.__cause__)}{error}") from None
