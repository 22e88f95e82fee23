"""Makes the manual's pictures: `pip install --group pictures`, then run this.

It needs DejaVu Sans Mono and Chromium.
"""

import asyncio
import os
import runpy
import tempfile
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright
from rich.style import Style

import cooncan
import milesolver
from _cardkit.screens.terminal import Terminal
from cooncan._screens.play import Play as Conquian
from milesolver._screens.play import Play as MilleBornes

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15


def paint(rows):
    """Rows of Rich segments, as a terminal would show them."""
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    cells = [[(letter, style or Style()) for text, style, _ in row for letter in text] for row in rows]
    image = Image.new("RGB", (CELL_WIDTH * max(map(len, cells)), CELL_HEIGHT * len(cells)))
    for y, row in enumerate(cells):
        for x, (letter, style) in enumerate(row):
            plain = (130, 130, 130) if style.dim else (220, 220, 220)
            ink, paper = _rgb(style.color, plain), _rgb(style.bgcolor, (0, 0, 0))
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            cell = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), paper)
            is_line = "─" <= letter <= "▟"  # the bold face lacks these
            ImageDraw.Draw(cell).text((0, 0), letter, ink, fonts[bool(style.bold) and not is_line])
            image.paste(cell, (x * CELL_WIDTH, y * CELL_HEIGHT))
    return image


def _rgb(colour, default):
    return default if colour is None or colour.is_default else tuple(colour.get_truecolor())


def find_deal(package, rules, is_lively):
    """The first seed, and its greedy moves, that give seat 0 a turn worth showing."""
    greedy = package.bot("greedy")
    for seed in count():
        state = package.State.deal(seed, rules)
        while not state.is_over:
            if state.to_move == 0 and is_lively(state):
                return seed, [move for _, move in state.history]
            state = state.play(greedy(state.view(state.to_move)))


def has_melds(state):
    can_take = any(move.kind == "discard" for move in state.legal_moves())
    return can_take and [len(melds) for melds in state.melds] == [1, 2] and len(state.dead) >= 4


def conquian():
    game, (seed, moves) = Conquian(), find_deal(cooncan, cooncan.STANDARD, has_melds)
    game.bank.begin(cooncan.Series(dealer=1), cooncan.State.deal(seed), 25, "greedy", seed)
    for move in moves:
        game.bank.play(move)
    game.home.close()
    return Conquian()


def mille_bornes():
    def is_lively(state):
        own, other = state.cars
        in_trouble = other.limited and other.status == "flat_tire" and other.miles >= 150
        return state.phase == "play" and in_trouble and own.status == "rolling" and own.safeties and own.miles >= 350

    game, (seed, moves) = MilleBornes(), find_deal(milesolver, milesolver.mille_bornes(), is_lively)
    game.settings.choose({"rules": "mille-bornes"})
    game.saved.sit_at("mille-bornes-2-1")
    game.saved.begin(milesolver.mille_bornes(), 1, "greedy", seed)
    for move in moves:
        game.saved.play(move)
    game.home.close()
    return MilleBornes()


async def picture(game):
    terminal = Terminal(game)
    async with terminal.run_test(size=(80, 24)) as pilot:
        while game.prompt.busy:
            await pilot.pause()
        game.log.pop()  # the note that the game was resumed
        canvas = game.draw(80, 24)
    return paint(map(canvas.row, range(24))).quantize(128)


def sampler():
    """Several pictures side by side, for the manual's section on them."""
    pictures = [
        (0, 0, cooncan.svg(cooncan.best_melds("7C JC QC 4D 4H 4S AS KH"))),
        (0, 108, cooncan.svg("AD 3C 5H 2S JD QS KH", suits="spanish")),
        (0, 216, milesolver.svg("100, roll, repairs, driving_ace, accident, speed_limit, out_of_gas")),
        (0, 324, milesolver.svg(milesolver.Car(325, "flat_tire", True, "extra_tank, driving_ace"), goal=700)),
    ]
    placed = "".join(f'<g transform="translate({x} {y})">{drawn}</g>' for x, y, drawn in pictures)
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="520" height="436">{placed}</svg>\n'


def browser_table(path):
    """The same position as in the terminal, with a hint."""
    example = runpy.run_path(Path(__file__).parents[2] / "tests/web/tables.py")
    seed, moves = find_deal(cooncan, cooncan.STANDARD, has_melds)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, state = example["Server"](Path(folder), seed), cooncan.State.deal(seed)
        server.start()
        try:
            tokens = [server.new_game("standard", "2", "friend", hints=True)]
            tokens.append(server.join(tokens[0], "Diego"))
            for turn, move in enumerate(moves):
                server.move(tokens[state.to_move], move, turn)
                state = state.play(move)
            page = example["chromium"](playwright).new_page(viewport={"width": 1040, "height": 400})
            page.goto(f"{server.url}#seat={tokens[0]}")
            page.click("#hint")
            page.wait_for_selector(".advice")
            page.wait_for_load_state("load")
            page.evaluate("document.activeElement.blur()")
            page.screenshot(path=path, full_page=True)
        finally:
            server.kill()


def main():
    os.environ.pop("NO_COLOR", None)
    Path(__file__).with_name("pictures.svg").write_text(sampler(), "utf-8")
    browser_table(Path(__file__).with_name("web.png"))
    for package, make in (("cooncan", conquian), ("milesolver", mille_bornes)):
        with tempfile.TemporaryDirectory() as home:
            os.environ[f"{package.upper()}_HOME"] = home
            asyncio.run(picture(make())).save(Path(__file__).with_name(f"{package}.png"), optimize=True)


if __name__ == "__main__":
    main()
