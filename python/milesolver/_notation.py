"""Reads the names of cards, statuses and moves as people type them. The core and the reference both use it."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from _cardkit.arguments import short_text, whole_number
from _cardkit.errors import CardError, PositionError
from _cardkit.wording import quoted
from milesolver._kinds import MoveKind, Status
from milesolver._refusals import malformed

MILEAGE = ("25", "50", "75", "100", "200")
REMEDIES = ("gas", "spare_tire", "repairs", "end_of_limit", "roll")
SAFETIES = ("extra_tank", "puncture_proof", "driving_ace", "right_of_way")
HAZARDS = ("out_of_gas", "flat_tire", "accident", "speed_limit", "stop")
CARD_NAMES = MILEAGE + REMEDIES + SAFETIES + HAZARDS  # card order


# The core counts the cards, in `kernel/deck.pxd`. These limits on input are checked against it.
DECK_SIZE, DECK_MILES, HAND_SIZE = 106, 3500, 6

_NOT_LISTS = (str, bytes, bytearray, Mapping)
_OTHER_NAMES = {
    "gas": "gasoline, fuel, petrol, essence",
    "spare_tire": "spare, spare tyre, spare wheel, roue de secours",
    "repairs": "repair, reparations, reparation",
    "end_of_limit": "end limit, end of speed limit, fin de limite, fin de limite de vitesse, fin de limitation, "
    "fin de limitation de vitesse",
    "roll": "go, drive, green light, feu vert, roulez",
    "extra_tank": "spare tank, fuel tank, gas tank, fuel truck, tanker, citerne, citerne d'essence, camion-citerne",
    "puncture_proof": "puncture-proof tire, puncture-proof tires, increvable",
    "driving_ace": "ace driver, as du volant",
    "right_of_way": "emergency vehicle, prioritaire, vehicule prioritaire, priorite",
    "out_of_gas": "out of fuel, out of gasoline, out of petrol, empty tank, panne d'essence, panne",
    "flat_tire": "flat, flat tyre, puncture, crevaison, creve",
    "accident": "crash",
    "speed_limit": "limit, limite de vitesse, limitation de vitesse, limitation, limite",
    "stop": "red light, feu rouge",
}
_SEPARATORS = re.compile(r"[\s_.'`‘’ʼ\-‐-―\ufeff\u200b]+")
_DISTANCE = re.compile(r"([0-9]+)[\s_-]*(?:km|kms|kilomet(?:er|re)s?|mi|miles?|bornes?)?")
_MOVE = re.compile(r"(coup[\s_-]*fourre|[a-z]+)(?![a-z])([^@]*)(?:@\s*([0-9]{1,9}))?")


def folded(text: str) -> str:
    """Without case, accents or the space around it."""
    letters = unicodedata.normalize("NFKD", text.replace("´", "'").replace("\ufeff", "")).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()


def bare_name(text: str) -> str:
    return _SEPARATORS.sub("", folded(text))


_CARDS = {bare_name(other): name for name, others in _OTHER_NAMES.items() for other in (name, *others.split(","))}
_KINDS = {bare_name(kind): kind for kind in MoveKind}
_STATUSES = {bare_name(status): status for status in Status}
_STATUS_UNDER = {"roll": Status.ROLLING, "stop": Status.STOPPED} | {name: Status(name) for name in HAZARDS[:3]}


def card_name(card: object) -> str:
    """The canonical name of a card given as text, or as its miles."""
    if isinstance(card, str):
        if card in CARD_NAMES:
            return str(card)
        distance = _DISTANCE.fullmatch(folded(short_text(card, CardError)))
        name = distance[1] if distance else _CARDS.get(bare_name(card))
    elif hasattr(card, "__index__") and not isinstance(card, bool):
        name = quoted(operator.index(card))
    else:
        raise TypeError(f"a card must be a Card, text or a number of miles, not {type(card).__name__}")
    if name not in CARD_NAMES:
        hint = _hint(str(card)) if name is None else ": mileage is 25, 50, 75, 100 or 200"
        raise CardError(f"{quoted(card)} is not a card{hint}")
    return name


def _hint(text: str) -> str:
    from difflib import get_close_matches

    if sum(word in MILEAGE or bare_name(word) in _CARDS for word in text.split()) > 1:
        return ": put commas between cards"
    near = get_close_matches(bare_name(text)[:40], _CARDS, n=1, cutoff=0.75)
    return f": did you mean {_CARDS[near[0]]}?" if near else ""


def listed(what: str, items: Any) -> list[Any]:
    """The items of an iterable, which is not read for ever if it is endless."""
    if type(items) not in (list, tuple) and (isinstance(items, _NOT_LISTS) or not isinstance(items, Iterable)):
        raise TypeError(f"{what} must be a list or the like, not {type(items).__name__}")
    found = list(islice(items, DECK_SIZE + 1))
    if len(found) > DECK_SIZE:
        raise PositionError(f"there are more than {DECK_SIZE} {what}")
    return found


def listed_cards(cards: object) -> list[Any]:
    """Each card of an iterable, or of text with commas between them, still unread."""
    if isinstance(cards, str):
        parts = re.split(r"[,;\n]", short_text(cards, CardError).replace("\ufeff", ""))
        cards = filter(None, map(str.strip, parts))
    return listed("cards", cards)


def read_status(status: object) -> Status:
    """A status by its name, or by the name of the card that shows it."""
    if not isinstance(status, str):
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
        return found, whole_number("target", target, 0, 2, error=malformed)
    if target is not None:
        raise malformed(f"'{move_text(found, card, None)}' takes no target: only the play of a hazard does")
    return found, None


def split_move(text: object) -> tuple[MoveKind, str | None, int | None]:
    """The kind, card and target of `KIND [CARD] [@TARGET]`."""
    if not isinstance(text, str):
        raise TypeError(f"a move must be text, not {type(text).__name__}")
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
