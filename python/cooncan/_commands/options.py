"""Options that several commands take, and the reading of their cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import click
from rich.text import Text

from _cardkit.cli.options import choice, text, together
from _cardkit.cli.output import can_print
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._text.notation import (
    RANKS,
    SPANISH_RANKS,
    SPANISH_SUITS,
    SUITS,
    grouped,
    read_cards,
    split_melds,
)

SUIT_SYMBOLS = "♣♦♥♠"
SUIT_COLOURS = ("green", "dark_orange", "red", "blue")


class Notation(StrEnum):
    """Reads cards as the user writes them, and shows them the same way."""

    EN = "en"
    ES = "es"

    def card(self, card: Any) -> Card | None:
        return None if _is_none(card) else Card(card, notation=self.value)

    def sequence(self, cards: Any) -> list[Card]:
        return [Card(index) for index in read_cards(() if _is_none(cards) else cards, self)]

    def cards(self, cards: Any) -> CardSet:
        return CardSet(() if _is_none(cards) else cards, notation=self.value)

    def melds(self, melds: Any) -> list[CardSet]:
        return [] if _is_none(melds) else [self.cards(meld) for meld in split_melds(grouped(melds))]


def _is_none(cell: Any) -> bool:
    """The word is how the commands themselves show no cards."""
    return cell is None or (isinstance(cell, str) and cell.strip().lower() == "none")


@dataclass(frozen=True)
class Painter:
    """Cards with their suits in colour."""

    ranks: tuple[str, ...]
    suits: str

    @staticmethod
    def of(notation: Notation) -> "Painter":
        if notation is Notation.ES:
            return Painter(SPANISH_RANKS, SPANISH_SUITS)
        return Painter(tuple(RANKS), SUIT_SYMBOLS if can_print(SUIT_SYMBOLS) else SUITS)

    def plain_cards(self, cards: Iterable[Card]) -> str:
        return " ".join(self.ranks[card.rank] + self.suits[card.suit] for card in cards) or "none"

    def plain_melds(self, melds: Iterable[CardSet]) -> str:
        return " / ".join(map(self.plain_cards, melds)) or "none"

    def coloured(self, line: str) -> Text:
        """A line of our own, with each card that it names in colour."""
        painted = Text(line)
        for suit, colour in zip(self.suits, SUIT_COLOURS, strict=True):
            painted.highlight_regex(rf"\b(?:{'|'.join(self.ranks)}){suit}(?!\w)", colour)
        return painted

    def card(self, card: Card) -> Text:
        return self.cards([card])

    def cards(self, cards: Iterable[Card]) -> Text:
        return self.coloured(self.plain_cards(cards))

    def melds(self, melds: Iterable[CardSet]) -> Text:
        return self.coloured(self.plain_melds(melds))

    def move(self, move: Move) -> Text:
        card = "" if move.card is None else f" {self.plain_cards([move.card])}"
        target = "" if move.target is None else f" @{move.target}"
        return self.coloured(f"{move.kind}{card}{target}" + (f": {self.plain_melds(move.melds)}" if move.melds else ""))


HAND_HELP = 'CARDS are those in hand, such as "6H KS".'
holding = together(
    click.argument("hand", nargs=-1, metavar="[CARDS]"),
    text("--melds", "MELDS", 'Your melds, such as "AC 2C 3C / 4D 4H 4S".'),
    text("--upcard", "CARD", "The face-up card."),
)
notation = choice("--notation", Notation, "es reads Spanish codes: 10O, 7C.", default="en")
