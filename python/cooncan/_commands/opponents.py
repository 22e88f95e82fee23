"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from typing import Any

import click
from rich.text import Text

from _cardkit.cli import options as common
from _cardkit.cli.contests import BOTS_HELP, contest_options, run_match, run_tournament
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.reports import show_advice
from _cardkit.errors import PositionError
from _cardkit.wording import seat_names
from cooncan import _advice
from cooncan._bots import game_under
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter, Preset, read_rules
from cooncan._core.state import View
from cooncan._explain import reasons
from cooncan._notation import refusals_in
from cooncan._story import in_letters, spell


@click.command(epilog=options.HAND_HELP)
@options.holding
@common.text("--phase", "PHASE", "drawn (you turned the upcard), offered, forced or exchange.  [default: drawn]")
@common.text("--opponent", "MELDS", "An opponent's melds; once for each, in order of play.", multiple=True)
@common.text("--dead", "CARDS", "The cards that everyone has refused.")
@common.number("--giver", "Who offered the upcard; you are 0.  [default: the last]")
@common.view
@options.rules
@common.effort
@options.notation
@common.as_json
def advise(
    hand: tuple[str, ...],
    melds: str | None,
    upcard: str | None,
    phase: str | None,
    opponent: tuple[str, ...],
    dead: str | None,
    giver: int | None,
    view: str | None,
    preset: Preset | None,
    players: int | None,
    hand_size: int | None,
    notation: Notation,
    as_json: bool,
    **effort: Any,
) -> None:
    """Rank your moves at a real table."""
    if view is not None:
        cards = {"hand": hand, "melds": melds, "upcard": upcard, "opponent": opponent, "dead": dead}
        others = {"phase": phase, "giver": giver, "rules": preset, "players": players, "hand_size": hand_size}
        refuse_beside("--view", {**cards, **others})
        seen = read_file(view, refusals_in(notation)(View.from_json))
        if seen.to_move != seen.seat:
            raise PositionError(f"seat {seen.seat} is not to move in this view")
    elif (hand or melds) and (upcard or phase):
        tables = [notation.melds(table) for table in (melds, *opponent)]
        rules = read_rules(preset, max(len(tables), 2) if players is None else players, hand_size)
        with refusals_in(notation):
            seen = View.from_table(
                notation.cards(" ".join(hand)),
                tables + [[]] * (rules.players - len(tables)),
                notation.card(upcard),
                phase=phase or "drawn",
                dead=notation.cards(dead),
                giver=giver,
                rules=rules,
            )
    else:
        raise ValueError('give your hand and the upcard, such as "2C 3C 7C QC 4D 4H 5H KH 6S JS" --upcard 4C')
    advice = _advice.advise(seen, **effort)
    painter, facts = Painter.of(notation), reasons(seen, advice[0].move, seat_names(seen.rules.players, seen.seat))
    told = [Text(in_letters(fact)) if as_json else spell(fact, lambda card: painter.cards([card])) for fact in facts]
    show_advice(advice, told, as_json=as_json, most=10, paint=painter.move)


@click.command(epilog=BOTS_HELP)
@click.argument("a", metavar="BOT")
@click.argument("b", metavar="OTHER_BOT")
@options.rules
@contest_options
def match(preset: Preset | None, players: int | None, hand_size: int | None, **contest: Any) -> None:
    """Play one bot against another, each deal from each seat."""
    run_match(game_under(read_rules(preset, players, hand_size)), **contest)


@click.command(epilog=BOTS_HELP)
@click.argument("names", nargs=-1, required=True, metavar="BOTS...")
@options.rules
@contest_options
def tournament(preset: Preset | None, players: int | None, hand_size: int | None, **contest: Any) -> None:
    """Play every two of some bots on the same deals, and rate them."""
    run_tournament(game_under(read_rules(preset, players, hand_size)), **contest)
