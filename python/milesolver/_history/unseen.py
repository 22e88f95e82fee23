"""Places the cards that a seat cannot see, so that a described view can be checked as a whole position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations_with_replacement
from typing import TYPE_CHECKING

from _cardkit.errors import PositionError
from milesolver._kinds import Status
from milesolver._text.notation import HAND_SIZE, HAZARDS, MILEAGE, REMEDIES

if TYPE_CHECKING:
    from milesolver._core.cards import Card
    from milesolver._core.cars import Car
    from milesolver._rules import Rules


def unseen_cards(deck: Iterable[Card], cars: Iterable[Car], *seen: Iterable[Card]) -> list[Card]:
    copies = Counter(deck)
    named = Counter(card for cards in (*seen, *(car.safeties for car in cars)) for card in cards)
    for card in named - copies:
        raise PositionError(f"there are {named[card]} of {card}; the deck has {copies[card]}")
    return list((copies - named).elements())


def other_hand_sizes(unseen: Sequence[Card], automatic: Sequence[Card], others: int) -> list[int]:
    """The other hands are full unless the cards have run out, and then they have gone down evenly in turn."""
    in_hands = min(sum(card not in automatic for card in unseen), HAND_SIZE * others)
    return [(in_hands + place) // others for place in reversed(range(others))]


def dealt_out(
    unseen: Sequence[Card],
    automatic: Sequence[Card],
    seat: int,
    hand: Sequence[Card],
    hand_sizes: Sequence[int],
    taken: Sequence[Sequence[Card]] = (),
) -> dict[str, object]:
    """The hidden fields of a stored state. No hand may hold an `automatic` card."""
    hands = [list(cards) for cards in taken or [()] * len(hand_sizes)]
    if len(hands) != len(hand_sizes) or any(len(cards) > size for cards, size in zip(hands, hand_sizes, strict=True)):
        raise PositionError("the cards that are given as taken do not fit the hands")
    hands[seat] = []
    known, loose = Counter(chain(*hands)), Counter(card for card in unseen if card not in automatic)
    for card in known - loose:
        raise PositionError(f"more of {card} are given as taken than are unseen")
    if sum(hand_sizes) - len(hand) > loose.total():
        raise PositionError(f"the other hands hold more than the {loose.total()} unseen cards that could be in them")
    rest, hands[seat] = list((loose - known).elements()), list(hand)
    for cards, size in zip(hands, hand_sizes, strict=True):
        cards += [rest.pop() for _ in range(size - len(cards))]
    return {"hands": hands, "stock": rest + [card for card in unseen if card in automatic], "seed": 0}


def likely_played(rules: Rules, cars: Sequence[Car], unseen: Iterable[Card], stock_size: int | None) -> list[str]:
    """Unseen cards that explain the cars, and that leave `stock_size` for the stock if that is known.

    Here the cars have only the miles that they have driven.
    """
    free = Counter(map(str, unseen))
    cards, spare = _account_for(cars, free, fewest=False), free.total() - HAND_SIZE * (rules.players - 1)
    if stock_size is None and spare <= _most_played(rules, cars, free):
        raise PositionError("the stock may be empty by now, so give the cards that were played, or the stock_size")
    if stock_size is None:
        return cards
    if stock_size == 0:
        raise PositionError(
            "with no stock, the cards that were played tell what the others hold, so give them as played"
        )
    if len(cards) > spare - stock_size:
        cards = _account_for(cars, free, fewest=True)
    played = Counter(cards)
    while played.total() < spare - stock_size and (more := _one_more(played, free)):
        played = more
    return list(played.elements())


def guessed_among(played: Iterable[str], cars: Sequence[Car]) -> list[str]:
    """Those of `likely_played` that might as well have been others: all but what the cars show."""
    return list((Counter(played) - Counter(_shown_by(cars, len(cars)))).elements())


def _one_more(played: Counter[str], free: Counter[str]) -> Counter[str] | None:
    """Adds a covered hazard or remedy, of the kind that has given the least share; or else splits a mileage card."""
    left = free - played
    if covered := [card for card in (*HAZARDS, *REMEDIES) if left[card]]:
        return played + Counter([max(covered, key=lambda card: free[card] / (2 * played[card] + 1))])
    for parts in map(Counter[str], combinations_with_replacement(MILEAGE[:3], 2)):
        whole = str(sum(map(int, parts.elements())))
        if played[whole] and parts <= left:
            return played - Counter([whole]) + parts
    return next((played + Counter([card]) for card in MILEAGE if left[card]), None)


def _most_played(rules: Rules, cars: Sequence[Car], free: Counter[str]) -> int:
    """A bound on the cards on the table: every hazard, a remedy for each, and the miles in the smallest cards."""
    hazards = sum(free[hazard] for hazard in HAZARDS)
    needed = {remedy: free[hazard] for hazard, remedy in zip(HAZARDS, REMEDIES, strict=True)}
    needed["roll"] = len(cars) + (hazards - free["speed_limit"] if rules.roll_after_remedy else free["stop"])
    count = hazards + sum(min(free[remedy], most) for remedy, most in needed.items())
    miles = sum(car.miles - 200 * car.two_hundreds for car in cars)
    for card in MILEAGE[:4]:
        used = min(free[card], miles // int(card))
        count, miles = count + used, miles - used * int(card)
    return count + sum(car.two_hundreds for car in cars)


def _shown_by(cars: Sequence[Car], rolls: int) -> list[str]:
    """The cars' 200s and hazards, and a roll for each that has started, while there are so many."""
    cards = []
    for car in cars:
        cards += ["200"] * car.two_hundreds + ["speed_limit"] * car.limited
        if car.status in HAZARDS:
            cards.append(car.status.value)
        started = car.miles > 0 or car.status != Status.STOPPED
        if started and "right_of_way" not in map(str, car.safeties) and cards.count("roll") < rolls:
            cards.append("roll")
    return cards


def _account_for(cars: Sequence[Car], free: Counter[str], *, fewest: bool) -> list[str]:
    """Cards that explain the cars: those that they show, and their miles."""
    needs = tuple(car.miles - 200 * car.two_hundreds for car in cars)
    mileage = _share_out(needs, tuple(free[name] for name in MILEAGE[:4]), fewest, set())
    if mileage is None:
        raise PositionError(
            "the mileage cards that are not in the hand or the discards cannot make the cars' miles; "
            "check each car's two_hundreds"
        )
    return _shown_by(cars, free["roll"]) + mileage


def _share_out(needs: tuple[int, ...], free: tuple[int, ...], fewest: bool, failed: set[object]) -> list[str] | None:
    """Cards under 200 that make each of `needs`: the largest, or else the most plentiful, to keep the proportions."""
    if not needs:
        return []
    if needs[0] == 0:
        return _share_out(needs[1:], free, fewest, failed)
    if (needs, free) in failed or sum(needs) > sum(int(name) * n for name, n in zip(MILEAGE, free, strict=False)):
        return None
    for card in sorted(range(len(free)), key=lambda card: (0 if fewest else -free[card], -card)):
        if free[card] and (miles := int(MILEAGE[card])) <= needs[0]:
            fewer = tuple(count - (other == card) for other, count in enumerate(free))
            if (rest := _share_out((needs[0] - miles, *needs[1:]), fewer, fewest, failed)) is not None:
                return [MILEAGE[card], *rest]
    failed.add((needs, free))
    return None
