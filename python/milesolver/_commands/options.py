"""Options that several commands take."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from _cardkit.cli import options as common
from _cardkit.cli.rules import rule_options
from _cardkit.errors import PositionError
from milesolver._game import GAME
from milesolver._rules import Rules
from milesolver._series import Series, read_totals
from milesolver._text.headings import CARS

HAND_HELP = 'CARDS are those in hand, with commas: "roll, 100, stop".'
position = common.together(
    click.argument("hand", nargs=-1, metavar="[CARDS]"),
    common.text("--miles", "N", "Your car's miles, with any that its safeties give.  [default: 0]"),
    common.text("--status", "STATUS", "rolling, stopped, out_of_gas, flat_tire or accident.  [default: stopped]"),
    common.switch("--limited", "Your car is under a speed limit."),
    common.text("--safeties", "CARDS", "The safeties on your car."),
    common.number("--two-hundreds", "How many 200s your car has played."),
    common.text(
        "--opponent",
        "CAR",
        'Another side\'s car: "350, rolling, limited, driving ace, 1x200, 1 coup". Give it for each other '
        "side.  [default: a car that has not started]",
        multiple=True,
    ),
)
coups = common.number("--coups", "How many coups fourrés you have made.")
goal = common.number("--goal", "1000, if the trip has been extended.")
extended_by = common.text("--extended-by", "SIDE", "The side that extended the trip; the first is 0.", type=int)
rules = rule_options(GAME)
series = common.together(
    common.text(
        "--totals",
        "N,N",
        "Each side's points before this hand: yours, then in the order of play. Advice is then about winning the game.",
    ),
    common.number("--target", "The points that win the game.  [default: 5000]"),
)


def typed_series(typed: Mapping[str, Any], rules: Rules, seat: int) -> Series | None:
    """The game that `--totals` and `--target` describe to the player in this seat, or None if neither is given."""
    if typed["totals"] is typed["target"] is None:
        return None
    if not rules.scoring:
        raise PositionError("--totals and --target are for scored hands, as with --rules mille-bornes")
    totals = () if typed["totals"] is None else read_totals(typed["totals"])
    found = Series(rules, target=Series.target if typed["target"] is None else typed["target"], totals=totals)
    if found.is_over:
        raise PositionError(f"a total of {max(totals):,} has already won a game to {found.target:,}; give --target")
    return found._turned(seat)


def typed_cells(hand: Sequence[str], opponent: Sequence[str], **others: object) -> dict[str, Any]:
    """A position on the command line, as if it were a row of a file."""
    if len(opponent) >= len(CARS):
        raise PositionError(f"there are at most {len(CARS) - 1} other sides, not {len(opponent)}")
    return {"hand": ",".join(hand), **dict(zip(list(CARS)[1:], opponent, strict=False)), **others}
