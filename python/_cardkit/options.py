"""Rule options as data. Each is a field of a game's `Rules`, from which its checks, text and choices all follow."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar, cast

from _cardkit.arguments import flag, whole_number
from _cardkit.errors import NewerFormatError, PositionError
from _cardkit.wording import quoted, type_name

RulesT = TypeVar("RulesT", bound="BaseRules")


@dataclass(frozen=True)
class Option:
    """A switch if its default is a bool. Otherwise a number from `least` to `most`, or None if that is its default."""

    default: int | None
    help: str
    least: int = 0
    most: int | None = None
    usual: tuple[int, ...] = ()

    @property
    def is_switch(self) -> bool:
        return type(self.default) is bool

    @property
    def values(self) -> tuple[int | None, ...]:
        """The values that a screen offers and a test tries, the default first: the `usual` ones, or else all."""
        every = (False, True) if self.is_switch else range(self.least, (self.most or 0) + 1)
        return tuple(dict.fromkeys([self.default, *(self.usual or every)]))

    def checked(self, name: str, value: object) -> int | None:
        if self.is_switch:
            return flag(name, value)
        return None if value is self.default is None else whole_number(name, value, self.least, self.most)


def option(default: int | None, help: str, least: int = 0, most: int | None = None, usual: tuple[int, ...] = ()) -> Any:
    """A field of `Rules`. `help` completes the option's name in a list."""
    return field(default=default, metadata={"option": Option(default, help, least, most, usual)})


class BaseRules:
    """A game's `Rules` is a frozen dataclass of `option`s, and refuses combinations in its own `__post_init__`."""

    # The first release's options. Any other is stored only where it is used, so earlier releases can read the rest.
    _ALWAYS_STORED: ClassVar[Collection[str]]
    _OPTIONS: ClassVar[dict[str, Option]]  # by name, as `described` finds them
    _SWITCHES: ClassVar[list[str]]

    players: int

    def __post_init__(self) -> None:
        values = vars(self)
        for name, one in self._OPTIONS.items():
            values[name] = one.checked(name, values[name])

    def _stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in self._ALWAYS_STORED or self._differs(name)}

    def _for_kernel(self) -> dict[str, Any]:
        """Python can always get round a frozen class, and a kernel counts on each switch being 0 or 1."""
        values = vars(self).copy()
        for name in self._SWITCHES:
            values[name] = values[name] is True
        return values

    def _differs(self, name: str) -> bool:
        return bool(getattr(self, name) != getattr(type(self), name))

    def _unchecked(self, checked: Collection[str]) -> list[str]:
        """The options in use that are not among those `checked`."""
        return [name for name in vars(self) if name not in checked and self._differs(name)]

    def _refuse_unchecked(self, checked: Collection[str]) -> None:
        """A solver cuts its search short by reasoning on the rules, which a new option may undo."""
        for name in self._unchecked(checked):
            raise PositionError(f"the solver has not been checked against the option {name}")

    @classmethod
    def _checked(cls, rules: object) -> Self:
        if not isinstance(rules, cls):
            raise TypeError(f"rules must be a {cls.__module__.partition('.')[0]}.Rules, not {type_name(rules)}")
        return rules

    @classmethod
    def _from_stored(cls, stored: object) -> Self:
        """An option that is missing has its default."""
        if not isinstance(stored, dict):
            raise PositionError(f"the rules must be a JSON object, not {quoted(stored)}")
        for name in stored.keys() - cls._OPTIONS.keys():
            raise NewerFormatError(f"the rules have an unknown option, {quoted(name)}, which may be a newer release's")
        try:
            are_plain = all(type(value) in (int, bool) or value is None for value in stored.values())
            return cast(Self, _shared(cast(Any, cls), **stored) if are_plain else cls(**stored))
        except (TypeError, ValueError) as error:
            raise PositionError(f"the stored rules are wrong: {error}") from None


@lru_cache(maxsize=64, typed=True)
def _shared(kind: Any, /, **options: object) -> Any:
    """Equal rules that were stored come back as one object, which is checked once and packed by the core once."""
    return kind(**options)


def described(kind: type[RulesT]) -> type[RulesT]:
    """Gathers the options of `Rules`, and adds their list to its docstring."""
    kind._OPTIONS = {one.name: one.metadata["option"] for one in fields(cast(Any, kind))}
    kind._SWITCHES = [name for name, one in kind._OPTIONS.items() if one.is_switch]
    lines = (f"    - `{name}`: {one.help}.\n" for name, one in kind._OPTIONS.items())
    kind.__doc__ = "".join([(kind.__doc__ or "").rstrip(), "\n\n", *lines])
    return kind


def options_text(options: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}".lower() for name, value in options.items())


def split_options(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", re.sub(r"\s*=\s*", "=", text))


def read_options(kind: type[BaseRules], pairs: Iterable[str]) -> dict[str, Any]:
    """Reads `name=value` texts, as people type them. The value of an unknown name is left as text."""
    from _cardkit.input.cells import number, switch  # here, since few programs read rules from text

    found: dict[str, Any] = {}
    for pair in pairs:
        name, _, value = (part.strip().lower() for part in pair.partition("="))
        if (name := name.replace("-", "_")) in found:
            raise PositionError(f"{quoted(name)} is given twice")
        if not value:
            raise PositionError(f"an option is given as NAME=VALUE, not {quoted(pair)}")
        if (one := kind._OPTIONS.get(name)) is None:
            found[name] = value
        elif one.is_switch:
            found[name] = switch(name, value)
        else:
            found[name] = None if value == "none" and one.default is None else number(name, value)
    return found
