"""`review`, by what one seat could see, and `hindsight`, with all cards known."""

from functools import partial

import click

from _cardkit.arguments import duration
from _cardkit.cli import options as common
from _cardkit.cli.inputs import read_file
from _cardkit.cli.output import print_json
from _cardkit.cli.reviews import FILE_HELP, read_game, review_options, show_review
from _cardkit.wording import counted
from cooncan._analysis import hindsight as _hindsight
from cooncan._analysis.review import judge
from cooncan._commands import options
from cooncan._commands.games import print_deal
from cooncan._commands.options import Notation, Painter
from cooncan._game import GAME
from cooncan._narrator import ConquianNarrator
from cooncan._records import Record
from cooncan._text.notation import refusals_in


@click.command(epilog=FILE_HELP)
@review_options
@options.notation
@common.as_json
def review(file: str, seat: int | None, notation: Notation, as_json: bool, **effort: int | None) -> None:
    """Grade one player's choices, by what they could see."""
    found = read_file(file, refusals_in(notation)(partial(read_game, GAME, Record)))
    show_review(ConquianNarrator(Painter.of(notation).card), judge, found, seat, as_json, **effort)


@click.command()
@click.argument("file")
@common.text("--seconds", "SECONDS", "The most to spend on one position.", type=float, default=_hindsight.SECONDS)
@options.notation
@common.as_json
def hindsight(file: str, seconds: float, notation: Notation, as_json: bool) -> None:
    """Mark each move of a record that changed the exact result. A FILE of - is stdin."""
    record = read_file(file, refusals_in(notation)(Record.parse))
    verdicts = _hindsight.review(record, duration("seconds", seconds))
    if as_json:
        moves = [
            {
                "seat": one.seat,
                "move": str(one.move),
                "before": one.before,
                "after": one.after,
                "better": str(one.best) if one.changed else None,
            }
            for one in verdicts
        ]
        print_json({"moves": moves})
        return
    print(_hindsight.HINDSIGHT)
    print_deal(record, _hindsight.remarks(record, verdicts), notation)
    unknown = sum(not one.is_known for one in verdicts)
    doubt = f", and {counted(unknown, 'move')} could not be judged: raise --seconds" if unknown else ""
    print(f"{counted(sum(one.changed for one in verdicts), 'move')} changed the result{doubt}.")
