"""The options that commands of both games take, and what makes the rest."""

from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    """Several options as one decorator, in the order of the help."""

    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def text(name: str, value: str, help: str, **settings: Any) -> Callable[[F], F]:
    """An option, with the word that stands for its `value` in the help. It is None unless it is given."""
    return click.option(*name.split(), metavar=value, help=help, show_default="default" in settings, **settings)


def number(
    name: str, help: str, least: int | None = None, most: int | None = None, **settings: Any
) -> Callable[[F], F]:
    return text(name, "N", help, type=int if least is None else click.IntRange(least, most), **settings)


def choice(name: str, words: type[Enum], help: str, **settings: Any) -> Callable[[F], F]:
    kind = click.Choice(words, case_sensitive=False)
    return click.option(*name.split(), type=kind, help=help, show_default="default" in settings, **settings)


def switch(name: str, help: str) -> Callable[[F], F]:
    """True if it is given, and otherwise None."""
    return click.option(*name.split(), is_flag=True, default=None, help=help)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one line for each result.")
file = text("--file", "FILE", "Read positions from a CSV, TSV or JSON file; - is stdin.")
view = text("--view", "FILE", "Read a saved view, as JSON, instead; - is stdin.")
state = text("--state", "FILE", "Read a saved state, as JSON, instead; - is stdin.")
samples = number(
    "--samples", "How many deals of the unseen cards to simulate.  [default: enough for a quick answer]", 1
)
seconds = text("--seconds", "SECONDS", "Stop after this long.", type=float)
seed = number("--seed", "Makes the answer repeatable.")
threads = number("--threads", "How many threads.  [default: every core]")
scheduler = text("--scheduler", "ADDRESS", "Send the work to this Dask scheduler.")
effort = together(samples, seconds, seed, threads)


def take_effort(typed: dict[str, Any]) -> dict[str, Any]:
    """Removes the values of the `effort` options from a command's, and returns them."""
    return {name: typed.pop(name) for name in ("samples", "seconds", "seed", "threads")}
