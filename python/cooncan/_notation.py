"""Cards and moves as people write them, read into card indexes. The core and the reference share it: no rules here."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from _cardkit.arguments import short_text, whole_number
from _cardkit.errors import CardError, PositionError
from _cardkit.wording import quoted
from cooncan._refusals import malformed

RANKS = "A234567JQK"
SUITS = "CDHS"
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
SPANISH_RANKS = ("1", "2", "3", "4", "5", "6", "7", "10", "11", "12")
SPANISH_SUITS = "BOCE"


def _spellings(*words: str) -> dict[str, int]:
    """Each argument lists the spellings of one rank or suit, in index order."""
    return {word: index for index, spellings in enumerate(words) for word in spellings.split()}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_RANKS = _spellings(
    "a 1 ace", "2 two deuce", "3 three", "4 four", "5 five", "6 six", "7 seven", "j jack knave", "q queen", "k king"
)
_SPANISH_RANKS = _spellings(
    "a 1 as uno", "2 dos", "3 tres", "4 cuatro", "5 cinco", "6 seis", "7 siete",
    "10 diez sota", "11 once caballo", "12 doce rey",
)  # fmt: skip
_SUIT_NAMES = _spellings("♣ ♧ club clubs", "♦ ♢ diamond diamonds", "♥ ♡ ❤ heart hearts", "♠ ♤ spade spades")
_SPANISH_SUIT_NAMES = _spellings("basto bastos", "oro oros", "copa copas", "espada espadas")
_SUIT_LETTERS = {"en": _spellings(*SUITS.lower()), "es": _spellings(*SPANISH_SUITS.lower())}

# Ranks that this deck lacks are matched too, so that they can be refused by name.
_RANK = rf"\d+|eight|nine|ten|{_any_of(_RANKS)}|t"
_SPANISH_RANK = rf"\d+|ocho|nueve|{_any_of(_SPANISH_RANKS)}|[jqk]"
_GAP = r"[\s_-]*+"
_SPANISH_CARD = (
    re.compile(rf"(?P<rank>{_SPANISH_RANK}){_GAP}(?:de{_GAP})?(?P<suit>{_any_of(_SPANISH_SUIT_NAMES)})"),
    re.compile(rf"(?P<suit>{_any_of(_SPANISH_SUIT_NAMES)}){_GAP}(?P<rank>{_SPANISH_RANK})"),
)
_NAMED_CARD = re.compile(rf"(?P<rank>{_RANK}){_GAP}(?:of{_GAP})?(?P<suit>{_any_of(_SUIT_NAMES)})")
_CODE = re.compile(r"(?P<rank>\d+|[atjqk]) ?(?:of )?(?P<suit>[cdhsboe])")
_BETWEEN_CARDS = re.compile(r"(?:[\s,;-]|\band\b|\by\b)*+")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060"))
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
_MOVE = re.compile(
    r"\s*+(?P<kind>[a-z]++)(?P<card>[^@:]*+)(?:@\s*+(?P<target>[0-9]{1,9})\s*+)?(?::(?P<melds>.*))?", re.S
)


def read_card(card: Any, notation: str = "en") -> int:
    _check_notation(notation)
    if isinstance(card, str):
        found = list(_scan(card, notation))
        if len(found) != 1:
            raise CardError(f"expected one card, but {quoted(card)} names {len(found) or 'none'}")
        return found[0]
    if type(card).__module__ == "cooncan._core.cards" and hasattr(card, "suit"):
        return int(card)
    if isinstance(card, bool) or not hasattr(card, "__index__"):
        raise TypeError(f"a card must be a Card, text or an index, not {type(card).__name__}")
    return whole_number("a card's index", card, 0, len(NAMES) - 1, error=CardError)


def read_cards(cards: Any, notation: str = "en") -> list[int]:
    """In the order written."""
    _check_notation(notation)
    if isinstance(cards, str):
        found = _scan(cards, notation)
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes | bytearray | memoryview):
        found = (read_card(card, notation) for card in cards)
    else:
        hint = "; for a mask, use CardSet.from_mask" if type(cards) is int else ""
        raise TypeError(f"cards must be a CardSet, text or an iterable of cards, not {type(cards).__name__}{hint}")
    indexes: list[int] = []
    for index in found:
        if index in indexes:
            raise PositionError(f"{NAMES[index]} appears twice")
        indexes.append(index)
    return indexes


def split_melds(melds: Any) -> Iterable[Any]:
    """Each meld, still unread."""
    if melds is None:
        return ()
    if isinstance(melds, str):
        return [meld for meld in re.split(r"[/|]", _tidy(melds)) if not _BETWEEN_CARDS.fullmatch(meld)]
    if isinstance(melds, Iterable) and not isinstance(melds, bytes | bytearray | memoryview):
        return melds
    raise TypeError(f"melds must be text, an iterable of melds or None, not {type(melds).__name__}")


class MoveParts(NamedTuple):
    kind: str
    card: int | None
    target: int | None
    melds: str | None


def split_move(text: str) -> MoveParts:
    if not isinstance(text, str):
        raise TypeError(f"a move must be a Move or its text, not {type(text).__name__}")
    if not (parts := _MOVE.fullmatch(_tidy(short_text(text, malformed)))):
        raise malformed(f"{quoted(text)} is not a move; write KIND [CARD] [@TARGET][: MELD / MELD]")
    card = read_card(parts["card"].strip()) if parts["card"].strip() else None
    return MoveParts(parts["kind"], card, None if parts["target"] is None else int(parts["target"]), parts["melds"])


def _check_notation(notation: object) -> None:
    if not isinstance(notation, str):
        raise TypeError(f"notation must be 'en' or 'es', not {type(notation).__name__}")
    if notation not in _SUIT_LETTERS:
        raise ValueError(f"notation must be 'en' or 'es', not {quoted(notation)}")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", short_text(text, CardError)).translate(_INVISIBLE | _DASHES).lower()


def _scan(text: str, notation: str) -> Iterator[int]:
    text = _tidy(text)
    chain: list[int] = []  # cards joined by hyphens
    place = 0
    while True:
        gap = _BETWEEN_CARDS.match(text, place)
        assert gap is not None
        if "-" not in gap[0] or gap.end() == len(text):
            _refuse_range(chain)
            yield from chain
            chain = []
        if gap.end() == len(text):
            return
        card, place = _card_at(text, gap.end(), notation)
        chain.append(card)


def _refuse_range(chain: list[int]) -> None:
    if len(chain) == 2 and chain[0] // 10 == chain[1] // 10 and abs(chain[0] - chain[1]) > 1:
        first, last = (NAMES[card] for card in chain)
        raise CardError(f"{first}-{last} may mean two cards or a run; name each card, with spaces between them")


def _card_at(text: str, place: int, notation: str) -> tuple[int, int]:
    """The card that starts at `place`, and where it ends."""
    if found := _SPANISH_CARD[0].match(text, place) or _SPANISH_CARD[1].match(text, place):
        spanish, suits = True, _SPANISH_SUIT_NAMES
    elif found := _NAMED_CARD.match(text, place):
        spanish, suits = False, _SUIT_NAMES
    elif found := _CODE.match(text, place):
        spanish, suits = notation == "es", _SUIT_LETTERS[notation]
    elif text[place] in "/|":
        raise CardError(f"{text[place]!r} belongs between melds, not between these cards")
    else:
        start = re.search(r"[^\s,;]*\Z", text[:place])
        word = re.split(r"[\s,;]", text[start.start() if start else place :])[0]
        example = "12O or 'rey de oros'" if notation == "es" else "7C, KH or 'jack of spades'"
        raise CardError(f"{quoted(word.upper())} is not a card; write a rank and a suit, such as {example}")

    rank, suit = (_SPANISH_RANKS if spanish else _RANKS).get(found["rank"]), suits.get(found["suit"])
    if rank is not None and suit is not None:
        return 10 * suit + rank, found.end()
    if suit is None and spanish:
        reason = "the Spanish suits are O, C, E and B"
    elif suit is None:
        reason = 'the suits are C, D, H and S; Spanish codes need notation "es"'
    elif spanish:
        reason = "the Spanish ranks are 1 to 7, 10, 11 and 12"
    else:
        reason = "the 40-card deck has no 8, 9 or 10, and its ranks are A 2 3 4 5 6 7 J Q K"
        if found["rank"] in SPANISH_RANKS and found["suit"] == "c":
            reason += '; for copas, use notation "es"'
    raise CardError(f"{quoted(found[0].upper())} is not a card: {reason}")
