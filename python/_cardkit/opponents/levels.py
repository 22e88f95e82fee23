"""The names of the built-in bots."""

from _cardkit.enums import Word


class Level(Word):
    """Weakest first."""

    RANDOM = "random"
    GREEDY = "greedy"
    EXPERT = "expert"
