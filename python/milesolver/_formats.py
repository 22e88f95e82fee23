"""States and views as JSON."""

import re
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from _cardkit import stored
from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError, quoted
from milesolver._core.cards import Card, to_cards
from milesolver._core.cars import Car
from milesolver._core.state import State, restore
from milesolver._core.view import View
from milesolver._kinds import Phase
from milesolver._notation import listed
from milesolver._rules import Rules
from milesolver._views import HAND_SIZE, build_view, unseen_cards

VERSION = 1

_PUBLIC = (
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
_STATE = (*_PUBLIC, "hands", "stock", "seed")
_VIEW = (*_PUBLIC, "seat", "hand", "hand_sizes", "stock_size", "played")


def state_to_json(state: State) -> str:
    # The seed is text because many JSON readers would round a 64-bit number.
    hidden = {"hands": list(map(_names, state.hands)), "stock": _names(state.stock), "seed": str(state._seed)}
    return stored.to_json("milesolver state", VERSION, _public_fields(state) | hidden)


def view_to_json(view: View) -> str:
    own = {"seat": view.seat, "hand": _names(view.hand), "hand_sizes": view.hand_sizes, "stock_size": view.stock_size}
    return stored.to_json("milesolver view", VERSION, _public_fields(view) | own | {"played": _names(view.played)})


def state_from_json(text: str) -> State:
    return stored.from_json(text, "milesolver state", VERSION, _STATE, _read_state)


def view_from_json(text: str) -> View:
    return stored.from_json(text, "milesolver view", VERSION, _VIEW, _read_view)


def _names(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def _public_fields(table: State | View) -> dict[str, object]:
    return {
        "rules": asdict(table.rules),
        "phase": table.phase,
        "to_move": table.to_move,
        "cars": [car._fields() for car in table.cars],
        "goal": table.goal,
        "extended_by": table.extended_by,
        "attack": table._attack and {"seat": table._attack[0], "hazard": str(table._attack[1])},
        "turns": table._turns,
        "discards": _names(table.discards),
        "drawn": table.drawn and str(table.drawn),
        "history": [(seat, str(move)) for seat, move in table.history],
    }


def _read_public(fields: dict[str, Any]) -> Rules:
    """Turn the fields that both formats have into values, in place."""
    if fields["phase"] not in list(Phase):
        raise PositionError(f"{quoted(fields['phase'])} is not a phase")
    names = Car()._fields()
    fields["cars"] = [Car(**stored.exact_fields("a car", car, names)) for car in listed("cars", fields["cars"])]
    if fields["attack"] is not None:
        attack = stored.exact_fields("the attack", fields["attack"], ("seat", "hazard"))
        fields["attack"] = attack["seat"], attack["hazard"]
    stored.check_history(fields["history"])
    return stored.read_rules(Rules, fields["rules"])


def _read_state(fields: dict[str, Any]) -> State:
    rules, seed = _read_public(fields), fields["seed"]
    if not isinstance(seed, str) or not re.fullmatch("[0-9]{1,20}", seed) or int(seed) >= 2**64:
        raise PositionError(f"the seed must be a 64-bit number in quotes, not {quoted(seed)}")
    return restore(rules, fields | {"seed": int(seed)}, fields["history"])


def _read_view(fields: dict[str, Any]) -> View:
    rules, hand = _read_public(fields), to_cards(fields["hand"])
    seat = whole_number("seat", fields["seat"], 0, rules.players - 1, error=PositionError)
    sizes = [
        whole_number("a hand size", size, 0, HAND_SIZE + 1, error=PositionError)
        for size in listed("hand sizes", fields["hand_sizes"])
    ]
    if len(sizes) != rules.players or sizes[seat] != len(hand):
        raise PositionError(f"the hand sizes {quoted(sizes)} do not fit {rules.players} players and this hand")
    if fields["drawn"] is not None and fields["to_move"] != seat:
        raise PositionError("a view shows the drawn card only to the seat that drew it")
    unseen = unseen_cards(rules, fields["cars"], hand, to_cards(fields["discards"]), to_cards(fields["played"]))
    view = build_view(rules, fields, fields["history"], seat=seat, hand=hand, hand_sizes=sizes, unseen=unseen)
    if whole_number("stock_size", fields["stock_size"], 0, error=PositionError) != view.stock_size:
        raise PositionError(f"the cards leave {view.stock_size} for the stock, not {quoted(fields['stock_size'])}")
    return view
