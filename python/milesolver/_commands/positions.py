"""`moves` and `score`: questions about one position, typed or read from a file."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import click

from _cardkit.cli import options as common
from _cardkit.cli.inputs import answer_rows, refuse_beside
from _cardkit.cli.output import note, print_json
from _cardkit.cli.rules import read_rules
from _cardkit.errors import PositionError
from _cardkit.input.cells import number, switch
from _cardkit.input.position_files import Columns
from _cardkit.wording import folded
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars, scored_cars
from milesolver._core import cars as core
from milesolver._core.positions import legal_moves, refusals
from milesolver._game import GAME
from milesolver._rules import BOXED_GOAL, EXTENDED_GOAL, Rules
from milesolver._text.headings import CAR_COLUMNS, CARS, HEADINGS
from milesolver._text.story import SCORE_LINES

Report = dict[str, Any]


@click.command(epilog=options.HAND_HELP)
@options.position
@options.goal
@options.rules
@common.file
@common.as_json
def moves(rules: str | None, players: int | None, file: str | None, as_json: bool, **typed: Any) -> None:
    """List what a hand can play, and why the rest cannot."""
    changes = typed.pop("set")

    @lru_cache(maxsize=16)
    def rules_for(name: str | None, count: int | None) -> Rules:
        return read_rules(
            GAME, {"rules": name or rules, "players": players if count is None else count, "set": changes}
        )

    def answer(cells: dict[str, Any]) -> Report:
        chosen = rules_for(cells.get("rules") and str(cells["rules"]), number("players", cells.get("players")))
        car, *others = read_cars(cells, chosen._sides)
        position, target = (cards(cells["hand"]), car, others, chosen), number("goal", cells.get("goal"))
        return {
            "moves": list(map(str, legal_moves(*position, goal=target))),
            "refused": {str(move): reason for move, reason in refusals(*position, goal=target).items()},
        }

    show = print_json if as_json else _spaced(_show_moves)
    rules_for(None, None)
    if file is not None:
        refuse_beside("--file", typed)
        answer_rows(
            file, Columns(HEADINGS, ["hand"], [*CAR_COLUMNS, "goal", "rules", "players"], ["miles"]), answer, show
        )
    elif not typed["hand"]:
        raise ValueError('give a hand, such as "roll, 100, stop", or --file')
    else:
        show(answer(options.typed_cells(**typed)))


@click.command(epilog='Give a CAR for each side, such as "1000, driving ace, 1x200, 1 coup".')
@click.argument("cars", nargs=-1, metavar="[CAR]...")
@common.text("--winner", "SIDE", "The side that completed the trip, or none.  [default: the side at the goal]")
@common.switch("--stock-empty", "The stock had run out.")
@options.extended_by
@common.number("--goal", "The length of the trip.  [default: 700 or 1000]")
@common.file
@common.as_json
def score(cars: tuple[str, ...], file: str | None, as_json: bool, **ending: Any) -> None:
    """Print the score sheet of a hand of Mille Bornes."""
    show = print_json if as_json else _spaced(_show_sheet)
    if file is not None:
        refuse_beside("--file", {"cars": cars, **ending}, argument="cars")
        answer_rows(file, Columns(HEADINGS, ["car"], [*CAR_COLUMNS[1:], *ending], ["car", "opponent"]), _sheet, show)
    elif not cars:
        raise ValueError('give each side\'s car, such as "1000, driving ace, 1x200" "350", or --file')
    elif len(cars) > len(CARS):
        raise PositionError(f"there are at most {len(CARS)} cars, not {len(cars)}: put quotes round each")
    else:
        show(_sheet(dict(zip(CARS, cars, strict=False)) | ending))


def _sheet(cells: dict[str, Any]) -> Report:
    cars, extended_by = scored_cars(cells), number("extended_by", cells.get("extended_by"))
    goals = (BOXED_GOAL, EXTENDED_GOAL) if extended_by is None else (EXTENDED_GOAL,)
    if (goal := number("goal", cells.get("goal"))) is not None:
        goal = Rules(goal=goal).goal
        goals = (goal,) if extended_by is None else goals
    miles = [car.miles for car in cars]
    if max(miles) > goals[-1]:
        hint = "; for a longer trip, give its goal" if goal is None else ""
        raise PositionError(f"a car has {max(miles)} miles, and none can pass the goal of {goals[-1]}{hint}")
    winner, stock_empty = _winner(cells.get("winner"), miles, goals), switch("stock_empty", cells.get("stock_empty"))
    scores = core.score(cars, winner=winner, stock_empty=stock_empty, extended_by=extended_by)
    if winner is not None and miles[winner] not in goals:
        remedy = "if the cards ran out first, the winner is none"
        note(f"side {winner} is scored for completing a trip of {miles[winner]} miles; {remedy}")
    return {"winner": winner, "scores": list(map(asdict, scores))}


def _winner(cell: Any, miles: Sequence[int], goals: Sequence[int]) -> Any:
    """`goals` are those that the trip may have had, the longest last."""
    if miles.count(goals[-1]) > 1:
        raise PositionError(f"only one car can make {goals[-1]} miles, since that ends the hand")
    if cell is not None:
        return None if folded(str(cell)) == "none" else number("winner", cell)
    if max(miles) in goals[:-1]:
        raise PositionError(
            f"{max(miles)} miles completes the trip under some rules and not others: "
            f"give the winner, {miles.index(max(miles))} or none"
        )
    return miles.index(goals[-1]) if goals[-1] in miles else None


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
