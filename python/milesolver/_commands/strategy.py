"""`solve`, `advise` and `match`."""

import sys
from typing import Annotated

import typer

from _cardkit import reports
from _cardkit.commands import AsJson, print_json, read_text, refuse_beside
from milesolver import _advice
from milesolver._bots import game_under
from milesolver._commands import options
from milesolver._commands.cells import cards, read_cars
from milesolver._core import search
from milesolver._core.state import State
from milesolver._core.view import View

USUAL_SECONDS = 0.6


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
        refuse_beside("--state", **options.as_options(typed | {"extended_by": extended_by, "set": changes}))
        position = State.from_json(read_text(state))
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
        refuse_beside("--view", **options.as_options(typed | {"rules": rules, "players": players, "set": changes}))
        seen = View.from_json(read_text(view))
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
            print(f"note: after a draw a hand has 7 cards, and this one has {len(seen.hand)}", file=sys.stderr)
    if samples is None and seconds is None and seed is None:
        seconds = USUAL_SECONDS
    advice = _advice.advise(seen, samples=samples, seconds=seconds, seed=seed, threads=threads)
    reports.show_advice(advice, as_json=as_json, decimals=0 if seen.rules.scoring else 3)


def match(
    a: reports.BotName,
    b: reports.BotName,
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
    reports.run_match(game, a, b, deals, seed=seed, scheduler=scheduler, threads=threads, as_json=as_json)
