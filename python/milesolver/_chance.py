"""The game with chance as a player: what a seat sees of each turn, and other deals that would have looked the same."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from _cardkit.game import Turn
from milesolver._core.cars import automatic_cards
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
    """Each card that another seat has shown goes back into one of its earlier draws, and the rest are shuffled.

    A stock made by a reshuffle holds known cards, so no card may move from one stock to another.
    """
    rules = turns[0].state.rules
    cards = [bytearray(turn.cards) for turn in turns]
    # For each stock in turn, by seat: the hidden draws as (turn, place), and the cards not yet shown.
    draws: list[dict[int | None, list[tuple[int, int]]]] = [defaultdict(list)]
    unshown: list[dict[int | None, list[int]]] = [defaultdict(list)]
    stock_size = DECK_SIZE
    for number, turn in enumerate(turns):
        if turn.mover not in (None, seat) and turn.move.card is not None:
            shown = CARD_NAMES.index(str(turn.move.card))
            stock = next(stock for stock, held in enumerate(unshown) if shown in held[turn.mover])
            unshown[stock][turn.mover].remove(shown)
            free = draws[stock][turn.mover]
            then, place = free.pop(random.randrange(len(free)))
            cards[then][place] = shown
        for place, (card, receiver) in enumerate(zip(turn.cards, turn.receivers, strict=True)):
            if place == stock_size:
                draws.append(defaultdict(list))
                unshown.append(defaultdict(list))
            if _is_hidden(card, receiver, seat, rules):
                draws[-1][receiver].append((number, place))
                unshown[-1][receiver].append(card)
        stock_size = turn.state.view(seat).stock_size

    undrawn = (CARD_NAMES.index(str(card)) for card in turns[-1].state.stock)
    unshown[-1][None] = [card for card in undrawn if _is_hidden(card, None, seat, rules)]
    for places, held in zip(draws, unshown, strict=True):
        pool = sorted(card for some in held.values() for card in some)
        random.shuffle(pool)
        for then, place in sorted(draw for some in places.values() for draw in some):
            cards[then][place] = pool.pop()
    return [(None, bytes(drawn)) for drawn in cards]
