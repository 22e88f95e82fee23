"""The base of each game's kinds, phases and statuses."""

from enum import StrEnum


class Word(StrEnum):
    """Equal to its word in the rules, and shown as that word."""

    def __repr__(self) -> str:
        return repr(self.value)
