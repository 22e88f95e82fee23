"""The `review` command of both games: which seat's view a file holds, and the printing of its review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click
from rich.text import Text

from _cardkit.arguments import whole_number
from _cardkit.cli import options
from _cardkit.cli.output import console, print_json, progress
from _cardkit.opponents.review import FAULTS, Review, summary, verdict
from _cardkit.table.notes import Game, Notes, is_table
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


@dataclass(frozen=True)
class Reviewer:
    """A game's part of the command. Its words for a move take the view before it, the move and the players' names."""

    choices_of: Callable[[Any], Sequence[Any]]
    judge: Callable[..., Review[Any, Any]]
    propose: Callable[[Any, Any, Sequence[str]], str]
    reasons: Callable[..., list[str]]
    spell: Callable[[str], Text] = Text


def read_game(text: str, view_class: Any, record_class: Any, game: Game) -> Any:
    """A view from a table's file or from JSON, or else a record."""
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        return view_class.from_json(text)
    return Notes.parse(game, text).last_view() if is_table(text) else record_class.parse(text)


def seat_of(found: Any, seat: int | None) -> tuple[Any, Sequence[str]]:
    """The view to judge and the players' names, from a view or a record. A record's usual seat is the user's."""
    if not hasattr(found, "states"):
        if seat not in (None, found.seat):
            raise ValueError(f"this file holds only what seat {found.seat} saw, so seat {seat} cannot be judged")
        return found, seat_names(found.rules.players, found.seat)
    if seat is None:
        seat = found.names.index(YOU) if YOU in found.names else 0
    return found.states[-1].view(whole_number("--seat", seat, 0, len(found.names) - 1)), found.names


def show_review(game: Reviewer, view: Any, names: Sequence[str], *, as_json: bool, **effort: int | None) -> None:
    choices = game.choices_of(view)
    with progress("Judging", len(choices)) as report:
        review = game.judge(choices, report, **effort)
    if as_json:
        print_json({"seat": view.seat, **review.to_dict()})
        return
    out = console()
    out.print(f"The choices of seat {view.seat} ({names[view.seat]}), by move number, judged on what it could see.")
    for one in review.decisions:

        def name(move: Any, then: Any = one.view) -> str:
            return game.propose(then, move, names)

        mark = "!" if one.grade in FAULTS else " "
        lines = [f"{mark}{len(one.view.history) + 1:>3} {name(one.move)}. {verdict(one, name)}"]
        if one.grade in FAULTS:
            for label, move, rival in (("played", one.move, one.best), ("better", one.best, one.move)):
                lines += [f"       {label}: {fact}" for fact in game.reasons(one.view, move, names, [rival])[:2]]
        for line in lines:
            out.print(game.spell(line))
    print(*summary(review, view), sep="\n")
