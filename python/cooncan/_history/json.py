"""The fields of a stored state or view. Cards and moves are their text, so that a person can read the file."""

from collections.abc import Iterable
from typing import Any

from _cardkit.errors import PositionError
from cooncan._core.cards import Card, CardSet
from cooncan._core.state import State, View, restore_state, restore_view
from cooncan._kinds import MoveKind, Phase

_FACE_UP = ("rules", "phase", "to_move", "giver", "upcard", "melds", "dead", "history")
STATE_FIELDS: tuple[str, ...] = (*_FACE_UP, "hands", "stock")
VIEW_FIELDS: tuple[str, ...] = (*_FACE_UP, "seat", "hand")


def table_text(melds: Iterable[object]) -> str:
    return " / ".join(map(str, melds))


def fields_of(situation: State | View) -> dict[str, Any]:
    face_up = {
        "rules": situation.rules._stored(),
        "phase": situation.phase,
        "to_move": situation.to_move,
        "giver": situation.giver,
        "upcard": situation.upcard and str(situation.upcard),
        "melds": [table_text(table) for table in situation.melds],
        "dead": str(situation.dead),
        "history": [[seat, str(move)] for seat, move in situation.history],
    }
    if isinstance(situation, View):
        return face_up | {"seat": situation.seat, "hand": str(situation.hand)}
    return face_up | {"hands": list(map(str, situation.hands)), "stock": " ".join(map(str, situation.stock))}


def restore(fields: dict[str, Any]) -> State | View:
    situation = restore_view(**fields) if "seat" in fields else restore_state(**fields)
    rules = situation.rules
    for giver, move in fields["history"][: rules.players * rules.exchange]:  # gifts come first, or it was refused
        if move.kind == MoveKind.GIVE and not _may_have_given(situation, giver, move.card):
            gift = move.card or "a hidden card"
            raise PositionError(f"the history says that seat {giver} gave {gift}, which the position rules out")
    return situation


def _may_have_given(situation: State | View, giver: int, gift: Card | None) -> bool:
    """A gift stays in its giver's hand until the exchange ends, and then in the next hand until it is shown."""
    in_exchange, receiver = situation.phase == Phase.EXCHANGE, (giver + 1) % situation.rules.players
    holder = giver if in_exchange else receiver
    if gift is None:
        return not in_exchange or (isinstance(situation, View) and giver != situation.seat)
    tabled = (card for table in situation.melds for meld in table for card in meld)
    is_shown = not in_exchange and (gift in situation.dead | CardSet(tabled) or gift == situation.upcard)
    if isinstance(situation, State):
        return is_shown or gift in situation.hands[holder]
    if holder == situation.seat:
        return is_shown or gift in situation.hand
    return giver == situation.seat and (is_shown or (gift not in situation.hand and situation.hand_sizes[holder] > 0))
