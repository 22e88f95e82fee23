"""`review`."""

from functools import partial

import click

from _cardkit.cli import options as common
from _cardkit.cli.inputs import read_file
from _cardkit.cli.reviews import FILE_HELP, read_game, review_options, show_review
from milesolver._analysis.review import judge
from milesolver._game import GAME
from milesolver._narrator import MileageNarrator
from milesolver._records import Record


@click.command(epilog=FILE_HELP)
@review_options
@common.number("--hand", "Which hand of a table's file, from 1.  [default: the last]")
@common.as_json
def review(file: str, seat: int | None, hand: int | None, as_json: bool, **effort: int | None) -> None:
    """Grade one player's choices, by what they could see."""
    found = read_file(file, partial(read_game, GAME, Record, hand=hand))
    show_review(MileageNarrator(), judge, found, seat, as_json, **effort)
