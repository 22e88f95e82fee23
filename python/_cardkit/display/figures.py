"""Sampled figures as text, and as a notebook's tables."""

from typing import Any

from _cardkit.display.notebooks import html_table
from _cardkit.results import Advice, MoveT


def in_points(view: Any) -> bool:
    """Whether a view's advice is in points. Otherwise it is in wins: of the deal or, in a series, of the game."""
    return bool(getattr(view.rules, "scoring", False)) and view.series is None


def decimals_for(view: Any) -> int:
    return 0 if in_points(view) else 3


def with_error(value: float, error: float, decimals: int, *, sign: str = "", mark: str = " +/- ") -> str:
    """A figure and its error. An error that would show as 0 is rounded up, since 0 says that the figure is proved."""
    shown = max(error, 10.0**-decimals) if error else 0.0
    return f"{value:{sign}z.{decimals}f}{mark}{shown:.{decimals}f}"


class AdviceList(list[Advice[MoveT]]):
    """A list that a notebook shows as a table. So are its slices."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return AdviceList(found) if isinstance(index, slice) else found

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def _repr_html_(self) -> str:
        decimals = 0 if any(max(abs(one.value), one.loss) > 10 for one in self) else 3  # points, or wins
        rows = [
            (
                one.move,
                with_error(one.value, one.error, decimals, sign="+", mark=" ± "),
                with_error(one.loss, one.loss_error, decimals, mark=" ± ") if one.loss or one.loss_error else "",
                f"{one.win:.0%}",
            )
            for one in self
        ]
        return html_table(["move", "expected return", "loss", "win"], rows)
