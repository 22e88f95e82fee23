"""`play` and `replay`."""

from typing import Any

import click

from _cardkit.cli import launch
from _cardkit.cli.inputs import read_file
from _cardkit.cli.options import number
from _cardkit.cli.rules import rule_options
from milesolver._game import GAME
from milesolver._records import Record
from milesolver._rules import Rules
from milesolver._text.story import ending, told


@click.command(epilog=launch.LETTERS_HELP)
@launch.letters
@launch.level
@rule_options(GAME, usual="at first")
@number("--people", "How many share the keyboard, as rivals.  [at first: 1]", 1, 2)
@launch.seed
def play(letters: tuple[str, ...], level: str | None, people: int | None, seed: int | None, **typed: Any) -> int:
    """Play against the computer, or with two people at one keyboard.

    The level, rules, players and people are remembered for next time. --rules drops what was --set before.
    """
    for_this_run = launch.read_letters(letters)
    rules, players, house_rules = launch.chosen_rules(GAME, typed)
    if rules or players is not None:
        players = Rules(players=2 if players is None else players).players
    remembered = {"rules": rules, "players": players, "house_rules": house_rules, "level": level, "people": people}
    launch.check_screens()
    from milesolver._screens.play import Play

    return launch.launch(Play(seed), remembered, for_this_run)


@click.command(epilog=launch.LETTERS_HELP)
@click.argument("file")
@launch.letters
def replay(file: str, letters: tuple[str, ...]) -> int:
    """Step through a hand's record.

    It is printed if this is no terminal. A FILE of - is stdin.
    """
    for_this_run, record = launch.read_letters(letters), read_file(file, Record.parse)
    if not launch.at_terminal():
        opening, *lines = told(record.states[-1].events, record.start.rules, record.names)
        moves = [f"{number:>4} {line}" for number, line in enumerate(lines, 1)]
        print(*filter(None, [opening]), *moves, ending(record.states[-1], record.names), sep="\n")
        return 0
    launch.check_screens()
    from milesolver._screens.replay import Replay

    return launch.launch(Replay(record), {}, for_this_run)
