"""The words of the rules. The core numbers them in this order."""

from _cardkit.enums import Word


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
