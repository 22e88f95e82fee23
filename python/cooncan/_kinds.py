"""The words of the rules. The core numbers them in this order."""

from enum import StrEnum


class Word(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class MoveKind(Word):
    GIVE = "give"
    DISCARD = "discard"
    HIT = "hit"
    OUT = "out"
    PASS = "pass"
    FORCE = "force"
    DECLINE = "decline"


class Phase(Word):
    EXCHANGE = "exchange"
    DRAWN = "drawn"
    OFFERED = "offered"
    FORCED = "forced"
    OVER = "over"
