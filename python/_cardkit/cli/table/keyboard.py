"""Lines from a terminal, with editing and completion where prompt_toolkit is installed, or from a pipe."""

import signal
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

from _cardkit.cli.output import printable
from _cardkit.cli.signals import on_termination
from _cardkit.storage.text_files import read_pieces, whole_lines


def line_reader(words: Sequence[str]) -> Callable[[str], str | None]:
    """A function from a question to the answer, which is None at the end of the input."""
    if not sys.stdin.isatty():
        lines = whole_lines(read_pieces(sys.stdin.buffer))
        return lambda question: _shown(question, lambda: next(lines, None))
    ask = _editor(words) if sys.stdout.isatty() and find_spec("prompt_toolkit") else input
    pasted: list[str] = []  # the editor gives a paste of several lines as one answer

    def typed(question: str) -> str | None:
        if pasted:
            return _shown(question, lambda: pasted.pop(0))
        try:
            pasted.extend(ask(question).splitlines() or [""])
        except (EOFError, KeyboardInterrupt):
            print()
            return None
        return pasted.pop(0)

    return typed


def _shown(question: str, answer: Callable[[], str | None]) -> str | None:
    """An answer that is not typed at the question is printed as if it were."""
    print(question, end="", flush=True)
    line = answer()
    print(printable((line or "").strip()))
    return line


def _editor(words: Sequence[str]) -> Callable[[str], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    completer = WordCompleter(list(words), ignore_case=True)
    session = PromptSession[str](completer=completer, complete_while_typing=False)

    def ask(question: str) -> str:
        with on_termination(lambda: signal.raise_signal(signal.SIGINT)):  # on which the editor restores the terminal
            return session.prompt(question)

    return ask
