"""`solve` and `census`: exact results, with all cards known."""

from collections import Counter
from typing import Any

import click
from rich.text import Text

from _cardkit.arguments import MAX_SEED, whole_number
from _cardkit.cli import options as common
from _cardkit.cli.cluster import cluster_at
from _cardkit.cli.inputs import read_file, refuse_beside
from _cardkit.cli.output import console, print_json, progress
from _cardkit.cli.rules import read_rules
from _cardkit.errors import PositionError
from _cardkit.opponents.estimates import share_interval
from _cardkit.parallel.executors import spread
from _cardkit.parallel.threads import thread_count
from _cardkit.wording import counted
from cooncan._analysis import search as _search
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter
from cooncan._commands.rules import for_two
from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._game import GAME
from cooncan._rules import Rules
from cooncan._text.notation import refusals_in

OUTCOMES = {1: "leader", -1: "dealer", 0: "tableau"}


@click.command()
@common.number("--seed", "Solve the deal with this seed.")
@common.text("--hand", "CARDS", "Twice: the leader's hand, then the dealer's.", multiple=True)
@common.text("--stock", "CARDS", "With --hand: in drawing order. Other cards are dead.")
@common.state
@for_two
@common.seconds
@options.notation
@common.as_json
def solve(state: str | None, seconds: float | None, notation: Notation, as_json: bool, **typed: Any) -> None:
    """Show who wins a deal with all cards known, and how."""
    rules = read_rules(GAME, typed)
    with refusals_in(notation):
        if state is not None:
            refuse_beside("--state", typed, argument=None)
            start = read_file(state, State.from_json)
        elif typed["seed"] is not None:
            refuse_beside("--seed", {name: typed[name] for name in ("hand", "stock")}, argument=None)
            start = State.deal(typed["seed"], rules)
        elif typed["hand"] and typed["stock"] is not None:
            start = _typed_deal(typed["hand"], typed["stock"], rules, notation)
        else:
            raise ValueError("give --seed, or --hand twice with --stock, or --state")

    solution = _search.solve(start, seconds=seconds)
    if as_json:
        line = [str(move) for move in solution.line]
        print_json(
            {"value": solution.value, "to_move": start.to_move, "move": line[0], "line": line, "nodes": solution.nodes}
        )
    else:
        _show_line(start, solution.line, Painter.of(notation))
        print(f"Value for seat {start.to_move}, with all cards known: {solution.value:+d}".replace("+0", "0"))


@click.command()
@common.number("--deals", "How many deals.", 2, default=10_000)
@common.number("--seed", "The first deal's seed; the next has the next seed.", default=0)
@for_two
@common.threads
@common.scheduler
@common.as_json
def census(deals: int, seed: int, threads: int | None, scheduler: str | None, as_json: bool, **rules: Any) -> None:
    """Solve many deals, and count who wins with all cards known."""
    work = _search.Census(read_rules(GAME, rules), whole_number("seed", seed, 0, MAX_SEED + 1 - deals))
    values: Counter[int] = Counter()
    with cluster_at(scheduler) as executor, progress("Solving", deals) as report:

        def collect(more: Counter[int]) -> None:
            values.update(more)
            report(values.total())

        spread(work, deals, 250 if executor else 25, collect, executor=executor, threads=thread_count(threads))

    shares = {name: (values[value], *share_interval(values[value], deals)) for value, name in OUTCOMES.items()}
    if as_json:
        fields = {
            name: {"count": n, "share": n / deals, "interval": interval} for name, (n, *interval) in shares.items()
        }
        print_json({"deals": deals, "seed": seed, **fields})
        return
    print(f"{counted(deals, 'deal')} with all cards known, which is not the same as real play")
    for name, (count, low, high) in shares.items():
        label = "neither wins" if name == "tableau" else f"{name} wins"
        print(f"{label:<13}{count:>9,}  {count / deals:6.2%}  (95% interval {low:.2%} to {high:.2%})")


def _typed_deal(hands: tuple[str, ...], stock: str, rules: Rules, notation: Notation) -> State:
    if len(hands) != 2:
        raise PositionError(f"give --hand twice, once for each seat, not {counted(len(hands), 'time')}")
    held, pile = [notation.cards(hand) for hand in hands], notation.sequence(stock)
    return State.from_cards(held, pile, rules, dead=~(held[0] | held[1] | CardSet(pile)))


def _show_line(state: State, line: tuple[Move, ...], paint: Painter) -> None:
    screen = console()
    for seat, (hand, table) in enumerate(zip(state.hands, state.melds, strict=True)):
        screen.print(
            Text.assemble(f"Seat {seat}  ", paint.cards(hand), Text("; table ") + paint.melds(table) if table else "")
        )
    screen.print(Text.assemble("Stock   ", paint.cards(state.stock)))
    if state.dead:
        screen.print(Text.assemble("Dead    ", paint.cards(state.dead)))
    print()
    for number, move in enumerate(line, 1):
        upcard = Text("") if state.upcard is None else paint.cards([state.upcard])
        upcard.pad_right(3 - len(upcard))
        screen.print(
            Text.assemble(f"{number:>3}. seat {state.to_move}  {state.phase:<8} ", upcard, " ", paint.move(move))
        )
        state = state.play(move)
    print("\nNobody goes out: a tableau." if state.winner is None else f"\nSeat {state.winner} goes out and wins.")
