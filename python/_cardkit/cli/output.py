"""Results on standard output, and progress on standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def console() -> "Console":
    """Standard output, where a plain string is only ever text. Style with `rich.text.Text`."""
    from rich.console import Console  # here, since it is slow to import and many commands do without

    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def terminal() -> "Console | None":
    """`console()`, if it would show colours. For a pipe, Rich is not even loaded."""
    if not (sys.stdout.isatty() or "FORCE_COLOR" in os.environ or "TTY_COMPATIBLE" in os.environ):
        return None
    return found if (found := console()).is_terminal else None


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """Text from outside, with control characters spelled out so that a terminal cannot act on them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def note(text: str) -> None:
    """A doubt about the input, which does not stop the answer."""
    print(f"note: {printable(text)}", file=sys.stderr)


def print_json(result: object) -> None:
    print(json.dumps(result))


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the amount done so far."""
    from rich.console import Console
    from rich.progress import Progress

    errors = Console(stderr=True)
    if not errors.is_terminal:
        yield lambda done: None
        return
    with Progress(console=errors, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
