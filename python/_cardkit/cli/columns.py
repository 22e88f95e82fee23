"""The columns of a file of positions: which one each heading means, and what to say of the rest."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from _cardkit.storage.text_files import FileError
from _cardkit.wording import near_spelling, quoted

MOST_NOTED = 200  # headings, since each object of JSON can bring new ones
MOST_LISTED = 30


@dataclass(frozen=True)
class Columns:
    """The columns that a command reads. Any others are ignored.

    `aliases` are other names for them. `stand_ins` are too, but only in a file that has no better column, and that
    has some column by its name. `unrelated` headings look like a slip, and are none. In a `never_missing` column,
    NaN or `n/a` is a value that is not known, and is not taken for an empty cell.
    """

    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    unrelated: Sequence[str] = ()
    never_missing: Sequence[str] = ()

    @cached_property
    def _known(self) -> dict[str, str]:
        return self._by_spelling({name: name for name in (*self.required, *self.optional)} | dict(self.aliases))

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        return self._by_spelling(self.stand_ins)

    def _by_spelling(self, names: Mapping[str, str]) -> dict[str, str]:
        return {bare(other): name for other, name in names.items() if name in (*self.required, *self.optional)}

    def meaning(self, heading: str) -> str | None:
        """The column that a heading names, whatever its case, spaces and punctuation."""
        return self._known.get(bare(heading))

    def find(self, headings: Sequence[str]) -> list[str | None]:
        """The column under each heading."""
        names = list(map(self.meaning, headings))
        spare = {other: name for other, name in self._stand_ins.items() if name not in names} if any(names) else {}
        return [name or spare.get(bare(heading)) for heading, name in zip(headings, names, strict=True)]

    def likeness(self, heading: str) -> str | None:
        """The column that an unknown heading may be a slip for."""
        near = None if bare(heading) in self.unrelated else near_spelling(bare(heading), self._known)
        return near and self._known[near]

    def check(self, line: int, headings: Sequence[str], names: Sequence[str | None]) -> None:
        for name in self.required:
            if name not in names:
                slip = next((heading for heading in headings if self.likeness(heading) == name), None)
                hint = f"; is {quoted(slip)} meant for it?" if slip else ""
                raise FileError(f"line {line}: there is no {name!r} column{hint}")
        for found in filter(None, names):
            if names.count(found) > 1:
                one, other, *_ = (heading for heading, name in zip(headings, names, strict=True) if name == found)
                raise FileError(f"line {line}: there are two {found!r} columns, {quoted(one)} and {quoted(other)}")


class IgnoredColumns:
    """Says which columns were read, when an ignored one may have been meant for one that the file lacks."""

    def __init__(self, columns: Columns, note: Callable[[str], None]) -> None:
        self._columns, self._note = columns, note
        self._seen: set[str] = set()

    def look_over(self, line: int, headings: Sequence[str], names: Sequence[str | None]) -> None:
        ignored = [heading[:80] for heading, name in zip(headings, names, strict=True) if name is None]
        if self._seen.issuperset(ignored) or len(self._seen) >= MOST_NOTED or set(self._columns.optional) <= set(names):
            return
        self._seen.update(ignored[:MOST_NOTED])
        text = f"line {line}: read {_listed(filter(None, names))}; ignored {_listed(dict.fromkeys(ignored))}"
        meant = next((name for name in map(self._columns.likeness, ignored) if name and name not in names), None)
        self._note(f"{text}; did you mean {meant!r}?" if meant else text)


def bare(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _listed(headings: Iterable[str]) -> str:
    names = [quoted(heading) if heading.strip() else "a column with no heading" for heading in headings]
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more
