"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from typing import Any

import click
from rich.text import Text

from _cardkit.cli import options as common
from _cardkit.cli import reports
from _cardkit.cli.contests import contest_commands
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.output import note
from _cardkit.cli.rules import read_rules
from _cardkit.display.figures import decimals_for
from _cardkit.wording import counted
from milesolver._analysis import advice as _advice
from milesolver._analysis.explain import explain
from milesolver._bots import bot
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core.cards import to_cards
from milesolver._core.state import View
from milesolver._game import GAME
from milesolver._kinds import Phase
from milesolver._rules import Rules

USUAL_SECONDS = 0.6


@click.command(epilog=options.HAND_HELP)
@options.position
@options.coups
@common.text("--discards", "CARDS", "The discard pile, with the top card last.")
@common.text("--played", "CARDS", "The mileage, hazards and remedies on the table.")
@common.number("--stock", "How many cards are left to draw. Late in a hand, give this or --played.", 0)
@options.goal
@options.extended_by
@options.series
@options.rules
@common.view
@common.effort
@common.as_json
def advise(view: str | None, as_json: bool, **typed: Any) -> None:
    """Rank your moves by simulating the cards that you cannot see. You have drawn, and are to move.

    Where the top discard may be taken, six cards and some --discards ask whether to take the last of those.
    """
    effort, game = common.take_effort(typed), {name: typed.pop(name) for name in ("totals", "target")}
    if view is None:
        seen = _typed_view(read_rules(GAME, typed), typed)
    else:
        refuse_beside("--view", typed)
        seen = read_file(view, View.from_json)
    seen = seen.with_series(options.typed_series(game, seen.rules, seen.seat) or seen.series)
    if not seen.legal_moves():
        raise ValueError(f"this is the view of seat {seen.seat}, which is not to move")
    if effort["samples"] is effort["seconds"] is effort["seed"] is None:
        effort["seconds"] = USUAL_SECONDS
    advice = _advice.advise(seen, **effort)
    facts = [Text(fact) for fact in explain(seen, advice[0].move)]
    of_game: dict[str, Any] = {"headings": ("value of the game", "loss", "wins it")} if seen.series else {}
    reports.show_advice(advice, facts, as_json=as_json, decimals=decimals_for(seen), **of_game)


def _typed_view(rules: Rules, typed: dict[str, Any]) -> View:
    if not typed["hand"]:
        raise ValueError('give a hand, such as "roll, 25, 50, 100, 100, gas, stop", or --view')
    cells = options.typed_cells(**typed)
    piles = {
        "discards": cards(cells["discards"]),
        "played": None if cells["played"] is None else cards(cells["played"]),
    }
    trip = {"stock_size": cells["stock"], **{name: cells[name] for name in ("goal", "extended_by")}}
    is_drawing = rules.draw_discard and to_cards(piles["discards"]) and len(to_cards(cells["hand"])) < 7
    trip["phase"] = Phase.DRAW if is_drawing else Phase.PLAY
    view = View.from_table(cells["hand"], read_cars(cells, rules._sides), **piles, **trip, rules=rules)
    if view.stock_size and len(view.hand) < 7 and not is_drawing:
        note(f"after a draw a hand has 7 cards, and this one has {len(view.hand)}")
    if cells["played"] is cells["stock"] is None:
        note(f"a stock of {counted(view.stock_size, 'card')} is assumed; to change it, give --stock")
    return view


match, tournament = contest_commands(GAME, options.rules, bot)
