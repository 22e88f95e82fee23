"""Sits at a stage's keyboard, through Textual's pilot."""

import asyncio
import functools
from contextlib import asynccontextmanager

import pytest

from _cardkit.screens.terminal import Terminal

PATIENCE = 120  # seconds; only a hang takes this long


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    # The pilot sleeps after each key until the process looks idle. A `Player` waits on the game itself.
    monkeypatch.setattr("textual.app.wait_for_idle", lambda *_: asyncio.sleep(0), raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    for package in ("COONCAN", "MILESOLVER"):
        monkeypatch.setenv(f"{package}_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def in_event_loop(test):
    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    return run


class Player:
    def __init__(self, stage):
        self.stage, self.terminal = stage, Terminal(stage)
        self.bells = self._received = 0
        self.terminal.bell, self._press, stage.press = self._ring, stage.press, self._receive

    @property
    def screen(self):
        return "\n".join(self.terminal.board.render_line(y).text for y in range(self.terminal.size.height))

    @property
    def prompt(self):
        return self.stage.spell(self.stage.prompt.text).plain

    @property
    def choices(self):
        return self.stage.prompt.choices

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.002)

    async def settle(self):
        await self.until(lambda: not (self.stage.keys or self.stage.prompt.busy) or not self.terminal.is_running)

    async def press(self, *keys, wait=True):
        """With `wait`, each key is followed by all that the computer then does."""
        for key in keys:
            await self._send(self.pilot.press(key), wait)

    async def click(self, text):
        places = [(line.index(text), y) for y, line in enumerate(self.screen.splitlines()) if text in line]
        live = [place for place in places if self.terminal.board.canvas.key_at(*place)]
        await self._send(self.pilot.click(offset=live[0]), True)

    async def _send(self, action, wait):
        before = self._received
        await action
        await self.until(lambda: self._received > before and not self.stage.keys)
        if wait:
            await self.settle()

    def _ring(self):
        self.bells += 1

    def _receive(self, key):
        self._received += 1
        self._press(key)


@asynccontextmanager
async def playing(stage, *, size=(80, 24), wait=True, **settings):
    stage.settings.choose({"pace": "instant", "level": "greedy"} | settings, remember=False)
    player = Player(stage)
    try:
        async with player.terminal.run_test(size=size) as player.pilot:
            await (player.settle() if wait else player.until(lambda: stage.prompt.text))
            yield player
    finally:
        stage.home.close()
