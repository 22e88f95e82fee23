"""`play` and `replay`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import click
from rich.text import Text

from _cardkit.cli import launch
from _cardkit.cli.inputs import read_file
from _cardkit.cli.options import choice
from _cardkit.cli.output import console
from _cardkit.cli.rules import read_rules, rule_options
from _cardkit.options import options_text
from cooncan._commands.options import Notation, Painter
from cooncan._game import GAME
from cooncan._records import Record
from cooncan._rules import mexican
from cooncan._text.story import ending, spell, story


class Suits(StrEnum):
    FRENCH = "french"
    SPANISH = "spanish"


suits_option = choice("--suits", Suits, "The cards' faces.  [at first: french]")


@click.command(epilog=launch.LETTERS_HELP)
@launch.letters
@launch.level
@rule_options(GAME, usual="at first")
@suits_option
@launch.seed
def play(letters: Sequence[str], level: str | None, suits: Suits | None, seed: int | None, **typed: Any) -> int:
    """Play against the computer, for your pot.

    The level, rules, players and suits are remembered for next time. --rules drops what was --set before.
    """
    for_this_run = launch.read_letters(letters)
    rules, players, house_rules = launch.chosen_rules(GAME, typed)
    players = None if players is None else mexican(players).players
    game = f"{rules or 'standard'} for {players or 2}" if rules or players else None
    if game == "standard for 4":
        if "hand_size=" not in (house_rules or ""):
            raise ValueError("four hands of ten cards leave no stock: add --rules mexican, or --set hand_size=7")
        own = vars(read_rules(GAME, typed)).items() - vars(mexican(4)).items()  # the only preset for four
        game, house_rules = "mexican for 4", options_text(dict(sorted(own)))
    launch.check_screens()
    from cooncan._screens.play import Play

    return launch.launch(
        Play(seed), {"game": game, "house_rules": house_rules, "level": level, "suits": suits}, for_this_run
    )


@click.command(epilog=launch.LETTERS_HELP)
@click.argument("file")
@launch.letters
@suits_option
def replay(file: str, letters: tuple[str, ...], suits: Suits | None) -> int:
    """Step through a deal's record.

    It is printed if this is no terminal. A FILE of - is stdin.
    """
    for_this_run = launch.read_letters(letters) | ({"suits": suits.value} if suits else {})
    record = read_file(file, Record.parse)
    if not launch.at_terminal():
        print_deal(record, {}, Notation.ES if suits is Suits.SPANISH else Notation.EN)
        return 0
    launch.check_screens()
    from cooncan._screens.replay import Replay

    return launch.launch(Replay(record), {}, for_this_run)


def print_deal(record: Record, remarks: dict[int, str], notation: Notation) -> None:
    painter, out = Painter.of(notation), console()

    def show(line: str) -> None:
        out.print(spell(line, painter.card))

    for name, hand in zip(record.names, record.start.hands, strict=True):
        out.print(Text.assemble(f"{name}: ", painter.cards(hand)))
    for index, line in enumerate(story(record)):
        show(f"{'!' if index in remarks else ' '}{index + 1:>3} {line}")
        if index in remarks:
            show(f"     {remarks[index]}")
    show(ending(record.states[-1], record.names))
