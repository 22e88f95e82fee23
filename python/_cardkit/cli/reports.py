"""The printing of advice, for both games' commands."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.table import Table
from rich.text import Text

from _cardkit.cli.output import console, print_json
from _cardkit.display.figures import with_error
from _cardkit.results import Advice
from _cardkit.wording import counted


def show_advice(
    advice: Sequence[Advice[Any]],
    reasons: Sequence[Text],
    *,
    as_json: bool,
    decimals: int = 3,
    headings: Sequence[str] = ("expected return", "loss", "win"),
    most: int | None = None,
    paint: Callable[[Any], Text] = lambda move: Text(str(move)),
) -> None:
    """Print the advice and the first move's `reasons`: every move as JSON, or the best `most` as a table."""
    if as_json:
        print_json({"advice": [one.to_dict() for one in advice], "reasons": [fact.plain for fact in reasons]})
        return
    table = Table("move", *headings, box=None, pad_edge=False)
    for one in advice[:most]:
        value = with_error(one.value, one.error, decimals, sign="+")
        loss = "" if one is advice[0] else with_error(one.loss, one.loss_error, decimals)
        table.add_row(paint(one.move), value, loss, f"{one.win:>4.0%}", style="bold" if one is advice[0] else None)
    console().print(table, soft_wrap=False)
    if left_out := len(advice) - len(advice[:most]):
        print(f"and {counted(left_out, 'weaker move')}; --json lists them all")
    if reasons:
        console().print(Text("\n").join([Text("\nOf the first move:"), *(Text("  ") + fact for fact in reasons)]))
