"""The faces of the cards, in French and Spanish suits."""

from functools import cache

from _cardkit.display.drawing import (
    BLANK,
    BLUE,
    GOLD,
    GREEN,
    INK,
    PAPER,
    RED,
    at,
    box,
    disc,
    line,
    shape,
    titled,
    words,
)
from cooncan._core.cards import Card
from cooncan._text.notation import RANKS, SPANISH_RANKS

_BRASS, _STEEL, _SKIN, _BROWN = "#8a5a0b", "#a9cdee", "#f6d7b4", "#7a4a24"

# Each pip is drawn about its centre, in the order of the suits.
_FRENCH_PIPS = (
    disc(0, -5, 4.8, INK)
    + disc(-5.2, 2, 4.8, INK)
    + disc(5.2, 2, 4.8, INK)
    + shape("M-2-2H2Q0 7 4 10H-4Q0 7-2-2", INK),
    shape("M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11", RED),
    shape("M0 10C-3 5-10 1-10-4C-10-11-1-11 0-5C1-11 10-11 10-4C10 1 3 5 0 10", RED),
    shape("M0-11C3-6 10-2 10 2C10 8 2 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-2 8-10 8-10 2C-10-2-3-6 0-11", INK),
)
_SPANISH_PIPS = (
    shape("M-1.5 14C-2 4-3.5 2-4.5-2C-9-18 9-18 4.5-2C3.5 2 2 4 1.5 14Z", "#4c9a3f", "#24521f")
    + line("M-2-9v1M2-6v1M-1-2v1M-1.5 9h3M-1.5 12h3", GOLD, 1.8),
    disc(0, 0, 10, GOLD, stroke=_BRASS)
    + disc(0, 0, 6.5, "none", stroke=_BRASS)
    + shape("M0-5 1.5-1.5 5 0 1.5 1.5 0 5-1.5 1.5-5 0-1.5-1.5Z", RED),
    shape("M-1.5 0V7L-7 11H7L1.5 7V0Z", GOLD, _BRASS)
    + shape("M-9-10C-10 6 10 6 9-10Z", RED, "#7c161b")
    + box(-10, -12, 20, 3.5, 1.5, GOLD, stroke=_BRASS),
    shape("M0-15 3-10V6H-3V-10Z", _STEEL, BLUE)
    + line("M0-10V5", BLUE, 0.8)
    + line("M-6.5 6.5H6.5M0 7V13", _BRASS, 2.6)
    + disc(0, 13.5, 2.2, _BRASS),
)
_COLOURS = {"french": (INK, RED, RED, INK), "spanish": (GREEN, _BRASS, RED, BLUE)}
_SUIT_NAMES = {"french": ("clubs", "diamonds", "hearts", "spades"), "spanish": ("bastos", "oros", "copas", "espadas")}
_RANK_NAMES = {
    "french": ("ace", *RANKS[1:7], "jack", "queen", "king"),
    "spanish": ("as", *RANKS[1:7], "sota", "caballo", "rey"),
}

_CORNERS = ((38, 34), (62, 34), (38, 106), (62, 106))
_SIDES = ((38, 70), (62, 70))
_PIP_PLACES = (
    ((50, 70),),
    ((50, 40), (50, 100)),
    ((50, 34), (50, 70), (50, 106)),
    _CORNERS,
    (*_CORNERS, (50, 70)),
    (*_CORNERS, *_SIDES),
    (*_CORNERS, (28, 70), (50, 70), (72, 70)),
)

_HEAD = disc(50, 61, 13, _SKIN, stroke=_BROWN) + disc(45, 60, 1.4, INK) + disc(55, 60, 1.4, INK)
_SMILE = line("M46 67Q50 70 54 67", RED, 1.4)
_JACK = (
    box(34, 49, 32, 22, 7, _BROWN)
    + _HEAD
    + _SMILE
    + shape("M55 45Q57 29 71 27Q71 41 55 45", GOLD, _BRASS)
    + shape("M33 53C29 37 66 36 67 53Z", BLUE)
)
_QUEEN = (
    shape("M36 50Q29 68 31 83H69Q71 68 64 50Z", "#d98a2b")
    + _HEAD
    + _SMILE
    + shape("M37 52 35 39 43 44 50 34 57 44 65 39 63 52Q50 47 37 52", GOLD, _BRASS)
    + disc(50, 32, 2.6, RED)
)
_KING = (
    _HEAD
    + shape("M37 62Q43 68 50 64Q57 68 63 62Q64 79 50 86Q36 79 37 62", "#e4e4e4", "#777")
    + line("M47 70H53", RED, 1.4)
    + shape("M36 53 31 30 42 40 50 26 58 40 69 30 64 53Z", GOLD, _BRASS)
    + disc(50, 45, 3, RED)
)
_HORSE = (
    shape("M52 33C72 36 75 62 70 90H58Z", INK)
    + shape("M37 90C36 76 48 70 48 60L36 67Q28 66 29 59L42 40 43 29 50 36C67 39 68 64 65 90Z", "#b9793f", _BROWN)
    + disc(44, 47, 1.7, INK)
    + line("M34 54 40 64 62 72", RED, 1.6)
)


def card_name(card: Card, suits: str) -> str:
    return f"{_RANK_NAMES[suits][card.rank]} {'of' if suits == 'french' else 'de'} {_SUIT_NAMES[suits][card.suit]}"


@cache
def face(card: Card, suits: str) -> str:
    french = suits == "french"
    pip, colour = (_FRENCH_PIPS if french else _SPANISH_PIPS)[card.suit], _COLOURS[suits][card.suit]
    rank = (RANKS if french else SPANISH_RANKS)[card.rank]
    corner = words(15, 27, rank, 25 if len(rank) == 1 else 18, colour, "middle", bold=True)
    corner += at(14.5, 42, pip, scale=0.68)
    if card.rank < len(_PIP_PLACES):
        size = (2.6, 1.45, 1.15)[card.rank] if card.rank < 3 else 1
        places = _PIP_PLACES[card.rank]
        middle = "".join(at(x, y, pip, scale=size, turn=180 * (french and y > 70)) for x, y in places)
    else:
        figure = (_JACK, _QUEEN if french else _HORSE, _KING)[card.rank - len(_PIP_PLACES)]
        middle = (
            box(27, 20, 46, 100, 3, "#f7ecd0", stroke=colour)
            + figure
            + shape("M27 120V96Q28 80 41 78L50 87 59 78Q72 80 73 96V120Z", colour)
            + disc(50, 103, 13, PAPER)
            + at(50, 103, pip, scale=0.8)
        )
    frame = "" if french else _pinta(card.suit, colour)
    return titled(card_name(card, suits), BLANK, frame, middle, corner, at(100, 140, corner, turn=180))


def _pinta(suit: int, colour: str) -> str:
    """A Spanish card's frame tells its suit by its breaks: none for coins, then one, two and three."""
    pieces = (4, 1, 2, 3)[suit]
    length = (63 + 5) / pieces - 5
    top = "M31 7" + "m5 0".join([f"h{length:g}"] * pieces) + "V84"
    return line(top, colour, 1) + at(100, 140, line(top, colour, 1), turn=180)
