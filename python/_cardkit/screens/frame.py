"""What surrounds a game's table: the legend, the prompt, and the panel for the log or a list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rich.console import RenderableType
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from _cardkit.screens.canvas import Area, Canvas, shortened

Spell = Callable[[str], Text]

FAR = 10**9  # more rows than any page has

_KEY_NAMES = {"escape": "Esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}


@dataclass(frozen=True)
class Listing:
    """Rows to choose from, shown in the place of the log. A click on row 3 is the key `#3`."""

    title: str
    rows: Sequence[str]
    cursor: int


@dataclass
class Page:
    """Something to read, shown in the place of the table. Drawing finds `last`, the most that `top` can be."""

    content: RenderableType | Listing
    top: int = 0
    last: int = FAR


@dataclass(frozen=True)
class Prompt:
    """`choices` are shown, with their labels. `busy` means that the game will go on by itself."""

    text: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    cover: Listing | Page | None = None
    busy: bool = True


def instructions(*sections: tuple[str, str | Mapping[str, str]]) -> Table:
    """Headings, each over a paragraph or over a list of keys."""
    page = Table.grid()
    page.add_column(overflow="fold")
    for heading, body in sections:
        if heading:
            page.add_row(Text(heading, "key"))
        if isinstance(body, str):
            page.add_row(Text(body))
        else:
            keys = Table.grid(padding=(0, 2))
            keys.add_column(no_wrap=True)
            for key, meaning in body.items():
                keys.add_row(Text(key, "strong"), Text(meaning))
            page.add_row(keys)
        page.add_row()
    return page


def draw_legend(canvas: Canvas, entries: Sequence[tuple[str, str, str]]) -> Area:
    """Each entry is a function key, its second key and a label. Returns the room above."""
    labels = [(f"{key}/{letter}".upper(), label, letter) for key, letter, label in entries]
    rows = _flowed(labels, canvas.area.width - 2)
    area = canvas.area.rows(canvas.area.bottom - len(rows), len(rows))
    canvas.fill(area, "legend")
    _draw_keys(canvas, area.inset(left=1), rows, "legend")
    return canvas.area.inset(bottom=len(rows))


def draw_prompt(canvas: Canvas, area: Area, prompt: Prompt, refusal: str, spell: Spell) -> int:
    """Draw the prompt at the foot of the area, over anything there, and return its first row."""
    choices = [(_KEY_NAMES.get(key, key.title()), label, key) for key, label in prompt.choices.items()]
    keys = _flowed(choices, area.width)
    lines = canvas.lines(Text.assemble(spell(prompt.text), style="strong"), area.width)
    if refusal:
        lines = canvas.lines(Text(f" ✗ {spell(refusal).plain} ", "alert"), area.width) + lines
    top = area.bottom - len(keys) - len(lines)
    canvas.fill(area.rows(top, area.bottom - top))
    for y, line in enumerate(lines, top):
        canvas.put_segments(area.x, y, line)
    _draw_keys(canvas, area.rows(top + len(lines), len(keys)), keys, "")
    return top


def draw_log(canvas: Canvas, area: Area, log: Sequence[str], spell: Spell) -> None:
    """The latest entries, with the last one marked."""
    lines: list[tuple[str, list[Segment]]] = []
    for age, entry in enumerate(reversed(log)):
        if len(lines) >= area.height:
            break
        wrapped = canvas.lines(Text.assemble(spell(entry), style="dim" if age else ""), area.width - 2)
        lines += [("·›"[not age] if not row else " ", line) for row, line in enumerate(wrapped)][::-1]
    for y, (mark, line) in enumerate(lines[: area.height][::-1], area.y):
        canvas.put(area.x, y, mark, "key" if mark == "›" else "dim")
        canvas.put_segments(area.x + 2, y, line)


def draw_listing(canvas: Canvas, area: Area, listing: Listing, spell: Spell) -> None:
    """Whole rows, wrapped, around the cursor's."""
    title_rows = int(area.height > 2)
    room, cursor = area.height - title_rows, listing.cursor
    shown: dict[int, list[list[Segment]]] = {}
    for row in sorted(range(len(listing.rows)), key=lambda row: (abs(row - cursor), -row)):
        lines = _hanging(canvas, spell(listing.rows[row]), area.width - 2)
        if shown and len(lines) > room:
            break
        shown[row], room = lines[:room], room - len(lines)
    if title_rows:
        place = f" ({cursor + 1} of {len(listing.rows)})" * (len(shown) < len(listing.rows))
        canvas.put(area.x, area.y, shortened(Text(listing.title + place), area.width), "key")
    y = area.y + title_rows
    for row in sorted(shown):
        for number, line in enumerate(shown[row]):
            if row == cursor:
                plain = "".join(segment.text for segment in line)
                canvas.put(area.x, y, f"{' ' if number else '▶'} {plain}", "inverse", key="enter")
            else:
                end = canvas.put_segments(area.x + 2, y, line)
                canvas.clickable(Area(area.x, y, end - area.x, 1), f"#{row}")
            y += 1


def _hanging(canvas: Canvas, text: Text, width: int) -> list[list[Segment]]:
    """Wrapped, with the later lines set in."""
    if text.cell_len <= width:
        return canvas.lines(text, width)
    first, *later = canvas.lines(text, width - 4)
    return [first, *([Segment("    "), *line] for line in later)]


def draw_page(canvas: Canvas, area: Area, page: Page, spell: Spell) -> None:
    if isinstance(page.content, Listing):
        draw_listing(canvas, area.inset(top=1), page.content, spell)
        return
    lines = canvas.lines(page.content, min(area.width - 2, 100))
    page.last = max(len(lines) - area.height, 0)
    page.top = min(page.top, page.last)
    for y, line in enumerate(lines[page.top : page.top + area.height], area.y):
        canvas.put_segments(area.x, y, line)
    if page.last:
        canvas.fill(Area(area.right - 1, area.y, 1, area.height), "dim", "┊")
        canvas.put(area.right - 1, area.y + page.top * (area.height - 1) // page.last, "█", "key")


def _flowed(keys: Sequence[tuple[str, str, str]], width: int) -> list[list[tuple[str, str, str]]]:
    rows: list[list[tuple[str, str, str]]] = [[]]
    for entry in keys:
        if sum(len(name) + len(label) + 3 for name, label, _ in (*rows[-1], entry)) - 2 > width:
            rows.append([])
        rows[-1].append(entry)
    return rows


def _draw_keys(canvas: Canvas, area: Area, rows: Sequence[Sequence[tuple[str, str, str]]], role: str) -> None:
    for y, row in enumerate(rows, area.y):
        x = area.x
        for name, label, key in row:
            x = canvas.put(x, y, name, f"{role} key", key=key)
            x = canvas.put(x, y, f" {label}", role, key=key) + 2
