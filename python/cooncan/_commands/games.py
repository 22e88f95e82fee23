"""`play` and `replay`."""

from enum import StrEnum
from typing import Annotated

import typer
from rich.text import Text

from _cardkit.cli import launch
from _cardkit.cli.inputs import read_file
from _cardkit.cli.launch import Letters, LevelOption, RecordFile, Seed
from _cardkit.cli.output import console
from cooncan._commands.options import Notation, Painter, Preset
from cooncan._records import Record
from cooncan._story import ending, spell, story


class Suits(StrEnum):
    FRENCH = "french"
    SPANISH = "spanish"


SuitsOption = Annotated[Suits | None, typer.Option(case_sensitive=False, help="The cards' faces.  [at first: french]")]


def play(
    letters: Letters = None,
    level: LevelOption = None,
    rules: Annotated[Preset | None, typer.Option(case_sensitive=False, help="[at first: standard]")] = None,
    players: Annotated[int | None, typer.Option(min=2, max=4, help="You and the computers; 4 is Mexican only.")] = None,
    suits: SuitsOption = None,
    seed: Seed = None,
) -> None:
    """Play against the computer, for your pot.

    The level, rules, players and suits are remembered for next time.
    """
    for_this_run = launch.read_letters(letters)
    game = f"{rules or Preset.STANDARD} for {players or 2}" if rules or players else None
    if game == "standard for 4":
        raise ValueError("four hands of ten cards leave no stock: add --rules mexican")
    launch.check_screens()
    from cooncan._screens.play import Play

    launch.launch(Play(seed), {"game": game, "level": level, "suits": suits}, for_this_run)


def replay(file: RecordFile, letters: Letters = None, suits: SuitsOption = None) -> None:
    """Step through a deal's record, or print it if not at a terminal."""
    for_this_run = launch.read_letters(letters) | ({"suits": suits.value} if suits else {})
    record = read_file(file, Record.parse)
    if not launch.at_terminal():
        print_deal(record, {}, Notation.ES if suits is Suits.SPANISH else Notation.EN)
        return
    launch.check_screens()
    from cooncan._screens.replay import Replay

    launch.launch(Replay(record), {}, for_this_run)


def print_deal(record: Record, remarks: dict[int, str], notation: Notation) -> None:
    painter, out = Painter.of(notation), console()

    def show(line: str) -> None:
        out.print(spell(line, lambda card: painter.cards([card])))

    for name, hand in zip(record.names, record.start.hands, strict=True):
        out.print(Text.assemble(f"{name}: ", painter.cards(hand)))
    for index, line in enumerate(story(record)):
        show(f"{'!' if index in remarks else ' '}{index + 1:>3} {line}")
        if index in remarks:
            show(f"     {remarks[index]}")
    show(ending(record.states[-1], record.names))
