"""What every command shares: options, output, progress, and one clear message for wrong input."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Annotated, Any, BinaryIO, NoReturn, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress

from _cardkit.errors import SearchLimitError
from _cardkit.lines import FileError, read_lines, read_whole
from _cardkit.rows import Columns, read_rows
from _cardkit.stored import MAX_JSON
from _cardkit.usage import StrictCommand

T = TypeVar("T")

LONG_FILE = 200_000  # bytes

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one line for each result.")]
File = Annotated[
    str | None,
    typer.Option("--file", metavar="FILE", help="Read positions from a CSV, TSV or JSON Lines file; - is stdin."),
]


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


def console() -> Console:
    """Standard output, where a plain string is only ever text. Style with `rich.text.Text`."""
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """Text from outside, with control characters spelled out so that a terminal cannot act on them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def print_json(result: object) -> None:
    print(json.dumps(result))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the amount done so far."""
    errors = Console(stderr=True)
    if not errors.is_terminal:
        yield lambda done: None
        return
    with Progress(console=errors, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def answer_rows(path: str, columns: Columns, answer: Callable[[dict[str, Any]], T], show: Callable[[T], None]) -> None:
    """Answer and show each row of a file as it is read. The first bad row ends the run, and is named."""
    with _opened(path) as stream:
        size = os.path.getsize(path) if path != "-" else 0
        with progress("Reading", size) if size >= LONG_FILE else nullcontext() as report:
            for row in read_rows(read_lines(stream), columns):
                try:
                    result = answer(row.cells)
                except (ValueError, TypeError) as error:
                    raise FileError(f"line {row.line}: {error}") from None
                show(result)
                if report:
                    report(stream.tell())


def read_text(path: str) -> str:
    """The whole of a small file, such as a saved state; `-` is standard input."""
    with _opened(path) as stream:
        return read_whole(stream, MAX_JSON)


def refuse_beside(option: str, **others: object) -> None:
    """Refuse options that `option` would leave ignored."""
    if given := [name for name, value in others.items() if value is not None]:
        raise ValueError(f"give either {option} or {given[0].replace('_', '-')}, not both")


@contextmanager
def _opened(path: str) -> Iterator[BinaryIO]:
    source: AbstractContextManager[BinaryIO] = nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
    try:
        with source as stream:
            yield stream
    except FileError as error:
        raise FileError(f"{'stdin' if path == '-' else path}: {error}") from None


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
