"""The `cooncan` program."""

from collections.abc import Callable, Sequence

from _cardkit.cli.app import run
from cooncan._commands.games import play, replay, review
from cooncan._commands.holdings import analyze, check
from cooncan._commands.opponents import advise, match, tournament
from cooncan._commands.solving import census, solve


def main(arguments: Sequence[str] | None = None) -> None:
    commands: list[Callable[..., None]] = [
        play,
        replay,
        review,
        check,
        analyze,
        advise,
        solve,
        census,
        match,
        tournament,
    ]
    run("cooncan", "Conquian (Coon Can): check a hand, solve a deal, get advice or play.", commands, arguments)
