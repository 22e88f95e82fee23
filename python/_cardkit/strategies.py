"""What the `testing` modules of both games share."""

import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from hypothesis import strategies as st

from _cardkit.options import RulesT

T = TypeVar("T")
MOST_CHOICES = 64


class Chooser:
    """Makes the choices of one example from one draw of bytes. Each shrinks towards its first option.

    Given many small draws, Hypothesis spends most of its examples on near copies of a few. These are all unlike.
    """

    def __init__(self, data: bytes) -> None:
        self._shares = iter(struct.unpack(f">{MOST_CHOICES}H", data))

    def __call__(self, options: Sequence[T]) -> T:
        return options[next(self._shares, 0) * len(options) >> 16]

    def sometimes(self, chance: float) -> bool:
        return self(range(100)) >= 100 * (1 - chance)


def chosen(build: Callable[[Chooser], T]) -> st.SearchStrategy[T]:
    return st.binary(min_size=2 * MOST_CHOICES, max_size=2 * MOST_CHOICES).map(lambda data: build(Chooser(data)))


def rule_sets_of(kind: type[RulesT]) -> st.SearchStrategy[RulesT]:
    """Each option takes each of its values, wherever that makes a game with the options before it."""

    def build(drawn: dict[str, Any]) -> RulesT:
        kept: dict[str, Any] = {}
        for name in options:
            with suppress(ValueError):
                kind(**kept, **{name: drawn[name]})
                kept[name] = drawn[name]
        return kind(**kept)

    options = kind._OPTIONS
    return st.fixed_dictionaries({name: st.sampled_from(one.values) for name, one in options.items()}).map(build)
