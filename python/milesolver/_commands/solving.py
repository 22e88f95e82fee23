"""`solve`: exact results, with all cards known."""

from typing import Any

import click

from _cardkit.cli import options as common
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.output import print_json
from _cardkit.cli.rules import changes_option, read_rules
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core import search
from milesolver._core.state import State
from milesolver._game import GAME


@click.command(epilog=options.HAND_HELP)
@options.position
@options.coups
@common.text("--other-hand", "CARDS", "The other player's cards, or none.")
@common.text("--stock", "CARDS", "The stock, in drawing order.  [default: empty]")
@options.extended_by
@common.text("--rules", "NAME", "mille-bornes or dujardin.  [default: mille-bornes]")
@changes_option(GAME)
@common.state
@common.text("--seconds", "SECONDS", "Give up after this long.", type=float, default=60)
@common.number("--memory-mb", "The most memory for the search.", default=64)
@common.as_json
def solve(state: str | None, seconds: float, memory_mb: int, as_json: bool, **typed: Any) -> None:
    """Solve a two-player Mille Bornes endgame. You have drawn, and are to move."""
    if state is not None:
        refuse_beside("--state", typed)
        position = read_file(state, State.from_json)
    elif not typed["hand"] or typed["other_hand"] is None:
        raise ValueError('give both hands, such as "100, stop" --other-hand "roll, 75", or --state')
    else:
        cells = options.typed_cells(**typed)
        position = State.from_position(
            hands=[cells["hand"], cards(cells["other_hand"])],
            cars=read_cars(cells, 2),
            stock=cards(cells["stock"]),
            extended_by=cells["extended_by"],
            rules=read_rules(GAME, typed | {"rules": typed["rules"] or "mille-bornes"}),
        )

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
