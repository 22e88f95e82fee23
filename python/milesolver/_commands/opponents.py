"""`advise`, `match` and `tournament`: play with the other hands hidden."""

from typing import Annotated

import typer
from rich.text import Text

from _cardkit.cli import reports
from _cardkit.cli.contests import BotName, BotNames, run_match, run_tournament
from _cardkit.cli.inputs import AsJson, read_file, refuse_beside
from _cardkit.cli.output import note
from _cardkit.opponents.figures import decimals_for
from milesolver import _advice
from milesolver._bots import game_under
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core.state import View
from milesolver._explain import explain

USUAL_SECONDS = 0.6


def advise(
    hand: options.Hand = None,
    miles: options.Miles = None,
    status: options.Status = None,
    limited: options.Limited = None,
    safeties: options.Safeties = None,
    two_hundreds: options.TwoHundreds = None,
    coups: options.Coups = None,
    opponents: options.Opponents = None,
    discards: Annotated[str | None, typer.Option(help="The discard pile.")] = None,
    played: Annotated[
        str | None,
        typer.Option(help="The mileage, hazards and remedies on the table.  [default: enough to explain the cars]"),
    ] = None,
    goal: options.Goal = None,
    extended_by: options.ExtendedBy = None,
    rules: options.RulesName = None,
    players: options.Players = None,
    changes: options.Changes = None,
    view: Annotated[str | None, typer.Option(metavar="FILE", help="Read a view's JSON instead; - is stdin.")] = None,
    samples: reports.Samples = None,
    seconds: reports.Seconds = None,
    seed: Annotated[int | None, typer.Option(help="With --samples, makes the answer repeatable.")] = None,
    threads: reports.Threads = None,
    as_json: AsJson = False,
) -> None:
    """Rank your moves by simulating the cards that you cannot see. You have drawn, and are to move."""
    own = {"miles": miles, "status": status, "limited": limited, "safeties": safeties, "two_hundreds": two_hundreds}
    table = {"discards": discards, "played": played, "goal": goal, "extended_by": extended_by}
    typed = options.typed_cells(hand, opponents, coups=coups, **own, **table)
    if view is not None:
        refuse_beside("--view", typed | {"rules": rules, "players": players, "set": changes})
        seen = read_file(view, View.from_json)
        if not seen.legal_moves():
            raise ValueError(f"this is the view of seat {seen.seat}, which is not to move")
    elif not hand:
        raise ValueError('give a hand, such as "roll, 25, 50, 100, 100, gas, stop", or --view')
    else:
        chosen = options.read_rules(rules, players, changes)
        seen = View.from_table(
            typed["hand"],
            read_cars(typed, chosen._sides),
            discards=cards(discards),
            played=None if played is None else cards(played),
            goal=goal,
            extended_by=extended_by,
            rules=chosen,
        )
        if seen.stock_size and len(seen.hand) < 7:
            note(f"after a draw a hand has 7 cards, and this one has {len(seen.hand)}")
    if samples is None and seconds is None and seed is None:
        seconds = USUAL_SECONDS
    advice = _advice.advise(seen, samples=samples, seconds=seconds, seed=seed, threads=threads)
    facts = [Text(fact) for fact in explain(seen, advice[0].move)]
    reports.show_advice(advice, facts, as_json=as_json, decimals=decimals_for(seen.rules))


def match(
    a: BotName,
    b: BotName,
    deals: reports.Deals = 100,
    seed: Annotated[int, typer.Option(help="Chooses the deals.")] = 0,
    rules: options.RulesName = None,
    players: options.Players = None,
    changes: options.Changes = None,
    scheduler: reports.Scheduler = None,
    threads: reports.Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play two bots against each other, each deal from every side."""
    game = game_under(options.read_rules(rules, players, changes))
    run_match(game, a, b, deals, seed=seed, scheduler=scheduler, threads=threads, as_json=as_json)


def tournament(
    bots: BotNames,
    deals: reports.Deals = 100,
    seed: Annotated[int, typer.Option(help="Chooses the deals.")] = 0,
    rules: options.RulesName = None,
    players: options.Players = None,
    changes: options.Changes = None,
    scheduler: reports.Scheduler = None,
    threads: reports.Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play every two of some bots on the same deals, and rate them."""
    game = game_under(options.read_rules(rules, players, changes))
    run_tournament(game, bots, deals, seed=seed, scheduler=scheduler, threads=threads, as_json=as_json)
