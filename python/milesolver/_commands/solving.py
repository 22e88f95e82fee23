"""`solve`: exact results, with all cards known."""

from typing import Annotated

import typer

from _cardkit.cli.inputs import AsJson, read_file, refuse_beside
from _cardkit.cli.output import print_json
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core import search
from milesolver._core.state import State


def solve(
    hand: options.Hand = None,
    other_hand: Annotated[str | None, typer.Option(help="The other player's cards, or none.")] = None,
    stock: Annotated[str | None, typer.Option(help="The stock, in drawing order.  [default: empty]")] = None,
    miles: options.Miles = None,
    status: options.Status = None,
    limited: options.Limited = None,
    safeties: options.Safeties = None,
    two_hundreds: options.TwoHundreds = None,
    coups: options.Coups = None,
    opponents: options.Opponents = None,
    extended_by: options.ExtendedBy = None,
    changes: options.Changes = None,
    state: Annotated[str | None, typer.Option(metavar="FILE", help="Read a state's JSON instead; - is stdin.")] = None,
    seconds: Annotated[float, typer.Option(help="Give up after this long.")] = 60,
    memory_mb: Annotated[int, typer.Option(help="The most memory for the search.")] = 64,
    as_json: AsJson = False,
) -> None:
    """Find the exact margin and best play of a two-player Mille Bornes endgame. You have drawn, and are to move."""
    own = {"miles": miles, "status": status, "limited": limited, "safeties": safeties, "two_hundreds": two_hundreds}
    typed = options.typed_cells(hand, opponents, coups=coups, other_hand=other_hand, stock=stock, **own)
    if state is not None:
        refuse_beside("--state", typed | {"extended_by": extended_by, "set": changes})
        position = read_file(state, State.from_json)
    elif not hand or other_hand is None:
        raise ValueError('give both hands, such as "100, stop" --other-hand "roll, 75", or --state')
    else:
        rules = options.read_rules("mille-bornes", None, changes)
        hands, cars = [typed["hand"], cards(other_hand)], read_cars(typed, 2)
        position = State.from_position(hands=hands, cars=cars, stock=cards(stock), extended_by=extended_by, rules=rules)

    solution = search.solve(position, seconds=seconds, memory_mb=memory_mb)
    if as_json:
        line = list(map(str, solution.line))
        print_json({"value": solution.value, "move": line[0], "line": line, "nodes": solution.nodes})
        return
    print(f"With best play, seat {position.to_move} makes {solution.value:+,}:")
    for move in solution.line:
        if move.kind != "pass" or len(position.legal_moves()) > 1:
            print(f"  seat {position.to_move}  {move}")
        position = position.play(move)
