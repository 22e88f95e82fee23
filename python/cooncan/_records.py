"""`Record`: one deal as a small text file."""

from _cardkit.storage.headings import Heading
from _cardkit.storage.records import BaseRecord
from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._game import GAME
from cooncan._rules import Rules
from cooncan._text.notation import read_cards


class Record(BaseRecord[State, Move]):
    """One deal as dealt, with its moves. `str(record)` is the text that `write` stores and `parse` reads.

    `start` is a deal before any move, `moves` are `Move`s or their texts, and `names` are by seat. `states` runs from
    `start` to the position after the last move. Raises `IllegalMoveError`, with its number, for a move that is refused.

    >>> record = Record(State.deal(3), ["pass", "decline"], names=["Ana", "Luis"])
    >>> Record.parse(str(record)).states[-1].upcard
    Card('QS')
    """

    _game = GAME

    @staticmethod
    def _write_deal(start: State) -> dict[str, str]:
        lines = {f"hand {seat}": str(hand) for seat, hand in enumerate(start.hands)}
        lines["stock"] = " ".join(str(card) for card in (start.upcard, *start.stock) if card is not None)
        return lines | {"dead": str(start.dead)} if start.dead else lines

    @staticmethod
    def _read_deal(heading: Heading, rules: Rules) -> State:
        named: list[int] = []

        def read(text: str) -> list[int]:
            cards = read_cards(text)
            named.extend(cards)
            CardSet(named)  # refuses a card that an earlier line has
            return cards

        hands = [heading.take(f"hand {seat}", read) for seat in range(rules.players)]
        return State.from_cards(hands, heading.take("stock", read), rules, dead=heading.take("dead", read, ""))
