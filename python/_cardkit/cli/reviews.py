"""The `review` command of both games: which seat's view a file holds, and the printing of its review."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from _cardkit.arguments import whole_number
from _cardkit.cli import options
from _cardkit.cli.output import console, print_json, progress
from _cardkit.cli.table.notes import Notes, is_table
from _cardkit.game import AnyGame
from _cardkit.narrator import Narrator
from _cardkit.opponents.review import FAULTS, choices_of, summary, verdict
from _cardkit.wording import YOU, seat_names

FILE_HELP = """FILE is a table's file, a view's JSON or a record; - is stdin.
In a record, the player is the one called You, or else seat 0, unless --seat says."""
review_options = options.together(
    click.argument("file"),
    options.number("--seat", "Whose choices to judge, in a record; the first to play is 0."),
    options.samples,
    options.seed,
    options.threads,
)


def read_game(game: AnyGame, record_class: Any, text: str, hand: int | None = None) -> Any:
    """A view from a table's file or from JSON, or else a record."""
    if hand is not None and not is_table(text):
        raise ValueError("--hand picks among the hands of a table's file, and this has just one")
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return game.view_class.from_json(text)
    return Notes.parse(game, text).last_view(hand) if is_table(text) else record_class.parse(text)


def seat_of(found: Any, seat: int | None) -> tuple[Any, Sequence[str]]:
    """The view to judge and the players' names, from a view or a record. A record's usual seat is the user's."""
    if not hasattr(found, "states"):
        if seat not in (None, found.seat):
            raise ValueError(f"this file holds only what seat {found.seat} saw, so seat {seat} cannot be judged")
        return found, seat_names(found.rules.players, found.seat)
    if seat is None:
        seat = found.names.index(YOU) if YOU in found.names else 0
    return found.states[-1].view(whole_number("--seat", seat, 0, len(found.names) - 1)), found.names


def show_review(
    narrator: Narrator[Any, Any], judge: Callable[..., Any], found: Any, seat: int | None, as_json: bool, **effort: Any
) -> None:
    view, names = seat_of(found, seat)
    choices = choices_of(view)
    with progress("Judging", len(choices)) as report:
        review = judge(choices, report, **effort)
    if as_json:
        print_json({"seat": view.seat, **review.to_dict()})
        return
    out = console()
    out.print(f"The choices of seat {view.seat} ({names[view.seat]}), by move number, judged on what it could see.")
    for one in review.decisions:

        def name(move: Any, then: Any = one.view) -> str:
            return narrator.propose(then, move, names)

        mark = "!" if one.grade in FAULTS else " "
        lines = [f"{mark}{len(one.view.history) + 1:>3} {name(one.move)}. {verdict(one, name)}"]
        if one.grade in FAULTS:
            for label, move, rival in (("played", one.move, one.best), ("better", one.best, one.move)):
                lines += [f"       {label}: {fact}" for fact in narrator.reasons(one.view, move, names, [rival])[:2]]
        for line in lines:
            out.print(narrator.spell(line))
    print(*summary(review, view), sep="\n")
