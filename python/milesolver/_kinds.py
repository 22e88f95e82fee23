"""The words of the rules. The core relies on the order of `Phase` and `MoveKind`."""

from _cardkit.enums import Word


class Phase(Word):
    PLAY = "play"
    RESPOND = "respond"
    EXTEND = "extend"
    OVER = "over"


class MoveKind(Word):
    PLAY = "play"
    DISCARD = "discard"
    COUP_FOURRE = "coup_fourre"
    PASS = "pass"
    FINISH = "finish"
    EXTEND = "extend"


class Status(Word):
    ROLLING = "rolling"
    STOPPED = "stopped"
    OUT_OF_GAS = "out_of_gas"
    FLAT_TIRE = "flat_tire"
    ACCIDENT = "accident"
