"""A grid of characters to draw on. Strings are only ever text, and any cell can stand for a key when clicked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import get_character_cell_size
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

ROUND, HEAVY, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╭╮╰╯╌╎"


@dataclass(frozen=True)
class Area:
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Area":
        return Area(self.x + left, self.y + top, max(self.width - left - right, 0), max(self.height - top - bottom, 0))

    def rows(self, y: int, height: int) -> "Area":
        return replace(self, y=y, height=height)


class Canvas:
    """A grid of characters, each with a role: one or more names from the palette, later ones on top."""

    def __init__(self, width: int, height: int, palette: Console) -> None:
        self.area, self._palette = Area(0, 0, width, height), palette
        self._cells = [[(" ", _style(palette, ""))] * width for _ in range(height)]
        self._clicks: list[tuple[Area, str]] = []

    def put(self, x: int, y: int, text: str | Text, role: str = "", *, key: str | None = None) -> int:
        """Write one line, and return the column after it."""
        style = _style(self._palette, role)
        segments = [Segment(text)] if isinstance(text, str) else self.lines(text, text.cell_len)[0]
        end = self.put_segments(x, y, segments, style)
        if key:
            self.clickable(Area(x, y, end - x, 1), key)
        return end

    def put_segments(self, x: int, y: int, segments: Iterable[Segment], under: Style | None = None) -> int:
        row = self._cells[y] if 0 <= y < self.area.height else []
        for text, style, _ in segments:
            look = (under or _style(self._palette, "")) + style
            for letter in text:
                size = get_character_cell_size(letter)
                if size and 0 <= x <= len(row) - size:
                    row[x : x + size] = [(letter, look), ("", look)][:size]
                x += size
        return x

    def centre(self, area: Area, y: int, text: str, role: str = "") -> None:
        self.put(area.x + (area.width - len(text)) // 2, y, text, role)

    def fill(self, area: Area, role: str = "", letter: str = " ") -> None:
        left, right = max(area.x, 0), min(area.right, self.area.width)
        for row in self._cells[max(area.y, 0) : max(area.bottom, 0)]:
            row[left:right] = [(letter, _style(self._palette, role))] * (right - left)

    def box(self, area: Area, role: str = "", edges: str = ROUND) -> None:
        self.fill(area, role, edges[5])
        self.fill(area.inset(1, 1, 1, 1), role)
        for y, corners in ((area.y, edges[:2]), (area.bottom - 1, edges[2:4])):
            self.put(area.x, y, (edges[4] * (area.width - 2)).join(corners), role)

    def lines(self, content: RenderableType, width: int) -> list[list[Segment]]:
        """Anything that Rich can show, wrapped."""
        options = self._palette.options.update_width(max(width, 1))
        return self._palette.render_lines(content, options, pad=False) or [[]]

    def clickable(self, area: Area, key: str) -> None:
        self._clicks.append((area, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for at, key in reversed(self._clicks) if at.x <= x < at.right and at.y <= y < at.bottom), None)

    def row(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y], itemgetter(1))
        return [Segment("".join(map(itemgetter(0), cells)), style) for style, cells in runs]

    def __str__(self) -> str:
        return "\n".join("".join(map(itemgetter(0), row)) for row in self._cells)


def shortened(text: Text, width: int) -> Text:
    text = text.copy()
    text.truncate(width, overflow="ellipsis")
    return text


@lru_cache(maxsize=512)
def _style(palette: Console, role: str) -> Style:
    return Style.combine(map(palette.get_style, ("felt", *role.split())))
