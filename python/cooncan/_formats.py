"""States and views as JSON. Cards and moves are stored as their text, so that a person can read the file."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

from _cardkit.storage.json_format import check_history, from_json, read_rules, to_json
from cooncan._rules import STANDARD, Rules

if TYPE_CHECKING:
    from cooncan._core.state import Situation, State, View

T = TypeVar("T")

VERSION = 1
_FACE_UP = ("rules", "phase", "to_move", "giver", "upcard", "melds", "dead", "history")


def table_text(melds: Iterable[object]) -> str:
    return " / ".join(map(str, melds))


def write_state(state: "State") -> str:
    hidden = {"hands": [str(hand) for hand in state.hands], "stock": " ".join(map(str, state.stock))}
    return to_json("cooncan state", VERSION, _face_up(state) | hidden)


def write_view(view: "View") -> str:
    return to_json("cooncan view", VERSION, _face_up(view) | {"seat": view.seat, "hand": str(view.hand)})


def read_state(text: str, restore: Callable[..., T]) -> T:
    return from_json(text, "cooncan state", VERSION, (*_FACE_UP, "hands", "stock"), lambda found: _read(found, restore))


def read_view(text: str, restore: Callable[..., T]) -> T:
    return from_json(text, "cooncan view", VERSION, (*_FACE_UP, "seat", "hand"), lambda found: _read(found, restore))


def describe(situation: "Situation", private: list[str], stock_size: int) -> str:
    """The `repr` of a state or a view."""
    parts = [f"phase={situation.phase!r}", f"to_move={situation.to_move}", f"upcard={situation.upcard}", *private]
    parts += [f"melds={[table_text(table) for table in situation.melds]}", f"stock_size={stock_size}"]
    if situation.rules != STANDARD:
        parts.append(f"rules={situation.rules!r}")
    return f"<{type(situation).__name__} {' '.join(parts)}>"


def _face_up(situation: "Situation") -> dict[str, object]:
    return {
        "rules": asdict(situation.rules),
        "phase": situation.phase,
        "to_move": situation.to_move,
        "giver": situation.giver,
        "upcard": situation.upcard and str(situation.upcard),
        "melds": [table_text(table) for table in situation.melds],
        "dead": str(situation.dead),
        "history": [[seat, str(move)] for seat, move in situation.history],
    }


def _read(found: dict[str, Any], restore: Callable[..., T]) -> T:
    check_history(found["history"])
    return restore(**found | {"rules": read_rules(Rules, found["rules"])})
