"""A game is a script that asks for keys. The stage shows each question, and answers the function keys meanwhile."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar

from rich.console import RenderableType
from rich.text import Text

from _cardkit.cli.output import printable
from _cardkit.narrator import Narrator
from _cardkit.screens import frame
from _cardkit.screens.canvas import Area, Canvas
from _cardkit.screens.frame import FAR, Listing, Page, Prompt
from _cardkit.screens.house_rules import HouseRules
from _cardkit.screens.palette import palette
from _cardkit.screens.save_folder import Home
from _cardkit.screens.settings import Option, Settings
from _cardkit.screens.thinking import think

T = TypeVar("T")

WIDTH, HEIGHT = 80, 24  # the least
WIDE = 118  # from here the log has a column of its own
PAUSES = {"slow": 2.0, "steady": 1.0, "quick": 0.35, "instant": 0.0}  # seconds before each move by the computer

_CHANGES = {"enter": 1, "right": 1, "left": -1, "escape": 0, "o": 0}
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -FAR, "end": FAR}
_ALL_STEPS = _STEPS | {"left": -1, "right": 1}


class RestartError(Exception):
    """Unwinds the script, which then starts again from what is saved."""


class Display(Protocol):
    no_color: bool

    def redraw(self) -> None: ...
    def bell(self) -> None: ...
    def exit(self) -> None: ...


@dataclass(frozen=True)
class FunctionKey:
    """`letter` is its second key. A prompt that takes the letter gets it; otherwise `action` runs."""

    key: str
    letter: str
    label: str
    action: Callable[[], Awaitable[None] | None]


class Stage:
    OPTIONS: ClassVar[Sequence[Option]]
    FELT: ClassVar[str]
    display: Display
    narrator: Narrator[Any, Any]

    def __init__(self, home: Home) -> None:
        self.home, self.settings = home, Settings(home, self.OPTIONS)
        self.house_rules = HouseRules(self.settings, self.preset)
        self.prompt, self.refusal = Prompt(), ""
        self.log: list[str] = []
        self.keys: deque[str] = deque()
        self._arrival = asyncio.Event()
        self._notices_read = 0

    # What each game supplies.

    async def script(self) -> None:
        raise NotImplementedError

    def draw_table(self, canvas: Canvas, area: Area, *, with_panel: bool) -> Area:
        """Returns the room left for the panel, if it is to share the area."""
        raise NotImplementedError

    def instructions(self) -> RenderableType:
        raise NotImplementedError

    def heading(self) -> list[str]:
        """The game's name, and notes on it."""
        raise NotImplementedError

    def preset(self, **options: Any) -> Any:
        """The rules that the settings choose, with these options changed."""
        raise NotImplementedError

    def spell(self, text: str) -> Text:
        return self.narrator.spell(text)

    def function_keys(self) -> list[FunctionKey]:
        keys = [
            FunctionKey("f5", "?", "Help", lambda: self.read("?", "Instructions", self.instructions())),
            FunctionKey("f7", "q", "Quit", self.leave),
        ]
        border = FunctionKey("f10", "e", "Border", lambda: self.settings.step("border"))
        return [*keys, border] if self.in_colour else keys

    def switch(self, key: str, letter: str, name: str) -> FunctionKey:
        """A key that turns a setting on or off. Its legend shows the mode that pressing it will enter."""
        label = f"{self.settings.options[name].label} {'off' if self.settings.is_on(name) else 'on'}"
        return FunctionKey(key, letter, label, lambda: self.settings.step(name))

    # What the terminal calls.

    async def run(self, display: Display) -> None:
        self.display = display
        while True:
            with suppress(RestartError):
                await self.script()

    def press(self, key: str) -> None:
        self.keys.append(key)
        self._arrival.set()

    def draw(self, width: int, height: int) -> Canvas:
        if not hasattr(self, "display"):
            return Canvas(width, height, palette(None))
        canvas = Canvas(max(width, WIDTH), max(height, HEIGHT), palette(self.FELT if self.in_colour else None))
        keys = sorted(self.function_keys(), key=lambda one: int(one.key[1:]))
        room = frame.draw_legend(canvas, [(one.key, one.letter, one.label) for one in keys])
        canvas.box(room, self.settings["border"])
        small = f"Enlarge the window to {WIDTH}×{HEIGHT}" if width < WIDTH or height < HEIGHT else ""
        name, *notes = [small] if small else self.heading()
        x = canvas.put(2, 0, f" {name} ", "alert" if small else "strong")
        canvas.put(x, 0, "".join(f"· {note} " for note in notes), "dim")
        if self.home.unsaved:
            canvas.put(room.right - 13, 0, " NOT SAVED ", "alert")
        self._draw_inside(canvas, room.inset(2, 1, 2, 1))
        return canvas

    # What a script calls.

    @property
    def in_colour(self) -> bool:
        return self.settings.is_on("colour") and not self.display.no_color

    @property
    def pause(self) -> float:
        return PAUSES[self.settings["pace"]]

    def ring(self) -> None:
        if self.settings.is_on("sound"):
            self.display.bell()

    def refuse(self, reason: str) -> None:
        """Ring the bell, and show the reason above the prompt until the next key."""
        self.refusal = f"{reason[0].upper()}{reason[1:]}."
        self.ring()

    async def leave(self) -> None:
        self.display.exit()
        await asyncio.Future()  # the script is cancelled here

    async def ask(
        self,
        text: str,
        choices: Mapping[str, str],
        *,
        also: Collection[str] = (),
        cover: Listing | Page | None = None,
        until: asyncio.Future[Any] | None = None,
    ) -> str:
        """The first key pressed among `choices` and `also`, or "" when `until` is done."""
        while True:
            await self._show_notices()
            self.prompt = Prompt(text, choices, cover, busy=until is not None)
            self.display.redraw()
            if not (key := await self._next_key(until)):
                return ""
            self.refusal = ""
            function = next((one for one in self.function_keys() if key in (one.key, one.letter)), None)
            key = function.letter if function else key
            if key in choices or key in also:
                return key
            if function and (action := function.action()):
                await action

    async def wait_for(
        self,
        text: str,
        work: Callable[[], T],
        way_out: Mapping[str, str],
        pause: float = 0,
        *,
        progress: Callable[[], str] | None = None,
    ) -> T | None:
        """The result of `work`, or None if the player takes the way out first. `progress` goes on from `text`."""
        job = asyncio.ensure_future(think(work, pause))
        try:
            while not job.done():
                tick = asyncio.ensure_future(asyncio.wait([job], timeout=0.2)) if progress else job
                if await self.ask(text + (progress() if progress else ""), way_out, until=tick):
                    return None
            return job.result()
        finally:
            job.cancel()

    async def browse(
        self,
        title: str,
        rows: Sequence[str],
        show: Callable[[int], str],
        choices: Mapping[str, str],
        *,
        also: Collection[str] = (),
        cursor: int = 0,
    ) -> tuple[str, int]:
        """Move through a list until another key is pressed. `show` sets up a row's scene and gives its prompt."""
        clicks = {f"#{row}" for row in range(len(rows))}
        arrows = {"up": "Previous", "down": "Next"} if len(rows) > 1 else {}
        while True:
            listing = Listing(title, rows, cursor)
            key = await self.ask(show(cursor), {**choices, **arrows}, also={*also, *_ALL_STEPS, *clicks}, cover=listing)
            if key in clicks:
                cursor = int(key[1:])
            elif key in _ALL_STEPS:
                cursor = max(0, min(cursor + _ALL_STEPS[key], len(rows) - 1))
            else:
                return key, cursor

    async def read(self, letter: str, title: str, content: RenderableType, *, top: int = 0) -> None:
        """A page, which the letter that opened it also closes. The game waits."""
        page, choices = Page(content, top), {"escape": "Back", "up": "Up", "down": "Down", "enter": "Next page"}
        while True:
            key = await self.ask(title, choices, also={letter, *_STEPS}, cover=page)
            if key in (letter, "escape") or (key == "enter" and page.top >= page.last):
                return
            page.top = max(0, min(page.top + _STEPS.get(key, 15), page.last))

    async def choose_values(self, title: str, rows: Sequence[tuple[str, str, str]], cursor: int) -> tuple[int, int]:
        """Move through rows of a label, a value and a prompt. Returns a row and the step to take in it, 0 to leave."""
        choices = {"escape": "Back", "enter": "Change", "up": "Previous", "down": "Next"}
        clicks = {f"#{row}": row for row in range(len(rows))}
        while True:
            page = Page(Listing(title, [f"{label:<20}{value}" for label, value, _ in rows], cursor))
            key = await self.ask(rows[cursor][2], choices, also={"o", "left", "right", *clicks}, cover=page)
            if key in _CHANGES:
                return cursor, _CHANGES[key]
            cursor = clicks[key] if key in clicks else (cursor + _STEPS[key]) % len(rows)

    async def _next_key(self, until: asyncio.Future[Any] | None) -> str:
        if until:
            until.add_done_callback(lambda _: self._arrival.set())
        while not self.keys:
            if until and until.done():
                return ""
            self._arrival.clear()
            await self._arrival.wait()
        return self.keys.popleft()

    async def _show_notices(self) -> None:
        if unread := self.home.notices[self._notices_read :]:
            self._notices_read = len(self.home.notices)
            page = Page(Text("\n\n".join(["", *map(printable, unread)]), overflow="fold"))
            await self.ask("There is trouble with the saved files.", {"enter": "Go on"}, also={"escape"}, cover=page)

    def _draw_inside(self, canvas: Canvas, area: Area) -> None:
        cover, table, panel = self.prompt.cover, area.inset(bottom=2), None
        if not isinstance(cover, Page):
            if canvas.area.width >= WIDE:
                width = max(34, min(area.width - 96, 60))
                table, panel = table.inset(right=width + 3), table.inset(left=area.width - width)
                canvas.fill(Area(table.right + 1, table.y, 1, table.height), "dim", "│")
            shared = self.draw_table(canvas, table, with_panel=panel is None)
            panel = panel or shared
        top = frame.draw_prompt(canvas, area, self.prompt, self.refusal, self.spell)
        panel = panel or area
        panel = panel.inset(bottom=max(panel.bottom - top, 0))
        if isinstance(cover, Page):
            frame.draw_page(canvas, panel.inset(bottom=1), cover, self.spell)
        elif cover:
            frame.draw_listing(canvas, panel, cover, self.spell)
        else:
            frame.draw_log(canvas, panel, self.log, self.spell)
