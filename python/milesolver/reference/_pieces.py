"""The deck and the cars, and the checks on those that users give."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from _cardkit.arguments import flag, whole_number
from _cardkit.errors import PositionError
from milesolver._rules import Rules, checked_rules
from milesolver._text.notation import CARD_NAMES, SAFETIES, card_name, listed, listed_cards, read_status

Car = dict[str, Any]
Cards = tuple[str, ...]

MENDS = {"gas": "out_of_gas", "spare_tire": "flat_tire", "repairs": "accident"}
SAFETY_FOR = {
    "out_of_gas": "extra_tank",
    "flat_tire": "puncture_proof",
    "accident": "driving_ace",
    "speed_limit": "right_of_way",
    "stop": "right_of_way",
}
NEW_CAR: Car = {"miles": 0, "status": "stopped", "limited": False, "safeties": (), "two_hundreds": 0, "coups": 0}


def require(condition: object, problem: str) -> None:
    if not condition:
        raise PositionError(problem)


def deck_of(rules: Rules) -> Counter[str]:
    deck = Counter({"25": 10, "50": 10, "75": 10, "100": 12, "200": 4})
    deck.update(gas=6, spare_tire=6, repairs=6, end_of_limit=6, roll=14)
    deck.update(SAFETIES)
    deck.update(out_of_gas=3, flat_tire=3, accident=3, speed_limit=4, stop=5)
    if checked_rules(rules).short_deck:
        deck.subtract(SAFETY_FOR.keys())
    return deck


def side_count(rules: Rules) -> int:
    return {2: 2, 3: 3, 4: 4 if rules.singly else 2, 6: 3}[rules.players]


def driven(car: Car, rules: Rules) -> int:
    """Those of a car's miles that mileage cards gave."""
    plain = len(car["safeties"]) - car["coups"]
    return int(car["miles"] - rules.safety_miles * plain - rules.coup_miles * car["coups"])


def read_cards(cards: object) -> Cards:
    return tuple(card_name(card) for card in listed_cards(cards))


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=CARD_NAMES.index))


def with_right_of_way(car: Car) -> Car:
    """A car with right of way is never stopped and never limited."""
    if "right_of_way" not in car["safeties"]:
        return car
    return car | {"limited": False, "status": "rolling" if car["status"] == "stopped" else car["status"]}


def read_car(fields: object) -> Car:
    """A dict of any of a car's fields, or a `Car`."""
    fields = fields.to_dict() if hasattr(fields, "to_dict") else fields
    if not isinstance(fields, Mapping) or not fields.keys() <= NEW_CAR.keys():
        raise TypeError(f"a car must be a dict with keys among {', '.join(NEW_CAR)}")
    car = NEW_CAR | dict(fields)
    for name, most in (("miles", 3500), ("two_hundreds", 4), ("coups", 4)):
        car[name] = whole_number(name, car[name], 0, most, error=PositionError)
    car["status"] = read_status(car["status"]).value
    car["limited"] = flag("limited", car["limited"])
    car["safeties"] = safeties = in_order(read_cards(() if car["safeties"] is None else car["safeties"]))
    require(set(safeties) <= set(SAFETIES) and len(set(safeties)) == len(safeties), f"{safeties} are not safeties")
    require(car["miles"] % 25 == 0, f"a car cannot have {car['miles']} miles")
    require(car["miles"] >= 200 * car["two_hundreds"], "a car has fewer miles than its 200s make")
    require(SAFETY_FOR.get(car["status"]) not in safeties, f"a car has {car['status']} beside its safety")
    require(car["coups"] <= len(safeties), "a car has more coups than safeties")
    return with_right_of_way(car)


def read_goal(goal: object, rules: Rules) -> int:
    miles = rules.goal if goal is None else whole_number("goal", goal, 0, error=PositionError)
    require(miles == rules.goal or (rules.extension and miles == 1000), f"these rules have no goal of {miles}")
    return miles


def read_cars_in_play(cars: object, rules: Rules, goal: int) -> tuple[Car, ...]:
    found = tuple(read_car(car) for car in listed("cars", cars))
    require(len(found) == side_count(rules), f"these rules have {side_count(rules)} sides, not {len(found)}")
    for car in found:
        require(car["miles"] < goal, f"a car with {car['miles']} miles is not short of the goal")
        require(car["two_hundreds"] <= two_hundreds_allowed(rules), "a car has more 200s than the cap")
        require(not (car["coups"] and rules.auto_safeties), "automatic safeties make no coups")
        require(driven(car, rules) >= 200 * car["two_hundreds"], "a car lacks the miles that its safeties give")
    return found


def two_hundreds_allowed(rules: Rules) -> int:
    return 4 if rules.max_two_hundreds is None else rules.max_two_hundreds


def check_no_safety(cards: Iterable[str], rules: Rules) -> None:
    require(not (rules.auto_safeties and set(cards) & set(SAFETIES)), "an automatic safety is never held or discarded")


def check_copies(cards: Iterable[str], cars: Sequence[Car], deck: Counter[str]) -> None:
    named = list(cards)
    for car in cars:
        named += [*car["safeties"], *["200"] * car["two_hundreds"], *["speed_limit"] * car["limited"]]
        if car["status"] in MENDS.values():
            named.append(car["status"])
    for card, count in Counter(named).items():
        require(count <= deck[card], f"there are {count} of {card}; the deck has {deck[card]}")
