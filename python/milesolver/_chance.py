"""The game with chance as a player: what a seat sees of each turn, and other deals that would have looked the same."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from _cardkit.game import Turn
from milesolver._core.cards import Card
from milesolver._core.cars import automatic_cards
from milesolver._core.knowledge import Knowledge
from milesolver._core.moves import Move
from milesolver._rules import Rules
from milesolver._text.notation import CARD_NAMES, DECK_SIZE


def _is_hidden(card: int, receiver: int | None, seat: int, rules: Rules) -> bool:
    return receiver != seat and CARD_NAMES[card] not in map(str, automatic_cards(rules))


def show_cards(turn: Turn, seat: int) -> str:
    drawn: dict[int | None, list[str]] = defaultdict(list)
    for card, receiver in zip(turn.cards, turn.receivers, strict=True):
        drawn[receiver].append("?" if _is_hidden(card, receiver, seat, turn.state.rules) else CARD_NAMES[card])
    return "; ".join(f"{receiver} draws {' '.join(sorted(names))}" for receiver, names in drawn.items())


def redeal(turns: Sequence[Turn], seat: int, random: Random) -> list[tuple[Move | None, bytes]]:
    """Each stock in turn is a pile: the seat can tell what cards it had, but not who drew which."""
    rules, stock_size = turns[0].state.rules, DECK_SIZE
    piles: list[list[Card]] = [[]]
    trail: list[tuple[int, int | Card]] = []
    for before, turn in zip([turns[0], *turns], turns, strict=False):
        # A card that its seat was known to have taken tells nothing of the draws.
        if (
            turn.mover is not None
            and turn.mover != seat
            and turn.move.card not in (None, *before.state.taken[turn.mover])
        ):
            trail.append((turn.mover, turn.move.card))
        for place, (card, receiver) in enumerate(zip(turn.cards, turn.receivers, strict=True)):
            if place == stock_size:
                piles.append([])
            if receiver is not None and _is_hidden(card, receiver, seat, rules):
                piles[-1].append(Card(CARD_NAMES[card]))
                trail.append((receiver, len(piles) - 1))
        stock_size = turn.state.view(seat).stock_size
    piles[-1] += [card for card in turns[-1].state.stock if card not in automatic_cards(rules)]
    tries = (_knowledge(piles, trail, len(piles) * part // 4) for part in range(5))
    draws = iter(next(known for known in tries if known.fits).draws(random.getrandbits(64)))

    def redrawn(card: int, receiver: int | None) -> int:
        return CARD_NAMES.index(str(next(draws))) if _is_hidden(card, receiver, seat, rules) else card

    return [(None, bytes(map(redrawn, turn.cards, turn.receivers))) for turn in turns]


def _knowledge(piles: list[list[Card]], trail: list[tuple[int, int | Card]], kept: int) -> Knowledge:
    """The first `kept` piles go as they really did, which serves where a stalled game is too tangled to deal afresh."""
    real, rest, steps = list(map(iter, piles)), [[] if index < kept else pile for index, pile in enumerate(piles)], []
    for seat, what in trail:
        steps.append((seat, what))
        if isinstance(what, int) and what < kept:
            steps[-1] = seat, len(rest)
            rest.append([next(real[what])])
    return Knowledge(rest, steps, len(piles) - 1)
