"""`play` and `replay`."""

from typing import Annotated

import typer

from _cardkit.cli import launch
from _cardkit.cli.inputs import read_file
from _cardkit.cli.launch import Letters, LevelOption, RecordFile, Seed
from milesolver._commands.options import read_rules
from milesolver._records import Record
from milesolver._story import ending, told


def play(
    letters: Letters = None,
    level: LevelOption = None,
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="thousand-miler or mille-bornes.  [at first: thousand-miler]")
    ] = None,
    players: Annotated[int | None, typer.Option(help="2 or 3 alone, or 4 or 6 as partners.  [at first: 2]")] = None,
    people: Annotated[
        int | None, typer.Option(min=1, max=2, help="How many share the keyboard, as rivals.  [at first: 1]")
    ] = None,
    seed: Seed = None,
) -> None:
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

    launch.launch(Play(seed), remembered | {"people": people, "level": level}, for_this_run)


def replay(file: RecordFile, letters: Letters = None) -> None:
    """Step through a hand's record, or print it if not at a terminal."""
    for_this_run, record = launch.read_letters(letters), read_file(file, Record.parse)
    if not launch.at_terminal():
        opening, *lines = told(record.states[-1].events, record.start.rules, record.names)
        moves = [f"{number:>4} {line}" for number, line in enumerate(lines, 1)]
        print(*filter(None, [opening]), *moves, ending(record.states[-1], record.names), sep="\n")
        return
    launch.check_screens()
    from milesolver._screens.replay import Replay

    launch.launch(Replay(record), {}, for_this_run)
