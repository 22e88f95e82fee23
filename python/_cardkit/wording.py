"""Values, counts and names as they stand in a message."""

YOU = "You"


def whom(name: str) -> str:
    """A player's name, or a side's, in the middle of a sentence."""
    return "you" + name.removeprefix(YOU) if name == YOU or name.startswith(f"{YOU} &") else name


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
