"""Runs the commands `match` and `tournament`, for both games."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any

import click
from rich.table import Column, Table

from _cardkit.cli import options
from _cardkit.cli.cluster import cluster_at
from _cardkit.cli.output import console, print_json, printable, progress
from _cardkit.cli.own_bots import find_bot, place_of
from _cardkit.cli.rules import read_rules
from _cardkit.game import AnyGame
from _cardkit.opponents.games import Bot, BotError, Contest
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import play_match, play_tournament
from _cardkit.parallel.threads import thread_count
from _cardkit.wording import counted

_BOTS = f"A bot is one of {', '.join(Level)}, or your own as module:function or path.py:function."
_OPTIONS = options.together(
    options.number("--deals", "How many deals.", 2, default=100),
    options.number("--seed", "Chooses the deals.", default=0),
    options.threads,
    options.scheduler,
    options.as_json,
)


def contest_commands(game: AnyGame, rule_options: Callable[..., Any], bot: Callable[[str], Bot]) -> list[click.Command]:
    """A game's `match` and `tournament`. `bot` makes a built-in one from its name."""

    @click.command(epilog=_BOTS)
    @click.argument("a", metavar="BOT")
    @click.argument("b", metavar="OTHER_BOT")
    @rule_options
    @_OPTIONS
    def match(a: str, b: str, deals: int, seed: int, as_json: bool, **others: Any) -> None:
        """Play one bot against another, each deal from every side."""
        title = printable(f"{a} against {b}")
        with _contest(game, bot, title, deals, **others) as arguments:
            result = play_match(a=a, b=b, seed=seed, **arguments)
        if as_json:
            print_json({"a": a, "b": b, "deals": deals, "seed": seed, **result.to_dict()})
            return
        low, high = result.interval
        print(f"{title}: {counted(deals, 'deal')}, each played from {arguments['contest'].sides} sides")
        print(f"{printable(a)}'s return a game: {result.mean:+.3f} (95% interval {low:+.3f} to {high:+.3f})")
        print(f"won {result.wins:,}, lost {result.losses:,}, drawn {result.draws:,}")

    @click.command(epilog=_BOTS)
    @click.argument("bots", nargs=-1, required=True)
    @rule_options
    @_OPTIONS
    def tournament(bots: Sequence[str], deals: int, seed: int, as_json: bool, **others: Any) -> None:
        """Play every two of some bots on the same deals, and rate them."""
        with _contest(game, bot, "tournament", deals, **others) as arguments:
            standings = play_tournament(players=bots, seed=seed, **arguments)
        if as_json:
            print_json({"deals": deals, "seed": seed, **standings.to_dict()})
            return
        (first, *headings), rows = standings._table()
        table = Table(first, *(Column(printable(text), justify="right") for text in headings), box=None, pad_edge=False)
        for row in rows:
            table.add_row(*map(printable, row))
        print(f"{counted(deals, 'deal')} for each pair, each played from {arguments['contest'].sides} sides")
        wide = console()
        wide.width = sys.maxsize  # a narrow terminal must not cut a figure short
        wide.print(table)

    return [match, tournament]


@contextmanager
def _contest(
    game: AnyGame, bot: Callable[[str], Bot], title: str, deals: int, **typed: Any
) -> Iterator[dict[str, Any]]:
    """The arguments that both kinds of contest take. What a user's bot prints is kept apart from the result."""
    rules, scheduler, workers = read_rules(game, typed), typed["scheduler"], thread_count(typed["threads"])
    contest = Contest(game, rules, partial(find_bot, bot, scheduler is not None or workers > 1, os.getpid()))
    try:
        with redirect_stdout(sys.stderr), cluster_at(scheduler) as executor, progress(title, deals) as report:
            yield {"contest": contest, "deals": deals, "executor": executor, "threads": workers, "report": report}
    except BotError as error:
        raise ValueError(f"{place_of(error.__cause__)}{error}") from None
