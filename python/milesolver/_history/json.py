"""The fields of a stored state or view. Cards and moves are their text, so that a person can read the file."""

import re
from collections.abc import Iterable
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.storage.json_format import exact_fields
from _cardkit.wording import quoted
from milesolver._core.cards import Card
from milesolver._core.cars import Car
from milesolver._core.state import State, View, restore_state, restore_view
from milesolver._kinds import Phase
from milesolver._series import Series
from milesolver._text.dicts import SeriesDict, series_dict
from milesolver._text.headings import CAR_FIELDS
from milesolver._text.notation import listed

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
STATE_FIELDS: tuple[str, ...] = (*_FACE_UP, "hands", "stock", "seed")
VIEW_FIELDS: tuple[str, ...] = (*_FACE_UP, "seat", "hand", "hand_sizes", "stock_size", "played")
LATER_FIELDS: dict[str, int] = {"reshuffled": 3, "guessed": 3, "series": 3, "taken": 4}


def fields_of(situation: State | View) -> dict[str, Any]:
    face_up = {
        "rules": situation.rules._stored(),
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
        "reshuffled": _names(situation._reshuffled),
        "guessed": _names(getattr(situation, "_guessed", None) or ()),
        "taken": list(map(_names, situation.taken)) if any(situation.taken) else None,
        "series": situation.series and series_dict(situation.series),
    }
    if isinstance(situation, View):
        own = {"seat": situation.seat, "hand": _names(situation.hand), "hand_sizes": situation.hand_sizes}
        return face_up | own | {"stock_size": situation.stock_size, "played": _names(situation.played)}
    # The seed is text because many JSON readers would round a 64-bit number.
    hidden = {"hands": list(map(_names, situation.hands)), "stock": _names(situation.stock)}
    return face_up | hidden | {"seed": str(situation._seed)}


def _names(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def restore(fields: dict[str, Any]) -> State | View:
    if (series := fields.get("series")) is None:
        return _restored(fields)
    series = exact_fields("the series", series, SeriesDict.__required_keys__)
    return _restored(fields)._with_series(Series(fields["rules"], **series))


def _restored(fields: dict[str, Any]) -> State | View:
    if fields["phase"] not in list(Phase):
        raise PositionError(f"{quoted(fields['phase'])} is not a phase")
    fields = fields | {
        "cars": [Car(**exact_fields("a car", car, CAR_FIELDS)) for car in listed("cars", fields["cars"])]
    }
    if fields["attack"] is not None:
        attack = exact_fields("the attack", fields["attack"], ("seat", "hazard"))
        fields["attack"] = attack["seat"], attack["hazard"]
    if "seat" not in fields and fields.get("guessed"):
        raise PositionError("a state has every card known, so none is guessed")
    if "seat" in fields:
        return restore_view(fields["rules"], fields, fields["history"])
    if not isinstance(seed := fields["seed"], str) or not re.fullmatch("[0-9]{1,20}", seed) or int(seed) >= 2**64:
        raise PositionError(f"the seed must be a 64-bit number in quotes, not {quoted(seed)}")
    return restore_state(fields["rules"], fields | {"seed": int(seed)}, fields["history"])
