"""The columns that a command reads from a file of positions, and what to say of the rest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from _cardkit.errors import PositionError
from _cardkit.input.headings import Headings
from _cardkit.storage.text_files import FileError
from _cardkit.wording import quoted

MOST_NOTED = 200  # headings, since each object of JSON can bring new ones
MOST_LISTED = 30


@dataclass(frozen=True)
class Columns:
    """Any others are ignored. In a `never_missing` column, NaN or `n/a` is a value not known, and no empty cell."""

    headings: Headings
    required: Sequence[str]
    optional: Sequence[str]
    never_missing: Sequence[str] = ()

    def find(self, headings: Sequence[str]) -> list[str | None]:
        """The column under each heading. A line of loose spellings alone is a title, and names none."""
        wanted = (*self.required, *self.optional) if any(map(self.headings.meaning, headings)) else ()
        return [name if name in wanted else None for name in self.headings.find(headings)]

    def check(self, line: int, headings: Sequence[str], names: Sequence[str | None]) -> None:
        for name in self.required:
            if name not in names:
                slip = next((heading for heading in headings if self.headings.likeness(heading, [name])), None)
                hint = f"; is {quoted(slip)} meant for it?" if slip else ""
                raise FileError(f"line {line}: there is no {name!r} column{hint}")
        try:
            self.headings.check(headings, names)
        except PositionError as error:
            raise FileError(f"line {line}: {error}") from None


class IgnoredColumns:
    """Says which columns were read, when an ignored one may have been meant for one that the file lacks."""

    def __init__(self, columns: Columns, note: Callable[[str], None]) -> None:
        self._columns, self._note = columns, note
        self._seen: set[str] = set()

    def look_over(self, line: int, headings: Sequence[str], names: Sequence[str | None]) -> None:
        ignored = [heading[:80] for heading, name in zip(headings, names, strict=True) if name is None]
        lacking = set(self._columns.optional).difference(names)
        if self._seen.issuperset(ignored) or len(self._seen) >= MOST_NOTED or not lacking:
            return
        self._seen.update(ignored[:MOST_NOTED])
        text = f"line {line}: read {_listed(filter(None, names))}; ignored {_listed(dict.fromkeys(ignored))}"
        meant = next(filter(None, (self._columns.headings.likeness(one, lacking) for one in ignored[:MOST_LISTED])), "")
        self._note(f"{text}; did you mean {meant!r}?" if meant else text)


def _listed(headings: Iterable[str]) -> str:
    names = [quoted(heading) if heading.strip() else "a column with no heading" for heading in headings]
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more
