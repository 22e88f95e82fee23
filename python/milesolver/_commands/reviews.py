"""`review`."""

from _cardkit.cli.inputs import AsJson, read_file
from _cardkit.cli.reports import Samples, Threads
from _cardkit.cli.reviews import Reviewer, ReviewFile, Seat, Seed, read_game, seat_of, show_review
from milesolver._core.state import View
from milesolver._explain import reasons
from milesolver._records import Record
from milesolver._review import choices_of, judge
from milesolver._story import propose
from milesolver._table import read_view


def review(
    file: ReviewFile,
    seat: Seat = None,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Grade one player's choices, by what they could see.

    In a record, that is the player called You, or else seat 0, unless --seat says.
    """
    view, names = seat_of(read_file(file, lambda text: read_game(text, View, Record, read_view)), seat)
    game = Reviewer(choices_of, judge, propose, reasons)
    show_review(game, view, names, as_json=as_json, samples=samples, seed=seed, threads=threads)
