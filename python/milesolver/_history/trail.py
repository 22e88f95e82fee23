"""Reads a view's events for what its reshuffles give away. `kernel/rules/trail.pxd` says what piles and trails are."""

from collections import Counter
from collections.abc import Sequence

from _cardkit.history.events import AnyEvent
from milesolver._core.cards import Card
from milesolver._core.knowledge import Knowledge
from milesolver._core.state import View
from milesolver._kinds import EventKind, MoveKind

MOST_EVENTS = 4000  # that are read: more than a game has with the usual `max_turns`


def knowledge_of(view: View) -> Knowledge | None:
    """Goes from the first reshuffle or, if no deal is found that fits, from ever later ones.

    That comes of events told wrongly, or of a game that has stalled, with a few cards going round among several hands.
    """
    if (events := _unknown_events(view)) is None:
        return None
    stocks = _stocks(view, events)
    starts = [index for index in stocks if index >= len(events) - MOST_EVENTS] or list(stocks)[-1:]
    for start in dict.fromkeys([*starts[:2], *starts[-16:][:1], *starts[-4:][:1], *starts[-1:]]):
        found = _followed(view, events[start:], [cards for index, cards in stocks.items() if index >= start])
        if found and found.fits:
            return found
    return None


def _unknown_events(view: View) -> Sequence[AnyEvent] | None:
    """The events, with the card blanked where another seat shows one that it was known to hold.

    None if they do not explain what the view gives as taken.
    """
    events, taken = list(view.events), [Counter[Card]() for _ in view.taken]
    for index, event in enumerate(events if view.rules.draw_discard else ()):
        if event.kind is EventKind.TAKE:
            taken[event.seat or 0].update(event.cards)
        elif event.move and event.cards and taken[event.seat or 0][event.cards[0]]:
            taken[event.seat or 0].subtract(event.cards)
            events[index] = event._of((event.kind, event.seat, (), event.move))
    return events if [+cards for cards in taken] == list(map(Counter, view.taken)) else None


def _stocks(view: View, events: Sequence[AnyEvent]) -> dict[int, list[Card]]:
    """The cards of each reshuffle, by its event's index. A built position's first discards are in no event."""
    stocks: dict[int, list[Card]] = {}
    discards: list[Card | None] = []
    hazard = None
    for index, event in enumerate(events):
        if event.kind is EventKind.RESHUFFLE:
            stocks[index], discards = list(filter(None, discards)), []
        elif event.move and event.move.kind is MoveKind.DISCARD:
            discards.append(event.move.card)
        elif event.move and event.move.target is not None:
            hazard = event.move.card
        elif event.move and event.move.kind is MoveKind.COUP_FOURRE and view.rules.discard_cancelled:
            discards.append(hazard)
        elif event.kind is EventKind.TAKE:
            del discards[-1:]
        elif event.kind is EventKind.DRAW and event.seat == view.seat and not event.cards:
            stocks.clear()  # in a sample, only one seat recalls its draws
    if stocks and view._reshuffled:
        stocks[max(stocks)] = list(view._reshuffled)
    return stocks


def _followed(view: View, events: Sequence[AnyEvent], stocks: Sequence[list[Card]]) -> Knowledge | None:
    """The events start with a reshuffle. Pile 0 is the other hands as it found them, which is worked out backwards."""
    known = Counter(card for seat, cards in enumerate(view.taken) if seat != view.seat for card in cards)
    piles = [Counter(view.unseen) - known]
    sizes = [size - len(cards) for size, cards in zip(view.hand_sizes, view.taken, strict=True)]
    trail: list[tuple[int, int | Card]] = []
    for event in events:
        if event.kind is EventKind.RESHUFFLE:
            piles.append(Counter(stocks[len(piles) - 1]))
        elif event.seat == view.seat:
            piles[-1].subtract(event.cards if event.kind is EventKind.DRAW else ())
        elif event.seat is not None and event.kind is EventKind.DRAW:
            trail.append((event.seat, len(piles) - 1))
            sizes[event.seat] -= 1
        elif event.seat is not None and event.cards and event.kind is not EventKind.TAKE:
            trail.append((event.seat, event.cards[0]))
            sizes[event.seat] += 1
            piles[0].update(event.cards)
    for pile in piles[1:]:
        piles[0].subtract(pile)
    if min(sizes) < 0 or any(-pile for pile in piles):
        return None
    held = [(seat, 0) for seat, size in enumerate(sizes) for _ in range(size * (seat != view.seat))]
    return Knowledge([list(pile.elements()) for pile in piles], [*held, *trail], len(piles) - 1)
