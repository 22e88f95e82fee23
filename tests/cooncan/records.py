from cooncan import CardSet, Record, State

_HANDS = ["AC 2C 3C 4C 5C 6C 7C JC KD KH", "AH 2H 3H 4H 5H 6H 7H JH JS QS"]
_START = State.from_cards(_HANDS, ["KS", *~CardSet([*" ".join(_HANDS).split(), "KS"])])

# Either player goes out on the first card, and seat 0 passes it.
BLUNDER = Record(_START, ["pass", "out: AH 2H 3H 4H 5H 6H 7H JH / JS QS KS"], names=["You", "Computer"])
