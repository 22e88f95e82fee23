"""Views that are built from a description, not taken from a state.

Each is checked by building one state that it could be a view of, so that there is one set of checks.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from _cardkit.errors import PositionError
from milesolver._core.cards import Card, to_cards
from milesolver._core.cars import Car, full_deck
from milesolver._core.moves import Move
from milesolver._core.positions import legal_moves
from milesolver._core.state import restore
from milesolver._core.view import View
from milesolver._kinds import Phase, Status
from milesolver._notation import HAZARDS, MILEAGE, SAFETIES, listed
from milesolver._rules import EXTENDED_GOAL, Rules, checked_rules

HAND_SIZE = 6


def view_from_table(
    hand: Any, cars: Any, discards: Any, played: Any, goal: int | None, extended_by: int | None, rules: Rules
) -> View:
    hand, discards, cars = to_cards(hand), to_cards(discards), listed("cars", cars)
    if not cars:
        raise PositionError("there are no cars: list your own, then each other side's")
    extended = extended_by is not None and checked_rules(rules).extension
    legal_moves(hand, cars[0], cars[1:], rules, goal=EXTENDED_GOAL if extended else goal)  # checks hand, cars and rules
    if played is None:
        played = _account_for(cars, Counter(map(str, unseen_cards(rules, cars, hand, discards))))
    unseen = unseen_cards(rules, cars, hand, discards, to_cards(played))

    # The other hands are full unless the cards have run out, and then they have gone down evenly in turn.
    in_hands = min(sum(_may_be_held(card, rules) for card in unseen), HAND_SIZE * (rules.players - 1))
    sizes = [len(hand), *((in_hands + place) // (rules.players - 1) for place in reversed(range(rules.players - 1)))]
    fields = {"cars": cars, "discards": discards, "goal": goal, "extended_by": extended_by}
    fields |= {"phase": Phase.PLAY, "to_move": 0, "drawn": None, "attack": None, "turns": 0}
    return build_view(rules, fields, (), seat=0, hand=hand, hand_sizes=sizes, unseen=unseen)


def build_view(
    rules: Rules,
    fields: dict[str, Any],
    history: Iterable[tuple[int, Move | str]],
    *,
    seat: int,
    hand: Sequence[Card],
    hand_sizes: Sequence[int],
    unseen: Sequence[Card],
) -> View:
    """`fields` are the public ones of a stored state."""
    loose = [card for card in unseen if _may_be_held(card, rules)]
    if sum(hand_sizes) - len(hand) > len(loose):
        raise PositionError(f"the other hands hold more than the {len(loose)} unseen cards that could be in them")
    hands = [hand if other == seat else [loose.pop() for _ in range(size)] for other, size in enumerate(hand_sizes)]
    stock = loose + [card for card in unseen if not _may_be_held(card, rules)]
    return restore(rules, fields | {"hands": hands, "stock": stock, "seed": 0}, history).view(seat)


def unseen_cards(rules: Rules, cars: Iterable[Car], *seen: Iterable[Card]) -> list[Card]:
    deck = Counter(full_deck(rules))
    named = Counter(card for cards in (*seen, *(car.safeties for car in cars)) for card in cards)
    for card in named - deck:
        raise PositionError(f"there are {named[card]} of {card}; the deck has {deck[card]}")
    return list((deck - named).elements())


def _may_be_held(card: Card, rules: Rules) -> bool:
    return not (rules.auto_safeties and str(card) in SAFETIES)


def _account_for(cars: Sequence[Car], free: Counter[str]) -> list[str]:
    """Cards that explain the cars: their 200s, their hazards, a roll for each that has started, and their miles."""
    cards = []
    for car in cars:
        cards += ["200"] * car.two_hundreds + ["speed_limit"] * car.limited
        if car.status in HAZARDS:
            cards.append(car.status.value)
        started = car.miles > 0 or car.status != Status.STOPPED
        if started and Card("right_of_way") not in car.safeties and cards.count("roll") < free["roll"]:
            cards.append("roll")
    needs = tuple(car.miles - 200 * car.two_hundreds for car in cars)
    mileage = _share_out(needs, tuple(free[name] for name in MILEAGE[:4]), set())
    if mileage is None:
        raise PositionError(
            "the mileage cards that are not in the hand or the discards cannot make the cars' miles; "
            "check each car's two_hundreds"
        )
    return cards + mileage


def _share_out(needs: tuple[int, ...], free: tuple[int, ...], failed: set[object]) -> list[str] | None:
    """Cards under 200 that make each of `needs`, taken from the most plentiful so that the rest stay in proportion."""
    if not needs:
        return []
    if needs[0] == 0:
        return _share_out(needs[1:], free, failed)
    if (needs, free) in failed or sum(needs) > sum(int(name) * n for name, n in zip(MILEAGE, free, strict=False)):
        return None
    for card in sorted(range(len(free)), key=lambda card: (-free[card], -card)):
        if free[card] and (miles := int(MILEAGE[card])) <= needs[0]:
            fewer = tuple(count - (other == card) for other, count in enumerate(free))
            if (rest := _share_out((needs[0] - miles, *needs[1:]), fewer, failed)) is not None:
                return [MILEAGE[card], *rest]
    failed.add((needs, free))
    return None
