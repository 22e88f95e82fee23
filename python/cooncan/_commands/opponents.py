"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from typing import Annotated

import typer
from rich.text import Text

from _cardkit.cli.contests import BotName, BotNames, run_match, run_tournament
from _cardkit.cli.inputs import AsJson, read_file, refuse_beside
from _cardkit.cli.reports import Deals, Samples, Scheduler, Seconds, Threads, show_advice
from _cardkit.errors import PositionError
from _cardkit.wording import seat_names
from cooncan import _advice
from cooncan._bots import game_under
from cooncan._commands.options import (
    Hand,
    Melds,
    Notation,
    NotationOption,
    OtherHandSize,
    Painter,
    Players,
    Preset,
    RulesOption,
    Upcard,
)
from cooncan._core.state import View
from cooncan._explain import reasons
from cooncan._notation import refusals_in
from cooncan._story import in_letters, spell


def advise(
    hand: Hand = None,
    melds: Melds = None,
    upcard: Upcard = None,
    phase: Annotated[
        str | None,
        typer.Option(help="drawn (you turned the upcard), offered, forced or exchange.  [default: drawn]"),
    ] = None,
    opponent: Annotated[
        list[str] | None, typer.Option(metavar="MELDS", help="An opponent's melds; once for each, in order of play.")
    ] = None,
    dead: Annotated[str | None, typer.Option(help="The cards that everyone has refused.")] = None,
    giver: Annotated[int | None, typer.Option(help="Who offered the upcard; you are 0.  [default: the last]")] = None,
    view: Annotated[str | None, typer.Option(metavar="FILE", help="A saved view, as JSON; - is stdin.")] = None,
    preset: Annotated[Preset | None, typer.Option("--rules", case_sensitive=False, help="[default: standard]")] = None,
    players: Players = None,
    hand_size: OtherHandSize = None,
    samples: Samples = None,
    seconds: Seconds = None,
    seed: Annotated[int | None, typer.Option(help="Makes the answer repeatable.")] = None,
    threads: Threads = None,
    notation: NotationOption = Notation.EN,
    as_json: AsJson = False,
) -> None:
    """Rank your moves at a real table."""
    if view is not None:
        cards = {"hand": hand, "melds": melds, "upcard": upcard, "opponent": opponent, "dead": dead}
        options = {"phase": phase, "giver": giver, "rules": preset, "players": players, "hand_size": hand_size}
        refuse_beside("--view", {**cards, **options})
        seen = read_file(view, refusals_in(notation)(View.from_json))
        if seen.to_move != seen.seat:
            raise PositionError(f"seat {seen.seat} is not to move in this view")
    elif (hand or melds) and (upcard or phase):
        tables = [notation.melds(table) for table in (melds, *(opponent or []))]
        rules = (preset or Preset.STANDARD).rules(max(len(tables), 2) if players is None else players, hand_size)
        with refusals_in(notation):
            seen = View.from_table(
                notation.cards(" ".join(hand or [])),
                tables + [[]] * (rules.players - len(tables)),
                notation.card(upcard),
                phase=phase or "drawn",
                dead=notation.cards(dead),
                giver=giver,
                rules=rules,
            )
    else:
        raise ValueError('give your hand and the upcard, such as "2C 3C 7C QC 4D 4H 5H KH 6S JS" --upcard 4C')
    advice = _advice.advise(seen, samples=samples, seconds=seconds, seed=seed, threads=threads)
    painter, facts = Painter.of(notation), reasons(seen, advice[0].move, seat_names(seen.rules.players, seen.seat))
    told = [Text(in_letters(fact)) if as_json else spell(fact, lambda card: painter.cards([card])) for fact in facts]
    show_advice(advice, told, as_json=as_json, most=10, paint=painter.move)


def match(
    a: BotName,
    b: BotName,
    deals: Deals = 100,
    seed: Annotated[int, typer.Option(help="Chooses the deals.")] = 0,
    preset: RulesOption = Preset.STANDARD,
    players: Players = None,
    hand_size: OtherHandSize = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play one bot against another, each deal from each seat."""
    game = game_under(preset.rules(players, hand_size))
    run_match(game, a, b, deals, seed=seed, scheduler=scheduler, threads=threads, as_json=as_json)


def tournament(
    bots: BotNames,
    deals: Deals = 100,
    seed: Annotated[int, typer.Option(help="Chooses the deals.")] = 0,
    preset: RulesOption = Preset.STANDARD,
    players: Players = None,
    hand_size: OtherHandSize = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play every two of some bots on the same deals, and rate them."""
    game = game_under(preset.rules(players, hand_size))
    run_tournament(game, bots, deals, seed=seed, scheduler=scheduler, threads=threads, as_json=as_json)
