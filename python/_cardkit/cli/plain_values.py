"""Keeps a command's start quick. Typer 0.29 loads Pydantic to convert any value, which takes longer than all the rest.

So a value that plainly fits its parameter is converted here. Any other goes to Typer, which converts or refuses it.
"""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

_NOT_PLAIN = object()


class PlainHelp:
    """For a Typer command or group. Typer reads a flag without Pydantic if its default is False, rather than None."""

    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)  # type: ignore[misc]
        if option is not None:
            option.default = False
        return option


def take_plain_values(command: Callable[..., object], parameters: Sequence[Any]) -> None:
    hints = get_type_hints(command, include_extras=True)
    for parameter in parameters:
        if parameter.name in hints and parameter.callback is None:
            parameter.process_value = partial(_process, parameter, hints[parameter.name])


def _process(parameter: Any, hint: Any, context: object, value: object) -> object:
    kind, settings = get_args(hint)[:2] if get_origin(hint) is Annotated else (hint, None)
    if get_origin(kind) in (Union, UnionType):
        kind = next(choice for choice in get_args(kind) if choice is not NoneType)
    plain = _NOT_PLAIN if parameter.required and not value else _converted(value, kind, settings)
    return type(parameter).process_value(parameter, context, value) if plain is _NOT_PLAIN else plain


def _converted(value: object, kind: Any, settings: object) -> object:
    if kind == list[str]:
        return value or () if value is None or isinstance(value, tuple | list) else _NOT_PLAIN
    if value is None or (kind in (str, bool) and type(value) is kind):
        return value
    if kind is int and (text := str(value)).isascii() and text.isdecimal() and len(text) <= 20:
        least, most, number = getattr(settings, "min", None), getattr(settings, "max", None), int(text)
        return number if (least is None or least <= number) and (most is None or number <= most) else _NOT_PLAIN
    if isinstance(kind, type) and issubclass(kind, Enum):
        return next((choice for choice in kind if choice.value == value), _NOT_PLAIN)
    return _NOT_PLAIN
