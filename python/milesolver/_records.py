"""`Record`: one hand as a small text file."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from _cardkit.errors import PositionError
from _cardkit.storage.headings import Heading
from _cardkit.storage.records import BaseRecord
from milesolver._core.cards import Card, to_cards
from milesolver._core.cars import Car, full_deck
from milesolver._core.moves import Move
from milesolver._core.state import State, open_with, restore_state
from milesolver._game import GAME
from milesolver._kinds import Phase
from milesolver._rules import Rules


class Record(BaseRecord[State, Move]):
    """One hand as dealt, with its moves. `str(record)` is the text that `write` stores and `parse` reads.

    `start` is a deal before any move, `moves` are `Move`s or their texts, and `names` are by seat. `states` runs from
    `start` to the position after the last move. Raises `IllegalMoveError`, with its number, for a move that is refused.

    >>> start = State.deal(3)
    >>> Record.parse(str(Record(start, start.legal_moves()[:1]))).states[0] == start
    True
    """

    _game = GAME

    @staticmethod
    def _write_deal(start: State) -> dict[str, str]:
        """The table as the first player finds it: after the draw, and with automatic safeties laid."""
        lines = {f"hand {seat}": _listed(hand) for seat, hand in enumerate(start.hands)}
        lines |= {f"safeties {side}": _listed(car.safeties) for side, car in enumerate(start.cars) if car.safeties}
        lines |= {"first": str(start.to_move), "drawn": str(start.drawn), "stock": _listed(start.stock)}
        return lines | {"seed": str(start._seed)} if start.rules.reshuffle else lines

    @staticmethod
    def _read_deal(heading: Heading, rules: Rules) -> State:
        hands = [heading.take(f"hand {seat}", to_cards) for seat in range(rules.players)]
        cars = [
            heading.take(f"safeties {side}", partial(_opening_car, rules), "") if rules.auto_safeties else Car()
            for side in range(rules._sides)
        ]
        stock = heading.take("stock", to_cards)
        named = Counter(card for cards in (*hands, stock, *(car.safeties for car in cars)) for card in cards)
        if missing := Counter(full_deck(rules)) - named:
            raise PositionError(f"the whole deck must be named, but it lacks {_listed(missing)}")
        fields = {
            "hands": hands,
            "cars": cars,
            "stock": stock,
            "to_move": heading.take_number("first"),
            "drawn": heading.take("drawn", Card),
            "seed": heading.take_number("seed") if rules.reshuffle else 0,
        }
        return _dealt(restore_state(rules, fields | _NOTHING_PLAYED, ()))


_NOTHING_PLAYED = {"phase": Phase.PLAY, "discards": (), "goal": None, "extended_by": None, "attack": None, "turns": 0}


def _opening_car(rules: Rules, safeties: str) -> Car:
    return Car(rules.safety_miles * len(to_cards(safeties)), safeties=safeties)


def _dealt(start: State) -> State:
    """Gives an opening its events. A record does not say how a safety came, so its side's first seat is dealt it."""
    hands, drawn = [list(hand) for hand in start.hands], []
    with suppress(ValueError):  # hands of other sizes were not dealt
        assert start.to_move is not None
        assert start.drawn is not None
        hands[start.to_move].remove(start.drawn)
        for hand, car in zip(hands, start.cars, strict=False):
            drawn += hand[: len(car.safeties)]
            hand[: len(car.safeties)] = car.safeties
        return open_with(start.to_move, hands, [*drawn, start.drawn, *start.stock], start.rules, start._seed)
    return start


def _listed(cards: Iterable[Card]) -> str:
    return ", ".join(map(str, cards))
