"""Runs a program's commands: one clear message for wrong input, and no traceback from a pipe or a console."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Sequence
from typing import Annotated, NoReturn

import typer

from _cardkit.errors import SearchLimitError
from _cardkit.output import printable
from _cardkit.usage import StrictCommand


def run(name: str, summary: str, commands: Sequence[Callable[..., None]], arguments: Sequence[str] | None) -> None:
    """Run a program whose commands are named after their functions."""
    app = typer.Typer(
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

    for command in commands:
        app.command(cls=StrictCommand)(command)
    _prepare_streams()
    try:
        try:
            app(args=arguments, prog_name=name)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        _drop_output()
        sys.exit(1)
    except ValueError as error:
        _fail(name, str(error), 2)
    except SearchLimitError as error:
        _fail(name, str(error), 1)
    except OSError as error:
        if error.filename is None:
            _drop_output()
        _fail(name, f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("cooncan"))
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


def _drop_output() -> None:
    """Keep Python from failing again when it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(name: str, message: str, status: int) -> NoReturn:
    print(f"{name}: {printable(message)}", file=sys.stderr)
    sys.exit(status)
