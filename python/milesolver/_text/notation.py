"""Reads the names of cards, statuses and moves as people type them. The core and the reference both use it."""

import operator
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from _cardkit.arguments import short_text, whole_number
from _cardkit.errors import CardError, PositionError
from _cardkit.input.frames import is_missing, items_of, labelled, not_given, plain, refuse_table
from _cardkit.input.literals import printed_value
from _cardkit.wording import folded, near_spelling, quoted, type_name
from milesolver._kinds import MoveKind, Status
from milesolver._text.headings import HEADINGS
from milesolver._text.refusals import malformed

MILEAGE = ("25", "50", "75", "100", "200")
REMEDIES = ("gas", "spare_tire", "repairs", "end_of_limit", "roll")
SAFETIES = ("extra_tank", "puncture_proof", "driving_ace", "right_of_way")
HAZARDS = ("out_of_gas", "flat_tire", "accident", "speed_limit", "stop")
CARD_NAMES = MILEAGE + REMEDIES + SAFETIES + HAZARDS  # card order


# The core counts the cards, in `kernel/rules/deck.pxd`. These limits on input are checked against it.
DECK_SIZE, DECK_MILES, HAND_SIZE = 106, 3500, 6

_NOT_LISTS = (str, bytes, bytearray, Mapping)
# Each is also known without its small words, as programs name them: ROUE_SECOURS.
_OTHER_NAMES = {
    "gas": "gasoline, fuel, petrol, gas can, fuel can, petrol can, jerrycan, refuel, essence, bidon d'essence",
    "spare_tire": "spare, spare tyre, spare wheel, roue de secours, pneu de secours",
    "repairs": "repair, reparations, reparation",
    "end_of_limit": "end of speed limit, fin de limite, fin de limite de vitesse, fin de limitation, "
    "fin de limitation de vitesse",
    "roll": "go, drive, green light, feu vert, roulez",
    "extra_tank": "spare tank, fuel tank, gas tank, fuel truck, tanker, tanker truck, citerne, citerne d'essence, "
    "camion-citerne",
    "puncture_proof": "puncture-proof tire, puncture-proof tires, puncture-proof tyre, puncture-proof tyres, "
    "increvable, pneu increvable, pneus increvables",
    "driving_ace": "ace driver, as du volant",
    "right_of_way": "emergency vehicle, priority vehicle, prioritaire, vehicule prioritaire, priorite",
    "out_of_gas": "out of fuel, out of gasoline, out of petrol, empty tank, panne d'essence, panne seche, panne",
    "flat_tire": "flat, flat tyre, puncture, crevaison, creve, pneu creve, roue crevee",
    "accident": "crash, accident de la route",
    "speed_limit": "limit, limite de vitesse, limitation de vitesse, limitation, limite",
    "stop": "red light, stop sign, stop light, feu rouge",
}
_FRENCH_NAMES = (  # as the cards are printed
    *("essence", "roue de secours", "réparations", "fin de limite de vitesse", "feu vert"),
    *("citerne d'essence", "increvable", "as du volant", "véhicule prioritaire"),
    *("panne d'essence", "crevaison", "accident", "limite de vitesse", "feu rouge"),
)
_SMALL_WORDS = re.compile(r"\b(?:of|de|du|la) |\bd'")
_SEPARATORS = re.compile(r"[\s_.!¡'\"`‘’ʼ“”«»\-‐-―\xad\ufeff\u200b\u200e\u200f\u2060]+")
_UNIT = r"(?:km|kms|kilomet(?:er|re)s?|mi|miles?|mileage|bornes?|distance|etapes?)"
_FAMILIES = {"hazard": HAZARDS, "remedy": REMEDIES, "safety": SAFETIES}
_FAMILIES |= {"attaque": HAZARDS, "parade": REMEDIES, "botte": SAFETIES}
_DISTANCE = re.compile(rf"(?:{_UNIT}[\s_-]*)?([0-9]+)(?:\.00?)?[\s_-]*{_UNIT}?[\s.!]*")
_MOVE = re.compile(r"(coup[\s_-]*fourre|[a-z]+)(?![a-z])([^@]*)(?:@\s*([0-9]{1,9}))?")


