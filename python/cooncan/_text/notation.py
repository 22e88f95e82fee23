"""Cards and moves as people give them, read into card indexes. The core and the reference share it: no rules here."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from _cardkit.arguments import short_text, whole_number
from _cardkit.errors import CardError, IllegalMoveError, PositionError
from _cardkit.input.frames import is_missing, items_of, labelled, not_given, plain, refuse_table
from _cardkit.input.headings import only_numbered
from _cardkit.input.literals import NO_WORDS, printed_value
from _cardkit.wording import quoted, type_name
from cooncan._text.headings import HEADINGS
from cooncan._text.refusals import malformed
from cooncan._text.spellings import CODES, Spelled, is_blank, refuse_bare_ace, scan, short_rank, tidy
from cooncan._text.spellings import NAMES as NAMES
from cooncan._text.spellings import RANKS as RANKS
from cooncan._text.spellings import SPANISH_RANKS as SPANISH_RANKS
from cooncan._text.spellings import SPANISH_SUITS as SPANISH_SUITS
from cooncan._text.spellings import SUITS as SUITS

_NOT_LISTS = (bytes, bytearray, memoryview)
_RANK_KEYS, _SUIT_KEYS = ("rank", "value", "number", "valor", "numero", "número"), ("suit", "palo")
_MOVE = re.compile(
    r"\s*+(?P<kind>[A-Za-z]++)(?P<card>[^@:]*+)(?:@\s*+(?P<target>[0-9]{1,9})\s*+)?(?::(?P<melds>.*))?", re.S
)


def read_card(card: Any, notation: str = "en") -> int:
    _check_notation(notation)
    return _one_card(card, notation).card


def read_cards(cards: Any, notation: str = "en") -> list[int]:
    """Returns the indexes as written, or in card order if they have none. An empty cell, such as NaN, is no cards."""
    _check_notation(notation)
    if cards is not None and is_missing(cards):
        return []
    if isinstance(cards := plain(cards), str) and not isinstance(cards := _unprinted(cards), str):
        try:
            return read_cards(cards, notation)
        except TypeError as error:  # the fault of some text
            raise CardError(str(error)) from None
    refuse_table("cards", cards)
    cards = _keyed(cards, notation)
    if isinstance(cards, str):
        found = scan(cards, notation)
    elif isinstance(cards, Iterable) and not isinstance(cards, _NOT_LISTS):
        items = _keys_of(cards, notation) if isinstance(cards, Mapping) else items_of(cards)
        found = [_one_card(card, notation) for card in islice(items, len(NAMES) + 1)]  # any more must repeat
    else:
        hint = "; for a mask, use CardSet.from_mask" if type(cards) is int else ""
        raise TypeError(f"cards must be a CardSet, text or an iterable of cards, not {type_name(cards)}{hint}")
    refuse_bare_ace(found)
    indexes = [one.card for one in found]
    if len(set(indexes)) < len(indexes):
        with refusals_in(notation):
            twice = next(index for place, index in enumerate(indexes) if index in indexes[:place])
            raise PositionError(f"{NAMES[twice]} appears twice")
    return sorted(indexes) if isinstance(cards, set | frozenset) else indexes


def cards_named(labels: list[Any], values: Iterable[Any], notation: str = "en") -> list[int]:
    """The cards, if each label names one. Labels such as `c1, c2` may only number the values, and then name none."""
    if not all(isinstance(label, str) or hasattr(label, "suit") for label in labels):
        return []
    try:
        cards = [
            CODES[notation].index(label) if label in CODES[notation] else read_card(label, notation) for label in labels
        ]
    except (ValueError, TypeError):
        return []
    texts = sorted(label for label in labels if isinstance(label, str))
    if only_numbered(texts) and (texts[0][-1] == "1" or any(value not in (0, 1) for value in values)):
        return []
    return cards


def split_melds(melds: Any) -> Iterable[Any]:
    """The melds one by one, with their cards still as they were given."""
    if (melds := plain(melds)) is None:
        return ()
    refuse_table("melds", melds)
    if isinstance(melds, str):
        if not isinstance(melds := _unprinted(melds), str):
            # Each is still text, so that a fault in it is refused as one of text.
            return [meld if isinstance(meld, str) else repr(meld) for meld in grouped(melds)]
        return [meld for meld in re.split(r"[/|]", melds) if not is_blank(meld)]
    if isinstance(melds, Iterable) and not isinstance(melds, _NOT_LISTS):
        return _keys_of(melds, None) if isinstance(melds, Mapping) else items_of(melds)
    raise TypeError(f"melds must be text, an iterable of melds or None, not {type_name(melds)}")


def grouped(melds: Any) -> Any:
    """Melds from a file, where a list of single cards can only be one meld."""
    if isinstance(melds, list) and melds:
        for notation in CODES:
            with suppress(ValueError, TypeError):
                read_cards(melds, notation)
                return [melds]
    return melds


@contextmanager
def refusals_in(notation: str) -> Iterator[None]:
    """Within the block, a refused position or move names its cards in this notation."""
    try:
        yield
    except (PositionError, IllegalMoveError) as error:
        if notation != "en" and not hasattr(error, "_notation"):
            codes = dict(zip(NAMES, CODES[notation], strict=True))
            message = re.sub(r"\b[A2-7JQK][CDHS]\b", lambda code: codes[code[0]], str(error))
            error.args = (message.replace(" ".join(RANKS), " ".join(SPANISH_RANKS)),)
            vars(error)["_notation"] = notation
        raise


def split_move(text: str) -> tuple[str, int | None, int | None, str | None]:
    """The kind, card, target and melds."""
    if not isinstance(text, str):
        raise TypeError(f"a move must be a Move or its text, not {type_name(text)}")
    if not (parts := _MOVE.fullmatch(tidy(short_text(text, malformed)))):
        raise malformed(f"{quoted(text)} is not a move; write KIND [CARD] [@TARGET][: MELD / MELD]")
    try:
        card = read_card(parts["card"].strip()) if parts["card"].strip() else None
    except CardError as error:
        raise malformed(str(error)) from None
    return parts["kind"].lower(), card, None if parts["target"] is None else int(parts["target"]), parts["melds"]


def _check_notation(notation: object) -> None:
    if not isinstance(notation, str):
        raise TypeError(f"notation must be 'en' or 'es', not {type(notation).__name__}")
    if notation not in CODES:
        raise ValueError(f"notation must be 'en' or 'es', not {quoted(notation)}")


def _unprinted(cards: Any) -> Any:
    """Text such as `['6H', 'AC']` as its list, and `[6H AC]` as what is inside."""
    if not isinstance(cards, str):
        return cards
    value = printed_value(tidy(cards))
    return _only_text(list(map(_only_text, value)) if isinstance(value, list) else value)


def _only_text(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str) else value


def _keyed(row: Any, notation: str) -> Any:
    """A Series as a dict, if it is one card's rank and suit, or has cards for its labels and not for its values."""
    if not (pairs := labelled(row)):
        return row
    labels, values = [label for label, _ in pairs], [plain(value) for _, value in pairs]
    if _rank_and_suit(row):
        return dict(pairs)
    are_numbers = all(isinstance(value, int | float | None) for value in values)
    are_counts = getattr(row, "name", None) in ("count", "proportion")
    if are_numbers and (are_counts or cards_named(labels, values, notation)):
        read_cards(labels, notation)  # a dict would hide a repeat
        return dict(pairs)
    if any(isinstance(label, str) for label in labels):
        HEADINGS.check_cards({label: [value] for label, value in pairs})
    return row


