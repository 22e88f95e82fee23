"""Runs a program's commands: one clear message for wrong input, and no traceback from a pipe or a console."""

import codecs
import errno
import inspect
import io
import os
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from _cardkit import __version__
from _cardkit.cli.output import printable
from _cardkit.cli.plain_values import PlainHelp, take_plain_values
from _cardkit.errors import SearchLimitError
from _cardkit.wording import quoted


def run(name: str, summary: str, commands: Mapping[str, str], arguments: Sequence[str] | None) -> None:
    """Run a program. `commands` gives each function's name, and its module in the package's `_commands`."""
    app = typer.Typer(
        cls=_Program,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback(help=summary)
    def program(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
        ] = False,
    ) -> None:
        pass

    first = next(iter(sys.argv[1:] if arguments is None else arguments), "")
    for command in [first] if first in commands else commands:  # loading them all would double the time to start
        app.command(cls=StrictCommand)(getattr(import_module(f"{name}._commands.{commands[command]}"), command))
    _prepare_streams()
    try:
        try:
            app(args=arguments, prog_name=name)
        finally:
            sys.stdout.flush()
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


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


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


class _Program(PlainHelp, TyperGroup):
    pass


class StrictCommand(PlainHelp, TyperCommand):
    """Refuses command lines that the parser would read without complaint, though not as they were meant."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_slips(self.params, args)
        if self.callback is not None:
            take_plain_values(inspect.unwrap(self.callback), self.params)
        return super().parse_args(ctx, args)


def _refuse_slips(parameters: Sequence[Any], arguments: Sequence[str]) -> None:
    """A repeated option would lose its first value, and an option's second word would join the hand."""
    options = {name: option for option in parameters for name in option.opts if name.startswith("-")}
    takes_a_hand = any(parameter.opts == ["hand"] for parameter in parameters)
    given: list[str] = []
    hand_began, before_hand = False, 0
    words = iter(arguments)
    for word in words:
        name, equals, _ = word.partition("=")
        if word.startswith("-") and name not in options:
            return  # the parser names it, and the words after it cannot be judged
        if name in options and not options[name].is_flag:
            if name in given and not options[name].multiple:
                raise ValueError(f"{name} is given twice; give it once, with quotes round a list of cards")
            given.append(name)
            if not equals:
                next(words, None)
        elif takes_a_hand and not word.startswith("-"):
            if hand_began and len(given) > before_hand:
                raise ValueError(f"{quoted(word)} is apart from the hand; if it belongs to {given[-1]}, use quotes")
            hand_began, before_hand = True, len(given)
