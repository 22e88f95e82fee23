"""Options that several commands take."""

from collections.abc import Sequence
from typing import Any

import click

from _cardkit.cli import options as common
from _cardkit.cli.rules import rule_options
from _cardkit.errors import PositionError
from milesolver._game import GAME
from milesolver._text.headings import CARS

HAND_HELP = 'CARDS are those in hand, with commas: "roll, 100, stop".'
position = common.together(
    click.argument("hand", nargs=-1, metavar="[CARDS]"),
    common.text("--miles", "N", "Your car's miles.  [default: 0]"),
    common.text("--status", "STATUS", "rolling, stopped, out_of_gas, flat_tire or accident.  [default: stopped]"),
    common.switch("--limited", "Your car is under a speed limit."),
    common.text("--safeties", "CARDS", "The safeties on your car."),
    common.number("--two-hundreds", "How many 200s your car has played."),
    common.text(
        "--opponent",
        "CAR",
        'Another side\'s car: "350, rolling, limited, driving ace, 1x200, 1 coup". Give it twice for three '
        "sides.  [default: a car that has not started]",
        multiple=True,
    ),
)
coups = common.number("--coups", "How many coups fourrés you have made.")
goal = common.number("--goal", "1000, if the trip has been extended.")
extended_by = common.text("--extended-by", "SIDE", "The side that extended the trip; the first is 0.", type=int)
rules = rule_options(GAME)


def typed_cells(hand: Sequence[str], opponent: Sequence[str], **others: object) -> dict[str, Any]:
    """A position on the command line, as if it were a row of a file."""
    if len(opponent) >= len(CARS):
        raise PositionError(f"there are at most {len(CARS) - 1} other sides, not {len(opponent)}")
    return {"hand": ",".join(hand), **dict(zip(list(CARS)[1:], opponent, strict=False)), **others}
