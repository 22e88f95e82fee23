"""What may be played on a turn, what it does to a car, and the score."""

from collections.abc import Iterable, Mapping, Sequence

from _cardkit.arguments import flag, whole_number
from _cardkit.errors import PositionError
from milesolver._rules import THOUSAND_MILER, Rules
from milesolver._text.notation import HAZARDS, MILEAGE, SAFETIES, listed
from milesolver.reference._pieces import (
    MENDS,
    SAFETY_FOR,
    Car,
    check_copies,
    check_no_safety,
    deck_of,
    in_order,
    read_car,
    read_cards,
    read_cars_in_play,
    read_goal,
    require,
    two_hundreds_allowed,
    with_right_of_way,
)


def legal_moves(
    hand: object, car: Car, opponents: Car | Iterable[Car], rules: Rules = THOUSAND_MILER, *, goal: int | None = None
) -> list[str]:
    """Return the text of every play and discard of a hand. The mover is side 0.

    >>> reference.legal_moves("roll, 100", {"miles": 300, "status": "rolling"}, {})
    ['play 100', 'discard 100', 'discard roll']
    """
    deck, cards, goal = deck_of(rules), read_cards(hand), read_goal(goal, rules)
    others = (
        [opponents] if isinstance(opponents, Mapping) or hasattr(opponents, "miles") else listed("opponents", opponents)
    )
    cars = read_cars_in_play([car, *others], rules, goal)
    require(1 <= len(cards) <= 7, f"a hand has 1 to 7 cards, not {len(cards)}")
    check_no_safety(cards, rules)
    check_copies(cards, cars, deck)
    return turn_moves(cards, cars, 0, rules, goal)


def turn_moves(hand: Iterable[str], cars: Sequence[Car], side: int, rules: Rules, goal: int) -> list[str]:
    cards = in_order(set(hand))
    moves = [f"play {card}" for card in cards if can_play(card, cars[side], rules, goal)]
    for step in range(1, len(cars)):
        target = (side + step) % len(cars)
        moves += [f"play {card} @{target}" for card in cards if can_attack(card, cars[target])]
    return moves + [f"discard {card}" for card in cards]


def can_play(card: str, car: Car, rules: Rules, goal: int) -> bool:
    if card in MILEAGE:
        return bool(
            car["status"] == "rolling"
            and not (rules.exact and car["miles"] + int(card) > goal)
            and not (car["limited"] and int(card) > rules.speed_limit)
            and not (card == "200" and car["two_hundreds"] >= two_hundreds_allowed(rules))
        )
    if card == "roll":
        return bool(car["status"] == "stopped")
    if card == "end_of_limit":
        return bool(car["limited"])
    return card in SAFETIES or MENDS.get(card) == car["status"]


def can_attack(card: str, car: Car) -> bool:
    if card not in HAZARDS or SAFETY_FOR[card] in car["safeties"]:
        return False
    return not car["limited"] if card == "speed_limit" else car["status"] == "rolling"


def after_card(car: Car, card: str, rules: Rules) -> Car:
    """A car once a card has been played on it, by its own side or another."""
    mended = "stopped" if rules.roll_after_remedy else "rolling"
    changes: Car
    if card in MILEAGE:
        changes = {"miles": car["miles"] + int(card), "two_hundreds": car["two_hundreds"] + (card == "200")}
    elif card in ("speed_limit", "end_of_limit"):
        changes = {"limited": card == "speed_limit"}
    elif card in HAZARDS:
        changes = {"status": "stopped" if card == "stop" else card}
    elif card in SAFETIES:
        changes = {"safeties": in_order([*car["safeties"], card]), "miles": car["miles"] + rules.safety_miles}
        if SAFETY_FOR.get(car["status"]) == card:
            changes["status"] = "rolling" if rules.safety_restarts else mended
    else:
        changes = {"status": "rolling" if card == "roll" else mended}
    return with_right_of_way(car | changes)


def score(
    cars: Iterable[Car], *, winner: int | None = None, stock_empty: bool = False, extended_by: int | None = None
) -> tuple[dict[str, int], ...]:
    """Return each side's score sheet. `winner` completed the trip, and `extended_by` extended it."""
    found = [read_car(car) for car in listed("cars", cars)]
    require(1 <= len(found) <= 4, f"there are 1 to 4 cars, not {len(found)}")
    flag("stock_empty", stock_empty)
    check_copies((), found, deck_of(THOUSAND_MILER))
    miles = [car["miles"] for car in found]
    for name, side in (("winner", winner), ("extended_by", extended_by)):
        if side is not None:
            require(miles[whole_number(name, side, 0, len(found) - 1, error=PositionError)], f"{name} has no miles")
    require(extended_by is None or max(miles) <= 1000, "a car is past the extended goal")
    if winner is not None:
        require(sum(other >= miles[winner] for other in miles) == 1, "the winner is not ahead")
        require(extended_by is None or miles[winner] == 1000, "an extended trip is won at 1000 miles")

    sheets = []
    for side, car in enumerate(found):
        won = side == winner
        if extended_by is None:
            extension_won = False
        else:
            extension_won = side == extended_by if winner == extended_by else side != extended_by
        sheet = {
            "miles": car["miles"],
            "safeties": 100 * len(car["safeties"]) + 300 * (len(car["safeties"]) == 4),
            "coups": 300 * car["coups"],
            "trip": 400 * won,
            "delayed": 300 * (won and stock_empty),
            "safe_trip": 300 * (won and car["two_hundreds"] == 0),
            "shutout": 500 * won * miles.count(0),
            "extension": 200 * extension_won,
        }
        sheets.append(sheet | {"total": sum(sheet.values())})
    return tuple(sheets)
