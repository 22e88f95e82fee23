"""Starts `play` and `replay`, for both games. It can be imported without the `play` extra."""

import os
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from _cardkit.arguments import MAX_SEED
from _cardkit.cli.options import choice, number
from _cardkit.cli.output import can_print, printable
from _cardkit.cli.rules import read_changes, read_preset
from _cardkit.cli.signals import on_termination
from _cardkit.game import AnyGame
from _cardkit.opponents.levels import Level
from _cardkit.options import options_text
from _cardkit.wording import quoted

if TYPE_CHECKING:
    from _cardkit.screens.stage import Stage

LETTERS_HELP = "LETTERS hold for this run: S sound off, M monochrome, C colour."
letters = click.argument("letters", nargs=-1, metavar="[LETTERS]")
level = choice("--level", Level, "The computer's.  [at first: expert]")
seed = number("--seed", "Deal from this seed, then the next, and so on.", 0, MAX_SEED)

_LETTERS = {"s": ("sound", "off"), "m": ("colour", "off"), "c": ("colour", "on")}


def read_letters(words: Sequence[str] | None) -> dict[str, str]:
    """The settings that start-up letters ask for. Of M and C, the later holds."""
    typed = [letter for letter in "".join(words or ()).lower() if letter not in " ,/"]
    if unknown := [letter for letter in typed if letter not in _LETTERS]:
        raise ValueError(f"{quoted(unknown[0])} is not a start-up letter: S is sound off, M monochrome and C colour")
    return dict(_LETTERS[letter] for letter in typed)


def chosen_rules(game: AnyGame, typed: Mapping[str, Any]) -> tuple[str | None, int | None, str | None]:
    """The preset, the players and the house rules, each None if it is to stay. A preset drops earlier house rules."""
    changes = read_changes(game, typed)
    players, preset = changes.pop("players", None), typed["rules"] and read_preset(game, typed["rules"])
    return preset, players, options_text(changes) if changes or preset else None


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and not _prints_to_nul()


def _prints_to_nul() -> bool:
    """Windows calls that device a terminal, but cannot give its size."""
    if sys.platform == "win32":
        try:
            os.get_terminal_size(sys.stdout.fileno())
        except (OSError, ValueError):
            return True
    return False


def check_screens() -> None:
    if not all(map(find_spec, ("textual", "platformdirs"))):
        raise ValueError('the screens need an extra: pip install "cooncan[play]"')
    if not at_terminal():
        raise ValueError("the game needs a terminal, and its input, output or standard error is redirected")
    if not can_print("♣╭"):
        raise ValueError(
            f"{sys.stdout.encoding} cannot show the cards: use a UTF-8 locale, or set PYTHONIOENCODING=utf-8"
        )


def launch(stage: "Stage", remembered: dict[str, Any], for_this_run: dict[str, str]) -> int:
    """Run a stage, with the choices from the command line that are not None. Returns the exit status."""
    from _cardkit.screens.terminal import Terminal

    if for_this_run.get("colour") == "on" or not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # by its convention, an empty one is unset and an option outranks it
    chosen = {name: str(value) for name, value in remembered.items() if value is not None}
    try:
        stage.settings.choose(chosen, remember=False)
        if chosen.get("house_rules"):
            stage.house_rules.check()  # before they are remembered
        stage.settings.choose(chosen)
        stage.settings.choose(for_this_run, remember=False)
        if "house_rules" in remembered and stage.house_rules.fault:
            stage.home.tell(printable(stage.house_rules.fault))
        terminal = Terminal(stage)
        with on_termination(terminal.stop):
            terminal.run()
    finally:
        stage.home.close()
    for path in stage.home.unsaved:
        print(f"{stage.home.package}: {printable(str(path))} could not be saved", file=sys.stderr)
    return terminal.return_code or int(bool(stage.home.unsaved))
