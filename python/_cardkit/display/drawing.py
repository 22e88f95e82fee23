"""The SVG that both games' pictures are made of.

A picture has no ids, classes or style sheet, so any number can share a page. All its words lie on a card or a
cloth of its own, so the colour of the page does not matter.
"""

from collections.abc import Sequence
from html import escape

CARD_WIDTH, CARD_HEIGHT = 100, 140
INK, PAPER, EDGE = "#20242c", "#fffdf7", "#7d8088"
RED, GREEN, BLUE, GOLD = "#c62830", "#1f8a4c", "#23599f", "#f0b929"
CLOTH, CHALK = "#17553c", "#eef5ef"


def _attribute(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. Its children are markup, and `stroke_width` stands for `stroke-width`."""
    written = "".join(f' {key.replace("_", "-")}="{_attribute(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """The children, with their origin moved to (x, y)."""
    steps = f"translate({x:g} {y:g})" + f" scale({scale:g})" * (scale != 1) + f" rotate({turn:g})" * (turn != 0)
    return tag("g", *children, transform=steps)


def titled(title: str, *children: str) -> str:
    return tag("g", tag("title", escape(title)), *children)


def shape(outline: str, fill: str, edge: str | None = None) -> str:
    return tag("path", d=outline, fill=fill, stroke=edge) if edge else tag("path", d=outline, fill=fill)


def line(course: str, colour: str, width: float) -> str:
    return tag("path", d=course, fill="none", stroke=colour, stroke_width=width)


def disc(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def box(x: float, y: float, width: float, height: float, radius: float, fill: str, **attributes: str | float) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **attributes)


def words(
    x: float, y: float, text: str, size: float, fill: str = CHALK, anchor: str = "start", bold: bool = False
) -> str:
    weight = "bold" if bold else "normal"
    return tag("text", escape(text), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, font_weight=weight)


def _outline(fill: str, edge: str, **attributes: str | float) -> str:
    return box(1, 1, CARD_WIDTH - 2, CARD_HEIGHT - 2, 8, fill, stroke=edge, stroke_width=1.5, **attributes)


BLANK = _outline(PAPER, EDGE)
GAP = _outline("none", "#8fa89b", stroke_dasharray="6 6")  # where a card would lie
HALO = box(-4, -4, CARD_WIDTH + 8, CARD_HEIGHT + 8, 12, GOLD)
BACK = (
    BLANK
    + box(7, 7, 86, 126, 4, BLUE)
    + line("M13 13H87V127H13ZM50 13 87 70 50 127 13 70ZM50 35 73 70 50 105 27 70Z", "#9dbbe3", 1.5)
    + shape("M50 55 60 70 50 85 40 70Z", PAPER)
)


def fan(cards: Sequence[str], step: float) -> tuple[str, float]:
    """Cards from left to right, `step` apart, and their width."""
    width = CARD_WIDTH + step * (len(cards) - 1) if cards else 0
    return "".join(at(step * place, 0, card) for place, card in enumerate(cards)), width


def spread(cards: Sequence[str], columns: int) -> tuple[str, float, float]:
    """Whole cards in rows, and their width and height."""
    across, down = CARD_WIDTH + 6, CARD_HEIGHT + 6
    cards = cards or [GAP]
    drawn = "".join(at(place % columns * across, place // columns * down, card) for place, card in enumerate(cards))
    return drawn, min(len(cards), columns) * across - 6, -(-len(cards) // columns) * down - 6


def stock(size: int) -> str:
    return at(5, 5, BACK) * (size > 1) + BACK if size else GAP


def seat_label(x: float, y: float, text: str, to_move: bool) -> str:
    """A seat's name, marked when it is to move."""
    if to_move:
        return at(x, y, shape("M0-14 12-7 0 0Z", GOLD)) + words(x + 19, y, text, 20, GOLD, bold=True)
    return words(x, y, text, 20)


class Picture(str):
    """SVG text, which a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def picture(title: str, drawn: str, width: float, height: float, *, scale: float = 0.7, cloth: bool = False) -> str:
    """A whole SVG document, shown at `scale` pixels to the unit."""
    text = tag(
        "svg",
        tag("title", escape(title)),
        box(0, 0, width, height, 18, CLOTH) * cloth,
        drawn,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width * scale,
        height=height * scale,
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return Picture(text)