def _one_card(given: Any, notation: str) -> Spelled:
    if type(given).__module__ == "cooncan._core.cards" and hasattr(given, "suit"):
        return Spelled(int(given), "", "", False)
    card = _unprinted(plain(given))
    if isinstance(text := card if isinstance(card, str) else _rank_and_suit(card), str):
        found = scan(text, notation)
        if len(found) != 1:
            raise CardError(f"expected one card, but {quoted(text)} names {len(found) or 'none'}")
        return found[0]
    if card is None:
        raise not_given("a card is missing: it must be a Card, text or an index", given)
    if isinstance(given, str) and type(card) is not int:
        raise CardError(f"expected one card, not {quoted(given)}")
    if isinstance(card, Mapping):
        raise TypeError(f"a card that is a mapping must have a 'rank' and a 'suit', unlike {quoted(card)}")
    if isinstance(card, bool) or not hasattr(card, "__index__"):
        raise TypeError(f"a card must be a Card, text or an index, not {type_name(card)}")
    return Spelled(whole_number("a card's index", card, 0, len(NAMES) - 1, error=CardError), "", "", False)


def _rank_and_suit(card: Any) -> str | None:
    """The text of a card given as a mapping, or as another program's object with a `rank` and a `suit`."""
    if isinstance(card, Mapping) or labelled(card):
        fields = {str(key).strip().lower(): value for key, value in labelled(card) or islice(card.items(), 100)}
        ranks, suits = ([fields[key] for key in keys if key in fields] for keys in (_RANK_KEYS, _SUIT_KEYS))
        if not ranks or not suits:
            return None
        rank, suit = plain(ranks[0]), plain(suits[0])
    elif hasattr(card, "rank") and hasattr(card, "suit") and not hasattr(card, "__index__") and not callable(card.rank):
        rank, suit = plain(card.rank), plain(card.suit)
    else:
        return None
    if isinstance(rank, float) and rank.is_integer():
        rank = int(rank)
    if not isinstance(suit, str) or not suit.strip():
        raise CardError(f"a card's suit must be its name, letter or symbol, not {quoted(suit)}")
    if type(rank) is not int and not (isinstance(rank, str) and rank.strip()):
        raise CardError(f"a card's rank must be its name, letter or number, not {quoted(rank)}")
    return f"{short_rank(rank) if isinstance(rank, str) else quoted(rank)} {suit.strip()}"


def _keys_of(cards: Mapping[Any, Any], notation: str | None) -> Iterable[Any]:
    """A mapping stands for its keys, unless its values say otherwise. Melds come with no notation."""
    if notation and _rank_and_suit(cards):
        return [cards]
    if all(value is None for value in cards.values()):  # as from `dict.fromkeys`
        return cards
    for key, value in cards.items():
        if _says_no(plain(value)):
            raise CardError(
                f"{quoted(key)} has the value {quoted(value)}, so the mapping may mean all its keys or only the true "
                "ones; give a list of the cards"
            )
    if notation and _holds_other_cards(cards, notation):
        raise CardError("the mapping may mean its keys or its values; give a list of the cards")
    return cards


def _says_no(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("", "0", "0.0", "-", "none", "null", "nan", *NO_WORDS)
    return isinstance(value, int | float | None) and not value


def _holds_other_cards(cards: Mapping[Any, Any], notation: str) -> bool:
    """Whether the keys only count or head the cards, as a frame's `to_dict()` has them, though `c1` is a card too."""
    keys, values = list(cards), list(map(plain, cards.values()))
    if all(isinstance(value, int | float) for value in values):
        return only_numbered(keys) and str(keys[0])[-1] in "01" and len(keys) > 1 and set(values) != {1}
    if any(isinstance(value, Iterable) and not isinstance(value, str) for value in values):
        return only_numbered(keys)
    try:
        return read_cards(keys, notation) != read_cards(values, notation)
    except (ValueError, TypeError):
        return False
