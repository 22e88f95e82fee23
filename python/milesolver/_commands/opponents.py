"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from typing import Any

import click
from rich.text import Text

from _cardkit.cli import options as common
from _cardkit.cli import reports
from _cardkit.cli.contests import BOTS_HELP, contest_options, run_match, run_tournament
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.output import note
from _cardkit.opponents.figures import decimals_for
from milesolver import _advice
from milesolver._bots import game_under
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core.state import View
from milesolver._explain import explain

USUAL_SECONDS = 0.6


@click.command(epilog=options.HAND_HELP)
@options.position
@options.coups
@common.text("--discards", "CARDS", "The discard pile.")
@common.text(
    "--played", "CARDS", "The mileage, hazards and remedies on the table.  [default: enough to explain the cars]"
)
@options.goal
@options.extended_by
@options.rules
@common.view
@common.effort
@common.as_json
def advise(
    rules: str | None,
    players: int | None,
    changes: tuple[str, ...],
    view: str | None,
    samples: int | None,
    seconds: float | None,
    seed: int | None,
    threads: int | None,
    as_json: bool,
    **typed: Any,
) -> None:
    """Rank your moves by simulating the cards that you cannot see. You have drawn, and are to move."""
    if view is not None:
        refuse_beside("--view", typed | {"rules": rules, "players": players, "set": changes})
        seen = read_file(view, View.from_json)
        if not seen.legal_moves():
            raise ValueError(f"this is the view of seat {seen.seat}, which is not to move")
    elif not typed["hand"]:
        raise ValueError('give a hand, such as "roll, 25, 50, 100, 100, gas, stop", or --view')
    else:
        chosen, cells = options.read_rules(rules, players, changes), options.typed_cells(**typed)
        seen = View.from_table(
            cells["hand"],
            read_cars(cells, chosen._sides),
            discards=cards(cells["discards"]),
            played=None if cells["played"] is None else cards(cells["played"]),
            goal=cells["goal"],
            extended_by=cells["extended_by"],
            rules=chosen,
        )
        if seen.stock_size and len(seen.hand) < 7:
            note(f"after a draw a hand has 7 cards, and this one has {len(seen.hand)}")
    if samples is None and seconds is None and seed is None:
        seconds = USUAL_SECONDS
    advice = _advice.advise(seen, samples=samples, seconds=seconds, seed=seed, threads=threads)
    facts = [Text(fact) for fact in explain(seen, advice[0].move)]
    reports.show_advice(advice, facts, as_json=as_json, decimals=decimals_for(seen.rules))


@click.command(epilog=BOTS_HELP)
@click.argument("a", metavar="BOT")
@click.argument("b", metavar="OTHER_BOT")
@options.rules
@contest_options
def match(rules: str | None, players: int | None, changes: tuple[str, ...], **contest: Any) -> None:
    """Play two bots against each other, each deal from every side."""
    run_match(game_under(options.read_rules(rules, players, changes)), **contest)


@click.command(epilog=BOTS_HELP)
@click.argument("names", nargs=-1, required=True, metavar="BOTS...")
@options.rules
@contest_options
def tournament(rules: str | None, players: int | None, changes: tuple[str, ...], **contest: Any) -> None:
    """Play every two of some bots on the same deals, and rate them."""
    run_tournament(game_under(options.read_rules(rules, players, changes)), **contest)
