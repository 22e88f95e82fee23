"""What the headings of a file or a data frame say. A column that has a name is never read by its place."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.input.frames import items_of, plain
from _cardkit.wording import near_spelling, quoted

_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})\W*")
# What comes before the number in the heading of one of a holding's cards: people's words, and libraries' defaults.
_CARD_STEMS = ("card", "cards", "c", "hand", "h", "meld", "m", "", "column", "col", "field", "f", "unnamed", "v", "x")


def bare(heading: object) -> str:
    """Returns the heading without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, str(heading).casefold()))


class Headings:
    """A game's table of headings: each column, with its other spellings after commas.

    A `loose` spelling may well mean something else, so it counts only where there is no better column.
    """

    def __init__(self, sure: Mapping[str, str], loose: Mapping[str, str]) -> None:
        self._sure, self._loose = (
            {bare(other): name for name, others in table.items() for other in (name, *others.split(",")) if other}
            for table in (sure, loose)
        )

    def meaning(self, heading: object) -> str | None:
        """The column that a heading surely names."""
        return self._sure.get(bare(heading))

    def find(self, headings: Iterable[Any]) -> list[str | None]:
        """The column under each heading, or None."""
        found = [(self.meaning(heading), self._loose.get(bare(heading))) for heading in headings]
        sure = {name for name, _ in found if name}
        return [name or (None if loose in sure else loose) for name, loose in found]

    def likeness(self, heading: str, wanted: Collection[str]) -> str | None:
        """Which of some columns an unknown heading may be a slip for."""
        near = near_spelling(bare(heading), [other for other, name in self._sure.items() if name in wanted])
        return near and self._sure[near]

    def check(self, headings: Iterable[Any], names: Sequence[str | None]) -> None:
        """Refuse two columns that were found to be the same one."""
        for name in filter(None, names):
            if names.count(name) > 1:
                one, other, *_ = (heading for heading, found in zip(headings, names, strict=True) if found == name)
                raise PositionError(f"there are two {name!r} columns, {quoted(one)} and {quoted(other)}")

    def check_cards(self, columns: Mapping[Any, Any]) -> None:
        """Refuse columns that are to hold a hand's cards, if one of them may hold something else."""
        runs, names = numbered_runs(columns), self.find(columns)
        ours = [run for run in runs if _stem(next(iter(run))) in _CARD_STEMS]
        if [len(run) for run in ours] == [len(columns)]:
            return
        numbered = {heading for run in (ours if len(runs) > 1 else runs) if len(run) > 1 for heading in run}
        for heading, name in zip(columns, names, strict=True):
            is_odd = heading not in numbered if numbered or any(len(run) > 1 for run in runs) else "hand" in names
            if name not in (None, "hand") or (is_odd and not name):
                raise stray_column(heading)
        for heading, column in columns.items():
            if any(is_number(plain(cell)) for cell in items_of(column)):
                raise PositionError(
                    f"a number in the column {quoted(heading)} may be a card or not; "
                    "drop the column, or if each cell is one card, number the headings, as in card1, card2"
                )


def stray_column(heading: object) -> PositionError:
    return PositionError(f"the column {quoted(heading)} may be part of each holding or not; drop it")


def numbered_runs(headings: Iterable[Any]) -> list[dict[Any, int]]:
    """Each group of headings that only number their columns, as `0, 1` or `card1, card2` do, with those numbers."""
    groups: dict[str, dict[Any, int]] = {}
    for heading in headings:
        if found := _NUMBERED.fullmatch(str(heading)):
            groups.setdefault(bare(found[1]), {})[heading] = int(found[2])
    return [
        run
        for stem, run in groups.items()
        if stem == "column" or not any(isinstance(heading, str) for heading in run) or _counts_up(sorted(run.values()))
    ]


def _stem(heading: object) -> str:
    return bare(heading).rstrip("0123456789")


def _counts_up(numbers: list[int]) -> bool:
    return numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (len(numbers) > 1 or numbers[0] <= 1)


def only_numbered(headings: Collection[Any]) -> bool:
    """Whether the headings are one run in rising order, so that a column's place is all that tells what it is."""
    numbers = [list(run.values()) for run in numbered_runs(headings) if len(run) == len(headings)]
    return bool(numbers) and numbers[0] == sorted(numbers[0])


def is_number(cell: object) -> bool:
    return isinstance(cell, int | float) or (isinstance(cell, str) and cell.strip().replace(".", "").isdecimal())
