"""Checks on plain arguments. Nothing is truncated or coerced."""

import operator
import os
from collections.abc import Callable

from _cardkit.input.frames import not_given, plain
from _cardkit.wording import quoted

MAX_SEED = 2**64 - 1
MAX_TEXT = 4096  # characters in one hand, table, stock or move


def whole_number(
    name: str, value: object, low: int, high: int | None = None, *, error: Callable[[str], ValueError] = ValueError
) -> int:
    """An int or NumPy integer from `low` to `high`; never a bool or a float."""
    number = value if type(value) is int else _as_int(name, value)
    if number < low or (high is not None and number > high):
        allowed = f"at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name} must be {allowed}, not {quoted(number)}")
    return number


def _as_int(name: str, value: object) -> int:
    number = plain(value)
    if number is None:
        raise not_given(f"{name} must be an int", value)
    if isinstance(number, bool) or not hasattr(number, "__index__") or getattr(number, "shape", ()) != ():
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    return operator.index(number)


def flag(name: str, value: object) -> bool:
    """Python's own bool, from that or from NumPy's or Arrow's."""
    if not isinstance(found := value if type(value) is bool else plain(value), bool):
        raise TypeError(f"{name} must be True or False, not {quoted(value)}")
    return found


def duration(name: str, value: object) -> float:
    """A positive number of seconds."""
    if isinstance(plain(value), bool | str) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not 0 < value <= 1e9:  # type: ignore[operator]
        raise ValueError(f"{name} must be above 0 and at most 1e9, not {quoted(value)}")
    return float(value)


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def seed_or_entropy(seed: object) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else checked_seed(seed)


def short_text(text: str, error: Callable[[str], ValueError]) -> str:
    if len(text) > MAX_TEXT:
        raise error(f"the text is {len(text):,} characters long; the limit is {MAX_TEXT:,}")
    return text
