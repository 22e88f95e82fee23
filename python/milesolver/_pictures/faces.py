"""The faces of the cards, and the signs on them."""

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
from milesolver._core.cards import Card
from milesolver._text.notation import HAZARDS, MILEAGE, REMEDIES

_GREY, _BRASS = "#c9ccd2", "#94650a"


def _light(lit: int, colour: str) -> str:
    lamps = (disc(0, 18 * lamp - 18, 7.5, colour if lamp == lit else "#4b505a") for lamp in range(3))
    return box(-13, -30, 26, 60, 8, INK) + "".join(lamps)


def _pump(colour: str) -> str:
    body = box(-19, -26, 30, 50, 4, colour) + box(-23, 22, 38, 6, 2, INK) + box(-14, -20, 20, 14, 2, PAPER)
    return body + line("M11 0H16V14Q21 22 25 14V-12L17-20", INK, 3)


def _wheel(tire: str, y: float = 0) -> str:
    nuts = "".join(at(0, y, disc(0, -7, 1.8, INK), turn=turn) for turn in range(0, 360, 72))
    return tire + disc(0, y, 13, _GREY) + nuts


def _dial(ring: str) -> str:
    marks = line("M-14 8A16 16 0 1 1 14 8", INK, 2.5) + line("M0 2-9-6", INK, 3.5) + disc(0, 2, 3.5, INK)
    return disc(0, 0, 25, PAPER, stroke=ring, stroke_width=7) + marks


# Each sign is drawn about its centre, within 30 units of it.
SIGNS = {
    "gas": _pump(GREEN),
    "spare_tire": _wheel(disc(0, 0, 26, INK) + disc(0, 0, 20, "none", stroke=GREEN, stroke_width=3)),
    "repairs": at(0, 0, shape("M-5-31V-19H5V-31C18-26 17-9 5-5V26Q0 34-5 26V-5C-17-9-18-26-5-31", GREEN), turn=45),
    "end_of_limit": _dial(GREEN) + line("M-17 17 17-17", GREEN, 7),
    "roll": _light(2, "#3ddc77"),
    "extra_tank": box(-29, -16, 40, 24, 11, GOLD, stroke=INK, stroke_width=2)
    + shape("M13-12H23L29 0V14H-29V9H13Z", INK)
    + shape("M16-9H21L25-1H16Z", PAPER)
    + "".join(disc(x, 16, 6, INK, stroke=PAPER, stroke_width=1.5) for x in (-19, -5, 19)),
    "puncture_proof": shape("M0-29Q12-21 25-22Q28 16 0 30Q-28 16-25-22Q-12-21 0-29", GOLD, INK)
    + at(0, -1, _wheel(disc(0, 0, 26, INK)), scale=0.65),
    "driving_ace": disc(0, 0, 24, "none", stroke=INK, stroke_width=7)
    + line("M-22-3H22M0 0V22", INK, 6)
    + disc(0, 0, 9, GOLD, stroke=INK, stroke_width=2),
    "right_of_way": shape("M0-30 30 0 0 30-30 0Z", PAPER)
    + line("M0-29 29 0 0 29-29 0Z", INK, 2.5)
    + shape("M0-20 20 0 0 20-20 0Z", GOLD, INK),
    "out_of_gas": _pump(RED) + line("M-25 25 25-25", PAPER, 9) + line("M-25 25 25-25", INK, 4),
    "flat_tire": _wheel(shape("M-22 12C-36-34 36-34 22 12Q34 23 22 23H-22Q-34 23-22 12", INK), 3)
    + line("M-29 26H29M13-13 23-25M18-28 27-21", RED, 3.5),
    "accident": shape("M0-30 7-14 23-22 17-6 30 2 15 8 20 25 4 16-5 30-10 13-28 17-18 2-29-12-11-12Z", RED)
    + shape("M0-14 4-5 13-6 7 2 10 12 1 7-7 13-6 3-14-3-4-5Z", GOLD),
    "speed_limit": _dial(RED),
    "stop": _light(0, "#ff4a4a"),
}


def card_name(card: Card | str) -> str:
    name = str(card)
    return f"{name} miles" if name in MILEAGE else name.replace("_", " ").title().replace(" Of ", " of ")


def colour_of(name: str) -> str:
    """Blue for mileage, red for a hazard, green for a remedy and gold for a safety."""
    return BLUE if name in MILEAGE else RED if name in HAZARDS else GREEN if name in REMEDIES else _BRASS


@cache
def face(card: Card) -> str:
    name, colour = str(card), colour_of(str(card))
    if name in MILEAGE:
        stone = shape("M17 108V52A33 33 0 0 1 83 52V108Z", PAPER, colour) + shape("M17 52A33 33 0 0 1 83 52Z", colour)
        drawn = (
            stone
            + box(11, 104, 78, 6, 2, colour)
            + words(50, 90, name, 34 if len(name) < 3 else 28, INK, "middle", bold=True)
        )
        return titled(card_name(card), BLANK, drawn, words(50, 128, "miles", 16, colour, "middle", bold=True))
    first, _, last = card_name(card).rpartition(" ")
    lines = [(114, first), (131, last)] if first else [(123, last)]
    band = shape("M1 96H99V131Q99 139 91 139H9Q1 139 1 131Z", colour)
    label = "".join(words(50, y, text, 16, "#fff", "middle", bold=True) for y, text in lines)
    return titled(card_name(card), BLANK, band, label, at(50, 49, SIGNS[name], scale=1.2))
