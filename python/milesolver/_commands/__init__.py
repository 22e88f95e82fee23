"""The `milesolver` program."""

from collections.abc import Callable, Sequence

from _cardkit.cli.app import run
from milesolver._commands.games import play, replay
from milesolver._commands.opponents import advise, match, tournament
from milesolver._commands.positions import moves, score
from milesolver._commands.solving import solve


def main(arguments: Sequence[str] | None = None) -> None:
    commands: list[Callable[..., None]] = [play, replay, moves, score, solve, advise, match, tournament]
    summary = "Thousand Miler and Mille Bornes: list moves, keep score, get advice or play."
    run("milesolver", summary, commands, arguments)
