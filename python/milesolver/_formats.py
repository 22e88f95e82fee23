"""States and views as JSON."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

from _cardkit.errors import PositionError
from _cardkit.storage.json_format import check_history, checked_events, exact_fields, from_json, read_rules, to_json
from _cardkit.wording import quoted
from milesolver._kinds import Phase
from milesolver._notation import listed
from milesolver._rules import Rules

if TYPE_CHECKING:
    from milesolver._core.cards import Card
    from milesolver._core.state import Situation, State, View

T = TypeVar("T")

Stored = tuple[T, T | None, list[str] | None]  # the position, a state's start, and the events

VERSION = 2

_FACE_UP = (
    "rules",
    "phase",
    "to_move",
    "cars",
    "goal",
    "extended_by",
    "attack",
    "turns",
    "discards",
    "drawn",
    "history",
)
_CAR = ("miles", "status", "limited", "safeties", "two_hundreds", "coups")
_STATE = (*_FACE_UP, "hands", "stock", "seed")
_VIEW = (*_FACE_UP, "seat", "hand", "hand_sizes", "stock_size", "played")
_NOT_IN_START = ("rules", "history")


def write_state(state: State) -> str:
    """Events that follow from the start and the history are left out."""
    start = state.start
    past = {"start": start and _state_fields(start, _NOT_IN_START), "events": list(map(str, (start or state).events))}
    return to_json("milesolver state", VERSION, _state_fields(state) | past)


def write_view(view: View) -> str:
    own = {"seat": view.seat, "hand": _names(view.hand), "hand_sizes": view.hand_sizes, "stock_size": view.stock_size}
    seen = {"played": _names(view.played), "events": list(map(str, view.events))}
    return to_json("milesolver view", VERSION, _face_up(view) | own | seen)


def read_state(text: str, restore: Callable[[Rules, dict[str, Any]], T]) -> Stored[T]:
    def read(fields: dict[str, Any]) -> T:
        return restore(_read_face_up(fields), fields | {"seed": _read_seed(fields["seed"])})

    def build(fields: dict[str, Any]) -> Stored[T]:
        state, start = read(fields), _read_start(fields)
        return state, read(start) if start else None, checked_events(fields["events"], start)

    return from_json(text, "milesolver state", VERSION, _STATE, build, {"start": 2, "events": 2})


def read_view(text: str, restore: Callable[[Rules, dict[str, Any]], T]) -> Stored[T]:
    def build(fields: dict[str, Any]) -> Stored[T]:
        return restore(_read_face_up(fields), fields), None, checked_events(fields["events"])

    return from_json(text, "milesolver view", VERSION, _VIEW, build, {"events": 2})


def _names(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def _face_up(situation: Situation) -> dict[str, object]:
    return {
        "rules": asdict(situation.rules),
        "phase": situation.phase,
        "to_move": situation.to_move,
        "cars": [car._fields() for car in situation.cars],
        "goal": situation.goal,
        "extended_by": situation.extended_by,
        "attack": situation._attack and {"seat": situation._attack[0], "hazard": str(situation._attack[1])},
        "turns": situation._turns,
        "discards": _names(situation.discards),
        "drawn": situation.drawn and str(situation.drawn),
        "history": [(seat, str(move)) for seat, move in situation.history],
    }


def _state_fields(state: State, leaving_out: tuple[str, ...] = ()) -> dict[str, object]:
    # The seed is text because many JSON readers would round a 64-bit number.
    hidden = {"hands": list(map(_names, state.hands)), "stock": _names(state.stock), "seed": str(state._seed)}
    return {name: value for name, value in (_face_up(state) | hidden).items() if name not in leaving_out}


def _read_start(fields: dict[str, Any]) -> dict[str, Any] | None:
    """The start as the fields of a stored state."""
    if fields["start"] is None:
        return None
    start = exact_fields("the start", fields["start"], set(_STATE) - set(_NOT_IN_START))
    return start | {"rules": fields["rules"], "history": []}


def _read_face_up(fields: dict[str, Any]) -> Rules:
    """Check the fields that both formats have, in place, and return the rules."""
    if fields["phase"] not in list(Phase):
        raise PositionError(f"{quoted(fields['phase'])} is not a phase")
    fields["cars"] = [exact_fields("a car", car, _CAR) for car in listed("cars", fields["cars"])]
    if fields["attack"] is not None:
        attack = exact_fields("the attack", fields["attack"], ("seat", "hazard"))
        fields["attack"] = attack["seat"], attack["hazard"]
    check_history(fields["history"])
    return read_rules(Rules, fields["rules"])


def _read_seed(seed: object) -> int:
    if not isinstance(seed, str) or not re.fullmatch("[0-9]{1,20}", seed) or int(seed) >= 2**64:
        raise PositionError(f"the seed must be a 64-bit number in quotes, not {quoted(seed)}")
    return int(seed)