def bare_name(text: str) -> str:
    return _SEPARATORS.sub("", folded(text))


_SPELLINGS = {other: name for name, others in _OTHER_NAMES.items() for other in (name, *others.split(", "))}
_CARDS = {
    re.sub("[ _'-]", "", form): name
    for other, name in _SPELLINGS.items()
    for form in (other, _SMALL_WORDS.sub("", other.replace("_", " ")))
}
_KINDS = {bare_name(kind): kind for kind in MoveKind}
_STATUSES = {bare_name(status): status for status in Status}
_STATUS_UNDER = {"roll": Status.ROLLING, "stop": Status.STOPPED} | {name: Status(name) for name in HAZARDS[:3]}


def card_name(card: object) -> str:
    """The canonical name of a card given as text, or as its miles."""
    if type(card) is str and card in CARD_NAMES:
        return card
    given, card = card, str(card) if type(card).__module__ == "milesolver._core.cards" else plain(card)
    if isinstance(card, str):
        distance = _DISTANCE.fullmatch(folded(short_text(card, CardError)))
        name = distance[1] if distance else _CARDS.get(bare := bare_name(card)) or _with_family(bare)
    elif hasattr(card, "__index__") and not isinstance(card, bool) and getattr(card, "shape", ()) == ():
        name = quoted(operator.index(card))
    elif card is None:
        raise not_given("a card is missing: it must be a Card, text or a number of miles", given)
    else:
        raise TypeError(f"a card must be a Card, text or a number of miles, not {type_name(card)}")
    if name not in CARD_NAMES:
        hint = _hint(str(card)) if name is None else ": mileage is 25, 50, 75, 100 or 200"
        raise CardError(f"{quoted(card)} is not a card{hint}")
    return name


def _with_family(bare: str) -> str | None:
    """The card in a name such as `botte prioritaire` or `roll (remedy)`."""
    bare = re.sub("[():]", "", bare)
    for word, family in _FAMILIES.items():
        if (name := _CARDS.get(bare.removeprefix(word).removesuffix(word))) in family:
            return name
    return None


def names_starting(text: str) -> list[str]:
    """The cards whose names start so. The English names come first, then the French, and then all other spellings."""
    start = bare_name(text)
    for spellings in (_OTHER_NAMES, _FRENCH_NAMES, _CARDS):
        if names := {_CARDS[bare] for bare in map(bare_name, spellings) if start and bare.startswith(start)}:
            return sorted(names, key=CARD_NAMES.index)
    return []


def _hint(text: str) -> str:
    if sum(word in MILEAGE or bare_name(word) in _CARDS for word in text.split()) > 1:
        return ": put commas between cards"
    # A short other name is near too many words: `cash` is no accident, nor `driver` a roll.
    spellings = {bare_name(other): other for other, name in _SPELLINGS.items() if other == name or len(other) > 5}
    if not (near := near_spelling(bare_name(text), spellings)):
        return ""
    other, name = spellings[near], _CARDS[near]
    return f": did you mean {name}?" if other == name else f": did you mean {other}, which is {name}?"


def listed(what: str, items: Any) -> list[Any]:
    """The items of an iterable, which is not read for ever if it is endless."""
    if type(items) not in (list, tuple):
        refuse_table(what, items)
        if isinstance(items := items_of(plain(items)), _NOT_LISTS) or not isinstance(items, Iterable):
            raise TypeError(f"{what} must be a list or the like, not {type_name(items)}")
        if isinstance(items, set | frozenset) and len(items) > 1:
            raise TypeError(f"{what} must be in order, and a set has none; give a list")
    found = list(islice(items, DECK_SIZE + 1))
    if len(found) > DECK_SIZE:
        raise PositionError(f"there are more than {DECK_SIZE} {what}")
    return found


