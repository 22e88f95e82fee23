"""Runs the commands `match` and `tournament`, for both games."""

import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from _cardkit.cli.cluster import cluster_at
from _cardkit.cli.output import console, print_json, printable, progress
from _cardkit.opponents.games import Bot, BotError, MatchGame, own_copy
from _cardkit.opponents.levels import Level
from _cardkit.opponents.matches import play_match, play_tournament
from _cardkit.parallel.threads import thread_count
from _cardkit.wording import counted, quoted, type_name

_CHOICES = f"{', '.join(Level)}, or your own as module:function."
BotName = Annotated[str, typer.Argument(help=f"One of {_CHOICES}", show_default=False)]
BotNames = Annotated[list[str], typer.Argument(help=f"Two or more of {_CHOICES}", show_default=False)]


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
    game = replace(game, bot=partial(_find_bot, game.bot, scheduler is not None or workers > 1, os.getpid()))
    try:
        with redirect_stdout(sys.stderr), cluster_at(scheduler) as executor, progress(title, deals) as report:
            yield {"game": game, "deals": deals, "executor": executor, "threads": workers, "report": report}
    except BotError as error:
        raise ValueError(f"{_place_of(error.__cause__)}{error}") from None


def _find_bot(built_in: Callable[[str], Bot], shared: bool, command_process: int, name: str) -> Bot:
    """The bot of this name, or `module:function`. Each worker finds it for itself, and can say if it cannot."""
    if ":" not in name:
        try:
            return built_in(name)
        except ValueError as error:
            raise ValueError(f"{error}, or give your own as module:function") from None
    path, _, attribute = name.rpartition(":")
    folder, module = os.path.split(path.removesuffix(".py"))
    if not module or not attribute:
        raise ValueError(f"give your own bot as module:function, such as mybot:play, not {quoted(name)}")
    if (folder := os.path.abspath(folder)) not in sys.path:
        sys.path.insert(0, folder)  # as `python -m` does
    try:
        found = attrgetter(attribute)(importlib.import_module(module))
        bot: Bot = found() if isinstance(found, type) else found
    except Exception as error:
        fault = f"{_place_of(error)}{type(error).__name__}: {error}"
        where = "" if os.getpid() == command_process else " on a Dask worker"
        raise ValueError(f"cannot load the bot {quoted(name)}{where}: {fault}") from None
    if not callable(bot):
        raise ValueError(
            f"{quoted(name)} is not a bot: a bot is a function from a view to a move, not {type_name(bot)}"
        )
    try:
        return own_copy(bot, quoted(name)) if shared and bot is found else bot
    except TypeError as error:
        raise ValueError(f"{error}, with --threads 1") from None


def _place_of(error: BaseException | None) -> str:
    """The line of the user's bot, or of their module, that an error came out of."""
    for frame, line in traceback.walk_tb(error.__traceback__ if error else None):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("_cardkit", "importlib"):
            return f"{frame.f_code.co_filename}, line {line}: "
    return ""
