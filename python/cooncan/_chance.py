"""Conquian with chance as a player: what a seat sees of each turn, and other deals that would have looked the same."""

from collections.abc import Sequence
from random import Random

from _cardkit.game import Turn
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._kinds import MoveKind, Phase


def show_cards(turn: Turn, seat: int) -> str:
    exchanged = turn.move is not None and turn.move.kind == MoveKind.GIVE and turn.state.phase != Phase.EXCHANGE
    news = [f"holds {turn.state.hands[seat]}"] if turn.move is None or exchanged else []
    if None in turn.receivers:
        news.append(f"turned {turn.state.upcard}")
    return ", ".join(news)


def redeal(turns: Sequence[Turn], seat: int, random: Random) -> list[tuple[Move | None, bytes]]:
    """Cards only ever leave a hand, so a sample of the present, with what has left put back, gives the deal."""
    state, rules = turns[-1].state, turns[-1].state.rules
    sample = state.view(seat).sample(random.getrandbits(64))
    gifts: list[Card] = [move.card for _, move in sample.history if move.kind == MoveKind.GIVE]
    hands: list[CardSet] = list(sample.hands)
    if state.phase != Phase.EXCHANGE:
        first_hands = turns[len(gifts)].state.hands
        hands = [now | (first - true) for now, first, true in zip(hands, first_hands, state.hands, strict=True)]
        for giver, gift in enumerate(gifts):
            if gift is None:
                gifts[giver] = random.choice(list(hands[(giver + 1) % rules.players]))
        for giver, gift in enumerate(gifts):
            hands[giver] ^= CardSet([gift, gifts[giver - 1]])

    path: list[tuple[Move | None, bytes]] = [(None, turn.cards) for turn in turns]
    dealt = bytes(int(card) for hand in hands for card in hand)
    path[0] = None, dealt + turns[0].cards[len(dealt) :]
    for place, gift in enumerate(gifts, 1):
        path[place] = Move(MoveKind.GIVE, card=gift), turns[place].cards
    return path