def listed_cards(cards: object) -> list[Any]:
    """Each card of an iterable, or of text with commas between them, still unread.

    A set comes in card order. An empty cell, such as NaN, is no cards.
    """
    if type(cards) not in (list, tuple, str) and cards is not None:
        cards = () if is_missing(cards) else plain(cards)
        if (pairs := labelled(cards)) and all(is_card(label) and not is_card(value) for label, value in pairs):
            raise TypeError("cards must be a list or the like, not a Series keyed by cards; list each card held")
        if any(isinstance(label, str) for label, _ in pairs):
            HEADINGS.check_cards({label: [value] for label, value in pairs})
    if isinstance(cards, str):
        text = short_text(cards, CardError).replace("\ufeff", "")
        cards = printed_value(text)
        if not isinstance(cards, list) or not all(type(card) in (str, int) for card in cards):
            cards = cards if isinstance(cards, str) else text
    if isinstance(cards, str):
        cards = filter(None, map(str.strip, re.split(r"[,;\n，；、､،]", cards)))
    elif isinstance(cards, set | frozenset):
        cards = sorted(listed("cards", list(cards)), key=lambda card: CARD_NAMES.index(card_name(card)))
    return listed("cards", cards)


def is_card(card: object) -> bool:
    try:
        card_name(card)
    except (ValueError, TypeError):
        return False
    return True


def read_status(status: object) -> Status:
    """A status by its name, or by the name of the card that shows it."""
    if not isinstance(status, str) and not isinstance(status := plain(status), str):
        raise TypeError(f"status must be text, not {type(status).__name__}")
    if status in _STATUSES:
        return _STATUSES[status]
    bare = bare_name(short_text(status, PositionError))
    if found := _STATUSES.get(bare) or _STATUS_UNDER.get(_CARDS.get(bare, "")):
        return found
    raise PositionError(f"{quoted(status)} is not a status: choose from {', '.join(Status)}")


def check_move(kind: object, card: str | None, target: object) -> tuple[MoveKind, int | None]:
    """Refuse parts that make no move in any position. Returns the kind and the target."""
    if not isinstance(kind, str):
        raise TypeError(f"a move's kind must be text, not {type(kind).__name__}")
    found = kind if isinstance(kind, MoveKind) else _KINDS.get(bare_name(short_text(kind, malformed)))
    if found is None:
        raise malformed(f"{quoted(kind)} is not a kind of move: choose from {', '.join(MoveKind)}")
    if (card is None) == (found in (MoveKind.PLAY, MoveKind.DISCARD, MoveKind.COUP_FOURRE)):
        raise malformed(f"{found} needs a card" if card is None else f"{found} takes no card")
    if found == MoveKind.COUP_FOURRE and card not in SAFETIES:
        raise malformed(f"a coup_fourre is made with a safety, not {card}")
    if found == MoveKind.PLAY and card in HAZARDS:
        if target is None:
            raise malformed(f"a hazard needs the side that it is played on, as in 'play {card} @1'")
        return found, whole_number("target", target, 0, 3, error=malformed)
    if target is not None:
        raise malformed(f"'{move_text(found, card, None)}' takes no target: only the play of a hazard does")
    return found, None


def split_move(text: object) -> tuple[MoveKind, str | None, int | None]:
    """The kind, card and target of `KIND [CARD] [@TARGET]`."""
    if not isinstance(text, str):
        raise TypeError(f"a move must be text, not {type_name(text)}")
    parts = _MOVE.fullmatch(folded(short_text(text, malformed)))
    if not parts:
        raise malformed(f"{quoted(text)} is not a move: write KIND [CARD] [@TARGET], as in 'play stop @1'")
    try:
        card = card_name(parts[2].strip()) if parts[2].strip() else None
    except CardError as error:
        raise malformed(f"{quoted(text)} is not a move: {error}") from None
    kind, target = check_move(parts[1], card, None if parts[3] is None else int(parts[3]))
    return kind, card, target


def move_text(kind: str, card: str | None, target: int | None) -> str:
    return " ".join(filter(None, (kind, card, None if target is None else f"@{target}")))
