"""`review`: fairly, by what one seat could see, or in hindsight."""

from typing import Annotated

import typer

from _cardkit.arguments import duration
from _cardkit.cli.inputs import AsJson, read_file
from _cardkit.cli.output import print_json
from _cardkit.cli.reports import Samples, Threads
from _cardkit.cli.reviews import Reviewer, ReviewFile, Seat, Seed, read_game, seat_of, show_review
from _cardkit.wording import counted
from cooncan import _hindsight
from cooncan._commands.games import print_deal
from cooncan._commands.options import Notation, NotationOption, Painter
from cooncan._core.state import View
from cooncan._explain import reasons
from cooncan._notation import refusals_in
from cooncan._records import Record
from cooncan._review import choices_of, judge
from cooncan._story import propose, spell
from cooncan._table import read_view


def review(
    file: ReviewFile,
    seat: Seat = None,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    seconds: Annotated[
        float | None,
        typer.Option(help=f"In hindsight, the most to spend on one position.  [default: {_hindsight.SECONDS}]"),
    ] = None,
    notation: NotationOption = Notation.EN,
    as_json: AsJson = False,
) -> None:
    """Grade one player's choices, by what they could see.

    A record with no --seat is reviewed in hindsight instead: each move that changed the exact result is marked.
    """
    found = read_file(file, refusals_in(notation)(lambda text: read_game(text, View, Record, read_view)))
    if isinstance(found, Record) and seat is None:
        if (samples, seed, threads) != (None, None, None):
            raise ValueError("hindsight is exact, and takes no --samples, --seed or --threads: add --seat to use them")
        _show_hindsight(
            found, duration("seconds", _hindsight.SECONDS if seconds is None else seconds), notation, as_json
        )
        return
    if seconds is not None:
        raise ValueError("--seconds is for hindsight, which is a record with no --seat: use --samples here")
    painter = Painter.of(notation)
    game = Reviewer(choices_of, judge, propose, reasons, lambda line: spell(line, lambda card: painter.cards([card])))
    show_review(game, *seat_of(found, seat), as_json=as_json, samples=samples, seed=seed, threads=threads)


def _show_hindsight(record: Record, seconds: float, notation: Notation, as_json: bool) -> None:
    verdicts = _hindsight.review(record, seconds)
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
