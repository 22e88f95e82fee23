"""`play` and `replay`."""

from typing import Any

import click

from _cardkit.cli import launch
from _cardkit.cli.inputs import read_file
from _cardkit.cli.options import number, text
from milesolver._commands.options import read_rules
from milesolver._records import Record
from milesolver._story import ending, told


@click.command(epilog=launch.LETTERS_HELP)
@launch.letters
@launch.level
@text("--rules", "NAME", "thousand-miler or mille-bornes.  [at first: thousand-miler]")
@number("--players", "2 or 3 alone, or 4 or 6 as partners.  [at first: 2]")
@number("--people", "How many share the keyboard, as rivals.  [at first: 1]", 1, 2)
@launch.seed
def play(letters: tuple[str, ...], rules: str | None, players: int | None, seed: int | None, **others: Any) -> int:
    """Play against the computer, or with two people at one keyboard.

    The level, rules, players and people are remembered for next time.
    """
    for_this_run, chosen = launch.read_letters(letters), read_rules(rules, players, None)
    remembered = {
        "rules": None if rules is None else "mille-bornes" if chosen.scoring else "thousand-miler",
        "players": chosen.players if rules or players else None,
    }
    launch.check_screens()
    from milesolver._screens.play import Play

    return launch.launch(Play(seed), remembered | others, for_this_run)


@click.command(epilog=launch.LETTERS_HELP)
@click.argument("file")
@launch.letters
def replay(file: str, letters: tuple[str, ...]) -> int:
    """Step through a hand's record, or print it if not at a terminal. A FILE of - is stdin."""
    for_this_run, record = launch.read_letters(letters), read_file(file, Record.parse)
    if not launch.at_terminal():
        opening, *lines = told(record.states[-1].events, record.start.rules, record.names)
        moves = [f"{number:>4} {line}" for number, line in enumerate(lines, 1)]
        print(*filter(None, [opening]), *moves, ending(record.states[-1], record.names), sep="\n")
        return 0
    launch.check_screens()
    from milesolver._screens.replay import Replay

    return launch.launch(Replay(record), {}, for_this_run)
