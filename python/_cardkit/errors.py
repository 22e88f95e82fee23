"""The errors that both packages export."""


class CardError(ValueError):
    """Text or a number that names no card."""


class PositionError(ValueError):
    """Cards that cannot lie that way, or stored text that describes no position."""


class IllegalMoveError(ValueError):
    """A move that is malformed, or that the rules do not allow here."""


class SearchLimitError(RuntimeError):
    """A search ran out of time or memory before it had the exact answer."""


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def type_name(value: object) -> str:
    """With its package, since the two games' classes have the same names."""
    return f"{type(value).__module__.partition('.')[0]}.{type(value).__name__}".removeprefix("builtins.")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
