"""What both games do at the table, and with a finished record."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rich.console import Group
from rich.text import Text

from _cardkit.options import options_text
from _cardkit.screens.frame import FAR
from _cardkit.screens.stage import FunctionKey, Stage

FUNCTION_KEYS = {
    "F1  S": "Sound on or off. The legend shows what a press will switch to.",
    "F4  C": "The coach ranks your moves, from what you can see and no more. Y gives its reasons.",
    "F5  ?": "These instructions.",
    "F7  Q": "Quit. Play resumes from the same place next time.",
    "F8  L": "The log of every move in this deal.",
    "F9  O": "Options: the rules, the computer's level and pace, whether an only move is made for you, and the look.",
    "F10 E": "The next border colour, when in colour.",
}
REPLAY_KEYS = {
    "↓ → Enter": "The next move. The table is shown as it was just before it.",
    "↑ ←": "The move before.",
    "Home End": "The deal, or the ending.",
    "Esc Q": "Leave.",
}


def table_keys(stage: Stage, open_options: Callable[[], Any]) -> list[FunctionKey]:
    async def read_log() -> None:
        log = Group(*map(stage.spell, stage.log)) if stage.log else Text("Nothing has happened yet.")
        await stage.read("l", "The log", log, top=FAR)

    return [
        stage.switch("f1", "s", "sound"),
        FunctionKey("f4", "c", "Coach", lambda: stage.refuse("the coach advises when the move is yours")),
        FunctionKey("f8", "l", "Log", read_log),
        FunctionKey("f9", "o", "Options", open_options),
    ]


async def change_options(stage: Stage) -> None:
    settings, house, row = stage.settings, stage.house_rules, 0
    options = list(settings.options.values())
    while True:
        rows = [(one.label, settings[one.name], f"{one.label}: {' · '.join(one.values)}") for one in options]
        fault = house.fault
        changes = "some are set aside" if fault else options_text(house.changes) or "none"
        rows.append(("House rules", changes, fault or "House rules: change any rule of the next deal."))
        row, step = await stage.choose_values("Options", rows, row)
        if not step:
            return
        if row < len(options):
            settings.step(options[row].name, step)
        else:
            await _change_house_rules(stage)


async def _change_house_rules(stage: Stage) -> None:
    house, row = stage.house_rules, 0
    while True:
        rules, changes = house.rules, house.changes
        rows = [
            (name, f"{getattr(rules, name)}{' *' * (name in changes)}".lower(), f"{name}: {one.help}.")
            for name, one in house.options.items()
        ]
        row, step = await stage.choose_values("House rules; * marks a change", rows, row)
        if not step:
            return
        house.step(rows[row][0], step)


def function_key_help(others: dict[str, str]) -> dict[str, str]:
    keys = FUNCTION_KEYS | others
    return {key: keys[key] for key in sorted(keys, key=lambda key: int(key[1:3]))}


def resumed(what: str, seed: int | None) -> str:
    return f"The unfinished {what} is resumed{'' if seed is None else f'; seed {seed} is for the next deal'}."


async def plays_itself(stage: Stage, text: str) -> bool:
    """Whether the player wants an only move made for them. If so, they first get time to read `text`."""
    if stage.settings["only_move"] == "ask":
        return False
    await stage.wait_for(text, lambda: None, {}, stage.pause)
    return True


async def step_through(
    stage: Stage, title: str, story: Sequence[str], show: Callable[[int], None], marks: Mapping[int, str]
) -> None:
    """`story` tells each move and then the ending. `show` sets the scene as it was before that line."""
    rows = [f"{'!' if row in marks else ' '}{row + 1:>3} {line}" for row, line in enumerate(story)]

    def describe(row: int) -> str:
        show(row)
        line = story[row] if row == len(story) - 1 else f"Next, move {row + 1}: {story[row]}"
        return f"{line}\n{marks[row]}" if row in marks else line

    choices = {"escape": "Leave", **({"n": "Next mark (!)"} if marks else {}), "home": "Start", "end": "Finish"}
    row = 0
    while True:
        key, row = await stage.browse(title, rows, describe, choices, also={"enter"}, cursor=row)
        if key == "escape":
            return
        row = min(row + 1, len(rows) - 1) if key == "enter" else min(marks, key=lambda mark: (mark <= row, mark))
