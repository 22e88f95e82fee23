"""Values, counts and names as they stand in a message."""

import unicodedata
from collections.abc import Iterable

YOU = "You"


def whom(name: str) -> str:
    """A player's name, or a side's, in the middle of a sentence."""
    return "you" + name.removeprefix(YOU) if name == YOU or name.startswith(f"{YOU} &") else name


def seat_names(players: int, own: int) -> list[str]:
    """Names by seat, for players who have none, as one of them would say them."""
    return [YOU if seat == own else "Opponent" if players == 2 else f"Seat {seat}" for seat in range(players)]


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def type_name(value: object) -> str:
    """The name of a value's type, with its package, since the two games' classes have the same names."""
    return f"{type(value).__module__.partition('.')[0]}.{type(value).__name__}".removeprefix("builtins.")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def near_spelling(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a slip of the fingers for. A looser likeness may well mean something else."""
    from difflib import get_close_matches  # here, since only a refusal needs it

    return next(iter(get_close_matches(word, [other for other in known if other[0] == word[:1]], 1, 0.8)), None)


def folded(text: str) -> str:
    """The text in lower case, without accents or the space around it."""
    letters = unicodedata.normalize("NFKD", text.replace("´", "'").replace("\ufeff", "")).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()
