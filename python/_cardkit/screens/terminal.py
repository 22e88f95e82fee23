"""The Textual app: it shows a stage's canvas, and hands it keys and clicks."""

import asyncio
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widget import Widget

from _cardkit.screens.canvas import Canvas
from _cardkit.screens.stage import Stage


class Board(Widget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = self._stage.draw(*self.size)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.row(y) if y < self.canvas.area.height else []).adjust_cell_length(self.size.width)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if key := self.canvas.key_at(event.x, event.y):
            self._stage.press(key)

    def on_mouse_scroll_up(self) -> None:
        self._stage.press("up")

    def on_mouse_scroll_down(self) -> None:
        self._stage.press("down")


class Terminal(App[None]):
    CSS = "Screen, Board { background: ansi_default; color: ansi_default; overflow: hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, stage: Stage) -> None:
        super().__init__(ansi_color=True)
        self.stage, self.board = stage, Board(stage)

    def compose(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.run_worker(self.stage.run(self))

    def on_key(self, event: events.Key) -> None:
        key = event.character.lower() if event.character and event.is_printable else event.key
        self.stage.press("enter" if key == " " else key)

    def redraw(self) -> None:
        self.board.redraw()

    def stop(self) -> None:
        """Quit, from a signal handler."""
        try:
            asyncio.get_running_loop().call_soon_threadsafe(self.exit)
        except RuntimeError:  # the screen is not up, so there is nothing to restore
            raise KeyboardInterrupt from None
