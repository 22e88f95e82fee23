"""Names for the actions and the parts of an observation, which `src/milesolver/kernel/rules/encoding.pxd` lays out."""

from collections import Counter
from collections.abc import Iterable

from _cardkit.envs.encoding import Encoding, Field
from milesolver._core.cars import Car, full_deck
from milesolver._core.environment import Draft, Games, action_names
from milesolver._core.state import State, View
from milesolver._kinds import Phase, Refusal
from milesolver._rules import Rules
from milesolver._text.notation import CARD_NAMES, DECK_SIZE, HAND_SIZE, HAZARDS, SAFETIES

_ACTION_NAMES = action_names()


def _action_names(rules: Rules) -> tuple[str, ...]:
    """The hazards on a fourth car come after the usual actions, and then `draw` and `take`."""
    return _ACTION_NAMES[: None if rules.draw_discard else -2 if rules.singly else -2 - len(HAZARDS)]


def _fields(rules: Rules) -> list[Field]:
    kinds, goal = len(CARD_NAMES), rules._farthest // 25
    copies = max(Counter(full_deck(rules)).values())
    fields = [Field("hand", kinds, HAND_SIZE + 1), Field("discards", kinds, copies), Field("unseen", kinds, copies)]
    fields += [Field("phase", len(Phase) - 1), Field("hazard", len(HAZARDS)), Field("stock_size", 1, DECK_SIZE)]
    fields += [Field("goal", 1, goal), Field("turns_left", 1, 255)]
    fields += [Field("hand_sizes", 6, HAND_SIZE + 1), Field("to_move", 6), Field("attacker", 6)]
    for sides_on in range(rules._sides):
        car = [Field("miles", 1, goal), Field("troubles", len(HAZARDS)), Field("safeties", len(SAFETIES))]
        car += [Field("two_hundreds", 1, 4), Field("coups", 1, 4), Field("extended", 1), Field("winner", 1)]
        fields += [field._replace(name=f"{field.name}_{sides_on}") for field in car]
    if rules.draw_discard:
        fields += [Field("drawing", 1), Field("top_discard", kinds)]
        fields += [Field(f"taken_{seats_on}", kinds, HAND_SIZE + 1) for seats_on in range(rules.players)]
    return fields


def _listed(cards: Iterable[object]) -> str:
    return ", ".join(map(str, cards)) or "no cards"


def _describe_car(car: Car) -> str:
    extras = {"limited": car.limited, f"200s: {car.two_hundreds}": car.two_hundreds, f"coups: {car.coups}": car.coups}
    safeties = sorted(map(str, car.safeties))
    return _listed([f"{car.miles} miles", car.status, *safeties, *(text for text, shown in extras.items() if shown)])


def _describe(seen: State | View) -> list[str]:
    if isinstance(seen, State):
        hands, stock_size = list(map(_listed, seen.hands)), len(seen.stock)
    else:
        hands, stock_size = [f"{size} in hand" for size in seen.hand_sizes], seen.stock_size
        hands[seen.seat] = _listed(seen.hand)
    attack = f" to {seen._attack[1]} from seat {seen._attack[0]}" if seen._attack else ""
    extended = "" if seen.extended_by is None else f", extended by side {seen.extended_by}"
    return [
        f"{seen.phase}{attack}; goal {seen.goal}{extended}; {stock_size} in stock",
        *(f"{'>' if seat == seen.to_move else ' '} seat {seat}: {hand}" for seat, hand in enumerate(hands)),
        *(f"side {side}: {_describe_car(car)}" for side, car in enumerate(seen.cars)),
        f"discards: {_listed(seen.discards)}",
    ]


ENCODING = Encoding("milesolver", State.deal, Draft, Games, _action_names, _fields, _describe, Refusal)
