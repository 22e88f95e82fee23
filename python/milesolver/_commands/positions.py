"""`moves` and `score`: questions about one position, typed or read from a file."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Annotated, Any

import typer

from _cardkit.cli.inputs import AsJson, File, answer_rows, refuse_beside
from _cardkit.cli.output import note, print_json
from _cardkit.errors import PositionError
from milesolver._commands import options
from milesolver._commands.cells import CAR_COLUMNS, CARS, cards, number, read_cars, switch
from milesolver._commands.headings import car_columns
from milesolver._core import cars as core
from milesolver._core.positions import legal_moves, refusals
from milesolver._notation import folded
from milesolver._rules import BOXED_GOAL, EXTENDED_GOAL, Rules
from milesolver._story import SCORE_LINES

Report = dict[str, Any]


def moves(
    hand: options.Hand = None,
    miles: options.Miles = None,
    status: options.Status = None,
    limited: options.Limited = None,
    safeties: options.Safeties = None,
    two_hundreds: options.TwoHundreds = None,
    opponents: options.Opponents = None,
    goal: options.Goal = None,
    rules: options.RulesName = None,
    players: options.Players = None,
    changes: options.Changes = None,
    file: File = None,
    as_json: AsJson = False,
) -> None:
    """List what a hand can play, and why the rest cannot."""

    @lru_cache(maxsize=16)
    def rules_for(name: str | None, count: int | None) -> Rules:
        return options.read_rules(name or rules, players if count is None else count, changes)

    def answer(cells: dict[str, Any]) -> Report:
        chosen = rules_for(cells.get("rules") and str(cells["rules"]), number("players", cells.get("players")))
        car, *others = read_cars(cells, chosen._sides)
        position, target = (cards(cells["hand"]), car, others, chosen), number("goal", cells["goal"])
        return {
            "moves": list(map(str, legal_moves(*position, goal=target))),
            "refused": {str(move): reason for move, reason in refusals(*position, goal=target).items()},
        }

    own = {"miles": miles, "status": status, "limited": limited, "safeties": safeties, "two_hundreds": two_hundreds}
    typed = options.typed_cells(hand, opponents, goal=goal, **own)
    show = print_json if as_json else _spaced(_show_moves)
    rules_for(None, None)
    if file is not None:
        refuse_beside("--file", typed)
        answer_rows(file, car_columns("hand", [*CAR_COLUMNS, "goal", "rules", "players"]), answer, show)
    elif not hand:
        raise ValueError('give a hand, such as "roll, 100, stop", or --file')
    else:
        show(answer(typed))


def score(
    cars: Annotated[
        list[str] | None,
        typer.Argument(help='Each side\'s car, such as "1000, driving ace, 1x200, 1 coup".', show_default=False),
    ] = None,
    winner: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="The side that completed the trip, or none.  [default: the side at 1000]"),
    ] = None,
    stock_empty: Annotated[bool | None, typer.Option("--stock-empty", help="The stock had run out.")] = None,
    extended_by: options.ExtendedBy = None,
    file: File = None,
    as_json: AsJson = False,
) -> None:
    """Print the score sheet of a hand of Mille Bornes."""
    ending = {"winner": winner, "stock_empty": stock_empty, "extended_by": extended_by}
    show = print_json if as_json else _spaced(_show_sheet)
    if file is not None:
        refuse_beside("--file", {"cars": cars, **ending}, argument="cars")
        answer_rows(file, car_columns("car", [*CAR_COLUMNS[1:], *ending]), _sheet, show)
    elif not cars:
        raise ValueError('give each side\'s car, such as "1000, driving ace, 1x200" "350", or --file')
    elif len(cars) > len(CARS):
        raise PositionError(f"there are at most {len(CARS)} cars, not {len(cars)}: put quotes round each")
    else:
        show(_sheet(dict(zip(CARS, cars, strict=False)) | ending))


def _sheet(cells: dict[str, Any]) -> Report:
    cars, extended_by = read_cars(cells), number("extended_by", cells["extended_by"])
    winner = _winner(cells["winner"], [car.miles for car in cars], extended_by)
    stock_empty = switch("stock_empty", cells["stock_empty"])
    scores = core.score(cars, winner=winner, stock_empty=stock_empty, extended_by=extended_by)
    if winner is not None and (miles := cars[winner].miles) not in (BOXED_GOAL, EXTENDED_GOAL):
        remedy = "if the cards ran out first, the winner is none"
        note(f"side {winner} is scored for completing a trip of {miles} miles; {remedy}")
    return {"winner": winner, "scores": list(map(asdict, scores))}


def _winner(cell: Any, miles: Sequence[int], extended_by: int | None) -> Any:
    if cell is not None:
        return None if folded(str(cell)) == "none" else number("winner", cell)
    if miles.count(EXTENDED_GOAL) > 1:
        raise PositionError(f"only one car can make {EXTENDED_GOAL} miles, since that ends the hand")
    if EXTENDED_GOAL in miles:
        return miles.index(EXTENDED_GOAL)
    if extended_by is None and max(miles, default=0) == BOXED_GOAL:
        raise PositionError(
            f"{BOXED_GOAL} miles completes the trip under some rules and not others: "
            f"give the winner, {miles.index(BOXED_GOAL)} or none"
        )
    return None


def _spaced(show: Callable[[Report], None]) -> Callable[[Report], None]:
    """Leave a blank line between the answers for a file's rows."""
    gap = ""

    def show_next(report: Report) -> None:
        nonlocal gap
        print(gap, end="")
        show(report)
        gap = "\n"

    return show_next


def _show_moves(report: Report) -> None:
    plays = [move.removeprefix("play ") for move in report["moves"] if move.startswith("play ")]
    discards = [move.removeprefix("discard ") for move in report["moves"] if move.startswith("discard ")]
    print(f"Play     {', '.join(plays) or 'nothing'}")
    print(f"Discard  {', '.join(discards)}")
    for place, reason in enumerate(report["refused"].values()):
        print(f"{'' if place else 'Barred':<9}{reason}")


def _show_sheet(report: Report) -> None:
    sheets = report["scores"]
    print(" " * 16 + "".join(f"{f'Side {side}':>8}" for side in range(len(sheets))))
    for line, label in (SCORE_LINES | {"total": "Total"}).items():
        if line in ("miles", "total") or any(sheet[line] for sheet in sheets):
            print(f"{label:<16}" + "".join(f"{sheet[line]:>8,}" for sheet in sheets))
