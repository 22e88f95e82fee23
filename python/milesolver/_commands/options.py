"""Options that several commands take."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import click

from _cardkit.cli import options as common
from _cardkit.errors import PositionError
from _cardkit.wording import quoted
from milesolver._commands.cells import number, switch
from milesolver._headings import CARS
from milesolver._notation import bare_name
from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes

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
changes = common.text("--set changes", "OPTION=VALUE", "Change one rule, such as speed_limit=50.", multiple=True)
rules = common.together(
    common.text("--rules", "NAME", "thousand-miler or mille-bornes.  [default: thousand-miler]"),
    common.number("--players", "2, 3, 4 or 6.  [default: 2]"),
    changes,
)


def read_rules(rules: object, players: int | None, changes: Sequence[str] | None) -> Rules:
    options: dict[str, Any] = {} if players is None else {"players": players}
    usual = asdict(THOUSAND_MILER)
    for change in changes or ():
        option, _, value = change.partition("=")
        option, value = option.strip().replace("-", "_"), value.strip()
        if option not in usual or not value:
            raise ValueError(f"--set takes OPTION=VALUE, not {quoted(change)}; the options are {', '.join(usual)}")
        if option in options:
            raise ValueError(f"{option} is given twice")
        if option == "max_two_hundreds" and value.casefold() == "none":
            options[option] = None
        else:
            options[option] = switch(option, value) if isinstance(usual[option], bool) else number(option, value)
    presets: dict[str, Callable[..., Rules]] = {"thousandmiler": Rules, "millebornes": mille_bornes}
    if (preset := presets.get("thousandmiler" if rules is None else bare_name(str(rules)))) is None:
        raise ValueError(f"there are no rules called {quoted(rules)}: choose thousand-miler or mille-bornes")
    return preset(**options)


def typed_cells(hand: Sequence[str], opponent: Sequence[str], **others: object) -> dict[str, Any]:
    """A position on the command line, as if it were a row of a file."""
    if len(opponent) >= len(CARS):
        raise PositionError(f"there are at most {len(CARS) - 1} other sides, not {len(opponent)}")
    return {"hand": ",".join(hand), **dict(zip(list(CARS)[1:], opponent, strict=False)), **others}
