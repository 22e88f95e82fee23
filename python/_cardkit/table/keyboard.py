"""Lines from a terminal, with editing and completion where prompt_toolkit is installed, or from a pipe."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec

from _cardkit.cli.output import printable
from _cardkit.storage.text_files import read_lines


def line_reader(words: Sequence[str]) -> Callable[[str], str | None]:
    """A function from a question to the answer, which is None at the end of the input."""
    if sys.stdin.isatty():
        return partial(_typed, _editor(words) if sys.stdout.isatty() and find_spec("prompt_toolkit") else input)
    lines = read_lines(sys.stdin.buffer)

    def piped(question: str) -> str | None:
        print(question, end="", flush=True)
        line = next(lines, None)
        print(printable((line or "").strip()))
        return line

    return piped


def _editor(words: Sequence[str]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    completer = WordCompleter(list(words), ignore_case=True)
    return PromptSession[str](completer=completer, complete_while_typing=False).prompt


def _typed(ask: Callable[[str], str], question: str) -> str | None:
    try:
        return ask(question)
    except (EOFError, KeyboardInterrupt):
        print()
        return None
