"""Options that several commands take."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

from _cardkit.errors import PositionError
from _cardkit.wording import quoted
from milesolver._commands.cells import CARS, number, switch
from milesolver._notation import bare_name
from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes

Hand = Annotated[
    list[str] | None, typer.Argument(help='Your cards, with commas: "roll, 100, stop".', show_default=False)
]
Miles = Annotated[str | None, typer.Option(metavar="NUMBER", help="Your car's miles.  [default: 0]")]
Status = Annotated[
    str | None, typer.Option(help="rolling, stopped, out_of_gas, flat_tire or accident.  [default: stopped]")
]
Limited = Annotated[bool | None, typer.Option("--limited", help="Your car is under a speed limit.")]
Safeties = Annotated[str | None, typer.Option(help="The safeties on your car.")]
TwoHundreds = Annotated[int | None, typer.Option(help="How many 200s your car has played.")]
Coups = Annotated[int | None, typer.Option(help="How many coups fourrés you have made.")]
Opponents = Annotated[
    list[str] | None,
    typer.Option(
        "--opponent",
        metavar="CAR",
        help='Another side\'s car: "350, rolling, limited, driving ace, 1x200, 1 coup". Give it twice for three '
        "sides.  [default: a car that has not started]",
    ),
]
Goal = Annotated[int | None, typer.Option(help="1000, if the trip has been extended.")]
ExtendedBy = Annotated[
    int | None, typer.Option(metavar="SIDE", help="The side that extended the trip; the first is 0.")
]
RulesName = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME", help="thousand-miler or mille-bornes.  [default: thousand-miler]"),
]
Players = Annotated[int | None, typer.Option(help="2, 3, 4 or 6.  [default: 2]")]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule, such as speed_limit=50.")
]


def read_rules(name: object, players: int | None, changes: Sequence[str] | None) -> Rules:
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
    if (preset := presets.get("thousandmiler" if name is None else bare_name(str(name)))) is None:
        raise ValueError(f"there are no rules called {quoted(name)}: choose thousand-miler or mille-bornes")
    return preset(**options)


def typed_cells(hand: Sequence[str] | None, opponents: Sequence[str] | None, **others: object) -> dict[str, Any]:
    """A position on the command line, as if it were a row of a file."""
    if opponents and len(opponents) >= len(CARS):
        raise PositionError(f"there are at most {len(CARS) - 1} other sides, not {len(opponents)}")
    return {"hand": hand and ",".join(hand), **dict(zip(list(CARS)[1:], opponents or (), strict=False)), **others}
