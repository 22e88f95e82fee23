"""`review`."""

import click

from _cardkit.cli import options as common
from _cardkit.cli.inputs import read_file
from _cardkit.cli.reviews import FILE_HELP, Reviewer, read_game, review_options, seat_of, show_review
from milesolver._core.state import View
from milesolver._explain import reasons
from milesolver._records import Record
from milesolver._review import choices_of, judge
from milesolver._story import propose
from milesolver._table import GAME


@click.command(epilog=FILE_HELP)
@review_options
@common.as_json
def review(file: str, seat: int | None, as_json: bool, **effort: int | None) -> None:
    """Grade one player's choices, by what they could see."""
    view, names = seat_of(read_file(file, lambda text: read_game(text, View, Record, GAME)), seat)
    show_review(Reviewer(choices_of, judge, propose, reasons), view, names, as_json=as_json, **effort)
