"""Runs a program's commands: one clear message for wrong input, and no traceback from a pipe or a console."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import NoReturn

import click

from _cardkit import __version__
from _cardkit.cli.output import printable
from _cardkit.cli.signals import interrupt, on_termination
from _cardkit.errors import SearchLimitError
from _cardkit.wording import quoted


class _Program(click.Group):
    """Lists its commands in the order given, and loads only the one that is run."""

    def __init__(self, package: str, summary: str, homes: Mapping[str, str]) -> None:
        super().__init__(package, help=summary, context_settings={"help_option_names": ["-h", "--help"]})
        self._homes = homes

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # on which Click would print a line
            return 130

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._homes)

    def get_command(self, ctx: click.Context | None, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._homes:
            return None
        command: click.Command = getattr(import_module(f"{self.name}._commands.{self._homes[cmd_name]}"), cmd_name)
        return command


def run(name: str, summary: str, commands: Mapping[str, str], arguments: Sequence[str] | None) -> NoReturn:
    """Run a program. `commands` gives each command's name, and its module in the package's `_commands`."""
    program = click.version_option(__version__, message="%(version)s")(_Program(name, summary, commands))
    words = list(sys.argv[1:] if arguments is None else arguments)
    _prepare_streams()
    try:
        with on_termination(interrupt):
            try:
                if words and (command := program.get_command(None, words[0])):
                    _refuse_slips(command, words[1:])
                status = program.main(words, name, standalone_mode=False)
            finally:
                sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except ValueError as error:
        _fail(name, str(error), 2)
    except SearchLimitError as error:
        _fail(name, str(error), 1)
    except OSError as error:
        if error.filename is None:
            _drop_output()
        if _is_closed_pipe(error):
            sys.exit(1)
        _fail(name, f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    sys.exit(status or 0)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed before the program began
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("cardkit_plain", _plain_letters)
        sys.stdout.reconfigure(errors="cardkit_plain")


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    """What a console cannot print loses its accent, or else becomes a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    letter = unicodedata.normalize("NFD", error.object[error.start])[0]
    return letter if letter.isascii() else "?", error.start + 1


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """Keep Python from failing again when it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(name: str, message: str, status: int) -> NoReturn:
    print(f"{name}: {printable(message)}", file=sys.stderr)
    sys.exit(status)


def _refuse_slips(command: click.Command, arguments: Sequence[str]) -> None:
    """Click would let a repeated option lose its first value, and an option's second word join the hand."""
    parameters = [parameter.to_info_dict() for parameter in command.params]
    options = {name: option for option in parameters for name in option["opts"] if name.startswith("-")}
    takes_a_hand = any(parameter["opts"] == ["hand"] for parameter in parameters)
    given: list[str] = []
    hand_began, before_hand = False, 0
    words = iter(arguments)
    for word in words:
        name, equals, _ = word.partition("=")
        if word.startswith("-") and name not in options:
            return  # the parser names it, and the words after it cannot be judged
        if name in options and not options[name]["is_flag"]:
            if name in given and not options[name]["multiple"]:
                raise ValueError(f"{name} is given twice; give it once, with quotes round a list of cards")
            given.append(name)
            if not equals:
                next(words, None)
        elif takes_a_hand and not word.startswith("-"):
            if hand_began and len(given) > before_hand:
                raise ValueError(f"{quoted(word)} is apart from the hand; if it belongs to {given[-1]}, use quotes")
            hand_began, before_hand = True, len(given)
