"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from collections.abc import Sequence
from typing import Any

import click
from rich.text import Text

from _cardkit.cli import options as common
from _cardkit.cli.contests import contest_commands
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.reports import show_advice
from _cardkit.cli.rules import read_rules
from _cardkit.errors import PositionError
from _cardkit.wording import seat_names
from cooncan._analysis import advice as _advice
from cooncan._analysis.explain import reasons
from cooncan._bots import bot
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter
from cooncan._commands.rules import for_any
from cooncan._core.state import View
from cooncan._game import GAME
from cooncan._text.notation import refusals_in
from cooncan._text.story import in_letters, spell


@click.command(epilog=options.HAND_HELP)
@options.holding
@common.text("--phase", "PHASE", "drawn (you turned the upcard), offered, forced or exchange.  [default: drawn]")
@common.text("--opponent", "MELDS", "An opponent's melds; once for each, in order of play.", multiple=True)
@common.text("--dead", "CARDS", "The cards that everyone has refused.")
@common.number("--giver", "Who offered the upcard; you are 0.  [default: the last]")
@common.view
@for_any
@common.effort
@options.notation
@common.as_json
def advise(view: str | None, notation: Notation, as_json: bool, **typed: Any) -> None:
    """Rank your moves at a real table."""
    effort = common.take_effort(typed)
    with refusals_in(notation):
        if view is None:
            seen = _typed_view(notation, **typed)
        else:
            refuse_beside("--view", typed)
            seen = read_file(view, View.from_json)
    if seen.to_move != seen.seat:
        raise PositionError(f"seat {seen.seat} is not to move in this view")
    advice = _advice.advise(seen, **effort)
    painter, facts = Painter.of(notation), reasons(seen, advice[0].move, seat_names(seen.rules.players, seen.seat))
    told = [Text(in_letters(fact)) if as_json else spell(fact, painter.card) for fact in facts]
    show_advice(advice, told, as_json=as_json, most=10, paint=painter.move)


def _typed_view(notation: Notation, hand: Sequence[str], opponent: Sequence[str], **typed: Any) -> View:
    if not ((hand or typed["melds"]) and (typed["upcard"] or typed["phase"])):
        raise ValueError('give your hand and the upcard, such as "2C 3C 7C QC 4D 4H 5H KH 6S JS" --upcard 4C')
    tables = [notation.melds(table) for table in (typed["melds"], *opponent)]
    rules = read_rules(GAME, typed, players=max(len(tables), 2))
    cards = (
        notation.cards(" ".join(hand)),
        tables + [[]] * (rules.players - len(tables)),
        notation.card(typed["upcard"]),
    )
    phase, dead = typed["phase"] or "drawn", notation.cards(typed["dead"])
    return View.from_table(*cards, phase=phase, dead=dead, giver=typed["giver"], rules=rules)


match, tournament = contest_commands(GAME, for_any, bot)
