"""The names of the built-in bots."""

from _cardkit.enums import Word


class Level(Word):
    """The built-in bots, weakest first."""

    RANDOM = "random"
    BEGINNER = "beginner"
    CASUAL = "casual"
    GREEDY = "greedy"
    EXPERT = "expert"


RANKS = {level: rank for rank, level in enumerate(Level)}  # the numbers of `src/common/levels.pxd`
