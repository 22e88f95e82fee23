"""The words of the rules. The core relies on the order of `Phase` and `MoveKind`."""

from enum import StrEnum


class _Word(StrEnum):
    def __repr__(self) -> str:
        return repr(self.value)


class Phase(_Word):
    PLAY = "play"
    RESPOND = "respond"
    EXTEND = "extend"
    OVER = "over"


class MoveKind(_Word):
    PLAY = "play"
    DISCARD = "discard"
    COUP_FOURRE = "coup_fourre"
    PASS = "pass"
    FINISH = "finish"
    EXTEND = "extend"


class Status(_Word):
    ROLLING = "rolling"
    STOPPED = "stopped"
    OUT_OF_GAS = "out_of_gas"
    FLAT_TIRE = "flat_tire"
    ACCIDENT = "accident"
