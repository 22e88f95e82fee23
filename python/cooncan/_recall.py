"""Conquian with chance as a player: what a seat sees of each turn, and other deals that would have looked the same."""

from collections.abc import Sequence
from random import Random

from _cardkit.envs.chance_tree import Bounds, Chance, Turn
from cooncan._core.cards import Card, CardSet
from cooncan._core.draws import deal_with, lowest_return, play_with
from cooncan._core.moves import Move
from cooncan._encoding import CARD_NAMES, ENCODING
from cooncan._kinds import MoveKind, Phase
from cooncan._rules import STANDARD, Rules


def _bounds(rules: Rules) -> Bounds:
    """A card is the upcard once, and then sees a move from each seat and a forced one. A move has 3 melds at most."""
    return Bounds(rules.players + 40 * (rules.players + 1) * 4, 40, lowest_return(rules), 1)


def _show_move(move: Move) -> str:
    return "give" if move.kind == MoveKind.GIVE else str(move)


def _show_cards(turn: Turn, seat: int) -> str:
    exchanged = turn.move is not None and turn.move.kind == MoveKind.GIVE and turn.state.phase != Phase.EXCHANGE
    news = [f"holds {turn.state.hands[seat]}"] if turn.move is None or exchanged else []
    if None in turn.receivers:
        news.append(f"turned {turn.state.upcard}")
    return ", ".join(news)


def _redeal(turns: Sequence[Turn], seat: int, random: Random) -> list[tuple[tuple[int, ...], bytes]]:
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

    path = [(turn.actions, turn.cards) for turn in turns]
    dealt = bytes(int(card) for hand in hands for card in hand)
    path[0] = (), dealt + turns[0].cards[len(dealt) :]
    for place, gift in enumerate(gifts, 1):
        path[place] = (ENCODING.action_names(rules).index(f"give {gift}"),), turns[place].cards
    return path


CHANCE = Chance(
    "Conquian (Coon Can)", STANDARD, (2, 4), CARD_NAMES, deal_with, play_with, _bounds, _show_move, _show_cards, _redeal
)
