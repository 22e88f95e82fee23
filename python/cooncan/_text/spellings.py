"""Cards in text: codes, symbols, and words in several languages, with the rank or the suit first."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, NoReturn

from _cardkit.arguments import short_text
from _cardkit.errors import CardError
from _cardkit.wording import near_spelling, quoted

RANKS = "A234567JQK"
SUITS = "CDHS"
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
SPANISH_RANKS = ("1", "2", "3", "4", "5", "6", "7", "10", "11", "12")
SPANISH_SUITS = "BOCE"
CODES = {"en": NAMES, "es": tuple(rank + suit for suit in SPANISH_SUITS for rank in SPANISH_RANKS)}


def _spellings(*words: str, first: int = 0) -> dict[str, int]:
    """The index of each spelling. Each argument lists those of one rank or suit, in index order."""
    return {word: index for index, spellings in enumerate(words, first) for word in spellings.split()}


def _any_of(*words: Iterable[str]) -> str:
    return "|".join(sorted((word for some in words for word in some), key=len, reverse=True))


# English, Spanish, French, Italian, Portuguese and German, without accents.
_RANKS = _spellings(
    "a 1 ace one as uno asso ass",
    "2 two deuce dos deux due dois zwei",
    "3 three trey tres trois tre drei",
    "4 four cuatro quatre quattro quatro vier",
    "5 five cinco cinq cinque funf",
    "6 six seis sei sechs",
    "7 seven siete sept sette sete sieben",
    "j jack knave page sota zota jota valet fante valete bube",
    "q queen knight horse caballo caballero reina dama dame reine cavalier cavallo donna regina",
    "k king rey roi re rei konig",
)
_SUITS = _spellings(
    "♣ ♧ club clubs trebol treboles trefle trefles fiori bastoni paus kreuz",
    "♦ ♢ diamond diamonds diamante diamantes rombos carreau carreaux quadri denari ouros karo",
    "♥ ♡ ❤ heart hearts corazon corazones coeur coeurs cœur cœurs cuori coppe herz",
    "♠ ♤ spade spades pica picas pique piques picche pik",
)
# Only the Spanish deck numbers its court cards so. In a French one a 10 is a ten, and in an Italian one a king.
_SPANISH_COURTS = _spellings("10 diez ten", "11 once eleven", "12 doce twelve", first=7)
_SPANISH_SUITS = _spellings(
    "basto bastos baston bastones baton batons cudgel cudgels wand wands staves",
    "oro oros moneda monedas coin coins gold golds",
    "copa copas cup cups",
    "espada espadas sword swords",
)
_ABSENT_RANKS = ("t", "eight", "nine", "ocho", "nueve", "huit", "neuf", "dix")  # matched, to be refused by name
_LETTERS = {"en": _spellings(*SUITS.lower()), "es": _spellings(*SPANISH_SUITS.lower())}
_LINKS = ("of", "de", "di")
_VOCABULARY = (*_RANKS, *_SUITS, *_SPANISH_COURTS, *_SPANISH_SUITS, *_ABSENT_RANKS, *_LINKS)
_ENGLISH_SUIT = re.compile("[^a-z]|club|diamond|heart|spade|baton|cudgel|wand|stave|coin|gold|cup|sword")
_FRENCH_SUIT = re.compile("diamond|heart|spade")
_SPANISH_DECK = re.compile(r"coin|gold|cup|sword|clubs?[\s_-]?1[12]")

_FIRST_PICTURE = 0x1F0A0  # Unicode's playing cards: sixteen places to a suit, from the spades down
_PICTURE_RANKS = dict(zip((1, 2, 3, 4, 5, 6, 7, 11, 13, 14), range(10), strict=True))

_PLAIN_CODE = re.compile(r"(?P<rank>[2-7ajqk])(?P<suit>[cdh]|(?<!a)s|s\Z)(?![^ ,;])")
_CODE = r"(?P<rank>\d++|[atjqk])(?: ?of |[ _-]?)(?P<suit>[cdhsboe])"
_SUIT_FIRST_CODE = r"(?P<suit>[cdhsboe])[ _-]?(?P<rank>\d++|[atjqk])"
_BETWEEN_CARDS = re.compile(r"""(?:[\s,;&+'"‘’“”-]|\b(?:and|y|et|und|the|el|la|le)\b|(?<=[^\s.])\.\s*+\Z)*+""")
_WORD = re.compile(r"""[^\s,;_'"-]+""")
_PLAIN = {
    **dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b\u200e\u200f\u2060\u20e3\xad")),
    **dict.fromkeys(map(ord, "‐‑‒–—−"), "-"),
    **dict.fromkeys(map(ord, "、،"), ","),
}


class Spelled(NamedTuple):
    """A card, and how it was written."""

    card: int
    typed: str
    suit: str
    suit_first: bool


def tidy(text: str) -> str:
    """Returns the text with plain letters, dashes and commas, and nothing invisible."""
    return unicodedata.normalize("NFKC", short_text(text, CardError)).translate(_PLAIN)


def is_blank(text: str) -> bool:
    return bool(_BETWEEN_CARDS.fullmatch(_folded(tidy(text))))


def short_rank(word: str) -> str:
    """A rank's name as its letter, which goes with any spelling of a suit. Any other text is only trimmed."""
    word = tidy(word).strip()
    return RANKS[_RANKS[_folded(word)]] if len(word) > 1 and _folded(word) in _RANKS else word


def scan(text: str, notation: str) -> list[Spelled]:
    """Each card of the text, in order."""
    typed = tidy(text)
    try:
        return _scan_whole_cards(typed, notation)
    except CardError:
        if (spread := _bridge_hand(typed, notation)) is None:
            raise
    return _scan_whole_cards(spread, notation)


def _bridge_hand(text: str, notation: str) -> str | None:
    """`♠AKQ ♥-`, `S:AKQ` or `AKQ♠`, with its suit beside each rank. None unless the whole text is written so."""
    rank, void = r"(?:10|[2-9ATJQK])", r" *+-++"
    letters = "|[CDHS]:|(?-i:[CDHS])(?! )" if notation == "en" else ""  # capitals, or `cat` would be clubs
    for group in (
        rf"(?P<suit>[♠-♧❤]{letters})(?P<ranks>(?: *+{rank})++|{void})",
        rf"(?P<ranks>{rank}++)(?P<suit>[♠-♧❤])",
    ):
        if re.fullmatch(rf"(?:[\s,;]*+{group})++\s*+", text, re.I):
            suits = [(re.findall(rank, one["ranks"], re.I), one["suit"][0]) for one in re.finditer(group, text, re.I)]
            if any(len(ranks) > 1 for ranks, _ in suits) or ":" in text:
                return ", ".join(one + suit for ranks, suit in suits for one in ranks)
    return None


def _scan_whole_cards(typed: str, notation: str) -> list[Spelled]:
    text = _folded(typed)
    cards: list[Spelled] = []
    place = joined = 0  # `joined` counts the last cards, which have hyphens between them
    while True:
        gap = _BETWEEN_CARDS.match(text, place)
        assert gap is not None
        if "-" not in gap[0] or gap.end() == len(text):
            if joined == 2:
                _refuse_range(cards[-2], cards[-1], notation)
            joined = 0
        if gap.end() == len(text):
            return cards
        card = _card_at(text, typed, gap.end(), notation)
        if cards and not gap[0].strip():
            _refuse_shared_suit(cards[-1], gap[0], card, notation)
        cards.append(card)
        place, joined = gap.end() + len(card.typed), joined + 1


def refuse_bare_ace(cards: Sequence[Spelled]) -> None:
    """`as` is the code of a spade, and the Spanish and French for an ace. Other codes beside it tell which."""
    codes = [card.typed.lower() != "as" and card.suit in _LETTERS["en"] for card in cards]
    for place, card in enumerate(cards):
        if card.typed.lower() != "as" or any(codes if card.typed == "AS" else codes[place + 1 : place + 2]):
            continue
        for other in cards:
            if len(other.suit) > 1 and (not _ENGLISH_SUIT.match(other.suit) or " de " in other.typed.lower()):
                raise CardError(
                    f"beside {quoted(other.typed)}, {quoted(card.typed)} may be the ace of spades or an ace with no "
                    "suit; give each card its suit, as in 'as de oros' or 'as de espadas'"
                )


def _folded(text: str) -> str:
    """Drops case and accents, letter for letter, so that a place in the result is the same place in the text."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    """Compiled at first need, which plain codes never bring."""
    gap, suits = r"[\s_-]*+", _any_of(_SUITS, _SPANISH_SUITS)
    ranks = rf"\d++|{_any_of(_RANKS, _SPANISH_COURTS, _ABSENT_RANKS)}"
    ace_of_spades = r"as\s++(?:[♠-♧❤]|(?:club|diamond|heart|spade)s?)[_-]?[\dajqk]"  # as in `AS ♥7`
    rank_first = rf"(?!{ace_of_spades})(?P<rank>{ranks}){gap}(?:(?:{_any_of(_LINKS)}){gap})?(?P<suit>{suits})"
    suit_first = rf"(?P<suit>{suits}){gap}(?P<rank>{ranks})"
    return tuple(map(re.compile, (rank_first, suit_first, _CODE, _SUIT_FIRST_CODE)))


def _card_at(text: str, typed: str, place: int, notation: str) -> Spelled:
    if 0 <= (picture := ord(text[place]) - _FIRST_PICTURE) < 64:
        if picture % 16 not in _PICTURE_RANKS:
            raise CardError(f"{quoted(text[place])} is not a card: the deck has only A 2 3 4 5 6 7 J Q K")
        return Spelled(10 * (3 - picture // 16) + _PICTURE_RANKS[picture % 16], text[place], "", False)
    found = _PLAIN_CODE.match(text, place) or next(filter(None, (way.match(text, place) for way in _patterns())), None)
    if not found:
        _refuse_word(text, typed, place, notation)

    written, word = typed[place : found.end()], found["suit"]
    is_code = word.isascii() and len(word) == 1
    spanish = notation == "es" if is_code else word in _SPANISH_SUITS
    suit = (_LETTERS[notation] if is_code else _SPANISH_SUITS if spanish else _SUITS).get(word)
    rank = _RANKS.get(found["rank"], _SPANISH_COURTS.get(found["rank"]) if spanish else None)
    # The Spanish deck's bastos are clubs in English too. A French deck has a "10 of clubs", but no "11 of clubs".
    is_numbered = (found.start("suit") == place or "of" in found[0]) and found["rank"] in ("11", "12")
    is_numbered |= found.start("suit") == place and bool(_SPANISH_DECK.search(text))
    if rank is None and word in ("club", "clubs") and is_numbered and not _FRENCH_SUIT.search(text):
        rank = _SPANISH_COURTS.get(found["rank"])
    if rank is not None and suit is not None:
        return Spelled(10 * suit + rank, written, word, found.start("suit") == place)

    if is_code and text[found.end() : found.end() + 1].isalpha():
        _refuse_word(text, typed, place, notation)  # it only starts like a code
    if suit is None and spanish:
        reason = "the Spanish suits are O, C, E and B"
    elif suit is None:
        reason = 'the suits are C, D, H and S; Spanish codes need notation "es"'
    elif spanish:
        reason = "the Spanish ranks are 1 to 7, 10, 11 and 12"
    else:
        reason = "the 40-card deck has no 8, 9 or 10, and its ranks are A 2 3 4 5 6 7 J Q K"
        if found["rank"] in SPANISH_RANKS and word == "c":
            reason += '; for copas, use notation "es"'
    raise CardError(f"{quoted(written)} is not a card: {reason}")


def _refuse_word(text: str, typed: str, place: int, notation: str) -> NoReturn:
    """Blames the first unknown word of the card that starts here, or else its first word."""
    if text[place] in "/|":
        raise CardError(f"{text[place]!r} belongs between melds, not between these cards")
    words = [word for word in _WORD.finditer(text) if word.end() > place][:3]
    unknown = next((word for word in words if word[0] not in _VOCABULARY and not word[0].isdigit()), None)
    if unknown is None or any(way.fullmatch(unknown[0]) for way in _patterns()):
        unknown = words[0] if words else None
    fault = typed[slice(*unknown.span())] if unknown else typed[place:]
    near = near_spelling(_folded(fault), [word for word in _VOCABULARY if len(word) > 3])
    if near and _folded(fault) not in _VOCABULARY:
        raise CardError(f"{quoted(fault)} is not a card, a rank or a suit; did you mean {near!r}?")
    example = "12O or 'rey de oros'" if notation == "es" else "7C, KH or 'jack of spades'"
    raise CardError(f"{quoted(fault)} is not a card; write a rank and a suit, such as {example}")


def _refuse_range(first: Spelled, last: Spelled, notation: str) -> None:
    if first.card // 10 == last.card // 10 and abs(first.card - last.card) > 1:
        ends = "-".join(CODES[notation][end.card] for end in (first, last))
        raise CardError(f"{ends} may mean two cards or a run; name each card, with spaces between them")


def _refuse_shared_suit(before: Spelled, gap: str, card: Spelled, notation: str) -> None:
    """A bridge hand names a suit once for all its ranks, so the king of `♠AK ♥` may be a spade."""
    if before.suit_first and not card.suit_first and len(before.suit) == len(card.suit) == 1:
        shared = before.card // 10 * 10 + card.card % 10
        if (not gap or " " in card.typed) and shared != card.card:
            one, other = (CODES[notation][index] for index in (card.card, shared))
            written = quoted(before.typed + gap + card.typed)
            raise CardError(f"{written} may end in {one} or in {other}; write each card whole, with commas between")
