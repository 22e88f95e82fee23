"""Refuses command lines that the parser would read without complaint, though not as they were meant."""

from collections.abc import Sequence
from typing import Any

from typer.core import TyperCommand

from _cardkit.errors import quoted


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_slips(self.params, args)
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
