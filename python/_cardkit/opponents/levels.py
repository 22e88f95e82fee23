"""The names of the built-in bots."""

from _cardkit.enums import Word
from _cardkit.wording import quoted, type_name


class Level(Word):
    """The built-in bots, weakest first."""

    RANDOM = "random"
    BEGINNER = "beginner"
    CASUAL = "casual"
    GREEDY = "greedy"
    EXPERT = "expert"


RANKS = {level: rank for rank, level in enumerate(Level)}  # the numbers of `src/common/levels.pxd`


def compiled_level(name: str, level: object, hint: str = "") -> Level:
    """Reads the argument of this `name`, which must be a level that plays in compiled code."""
    levels = [one for one in Level if one is not Level.EXPERT]
    if isinstance(level, str) and (word := level.strip().lower()) in levels:
        return Level(word)
    choices = f"{name} must be the name of a bot that plays in compiled code ({', '.join(levels)})"
    if isinstance(level, str):
        raise ValueError(f"{choices}, not {quoted(level)}{hint}")
    raise TypeError(f"{choices}, not a {type_name(level)}{hint}")
