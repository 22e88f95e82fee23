"""States and views as JSON. Cards and moves are stored as their text, so that a person can read the file."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

from _cardkit.storage.json_format import check_history, checked_events, exact_fields, from_json, read_rules, to_json
from cooncan._rules import STANDARD, Rules

if TYPE_CHECKING:
    from cooncan._core.state import Situation, State, View

T = TypeVar("T")

Stored = tuple[T, T | None, list[str] | None]  # the position, a state's start, and the events

VERSION = 2
_FACE_UP = ("rules", "phase", "to_move", "giver", "upcard", "melds", "dead", "history")
_STATE = (*_FACE_UP, "hands", "stock")
_VIEW = (*_FACE_UP, "seat", "hand")
_NOT_IN_START = ("rules", "history")


def table_text(melds: Iterable[object]) -> str:
    return " / ".join(map(str, melds))


def write_state(state: "State") -> str:
    """Events that follow from the start and the history are left out."""
    start = state.start
    past = {"start": start and _state_fields(start, _NOT_IN_START), "events": list(map(str, (start or state).events))}
    return to_json("cooncan state", VERSION, _state_fields(state) | past)


def write_view(view: "View") -> str:
    own = {"seat": view.seat, "hand": str(view.hand), "events": list(map(str, view.events))}
    return to_json("cooncan view", VERSION, _face_up(view) | own)


def read_state(text: str, restore: Callable[..., T]) -> Stored[T]:
    def build(fields: dict[str, Any]) -> Stored[T]:
        state, start = _read(fields, _STATE, restore), _read_start(fields)
        return state, _read(start, _STATE, restore) if start else None, checked_events(fields["events"], start)

    return from_json(text, "cooncan state", VERSION, _STATE, build, {"start": 2, "events": 2})


def read_view(text: str, restore: Callable[..., T]) -> Stored[T]:
    def build(fields: dict[str, Any]) -> Stored[T]:
        return _read(fields, _VIEW, restore), None, checked_events(fields["events"])

    return from_json(text, "cooncan view", VERSION, _VIEW, build, {"events": 2})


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


def _state_fields(state: "State", leaving_out: tuple[str, ...] = ()) -> dict[str, object]:
    hidden = {"hands": [str(hand) for hand in state.hands], "stock": " ".join(map(str, state.stock))}
    return {name: value for name, value in (_face_up(state) | hidden).items() if name not in leaving_out}


def _read_start(fields: dict[str, Any]) -> dict[str, Any] | None:
    """The start as the fields of a stored state."""
    if fields["start"] is None:
        return None
    start = exact_fields("the start", fields["start"], set(_STATE) - set(_NOT_IN_START))
    return start | {"rules": fields["rules"], "history": []}


def _read(fields: dict[str, Any], names: Iterable[str], restore: Callable[..., T]) -> T:
    check_history(fields["history"])
    return restore(**{name: fields[name] for name in names} | {"rules": read_rules(Rules, fields["rules"])})
