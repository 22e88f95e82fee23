"""Pictures of cards, cars and whole tables."""

from collections.abc import Iterable
from typing import SupportsIndex

from _cardkit.arguments import whole_number
from _cardkit.display.drawing import BACK, CARD_HEIGHT, GAP, at, fan, picture, seat_label, spread, stock, words
from _cardkit.wording import counted
from milesolver._core.cards import Card, to_cards
from milesolver._core.cars import Car
from milesolver._core.state import State, View
from milesolver._kinds import Phase
from milesolver._pictures.faces import card_name, face
from milesolver._pictures.road import ROAD_HEIGHT, ROAD_WIDTH, car_in_words, road
from milesolver._rules import EXTENDED_GOAL
from milesolver._text.notation import DECK_MILES

_MARGIN = 24

_Row = tuple[str, float, str]  # what is drawn, its height, and the same in words


def svg(
    value: Card | Car | View | State | str | Iterable[Card | str | SupportsIndex],
    *,
    goal: int | None = None,
    side: int = 0,
) -> str:
    """Return a picture of a card, several cards, a `Car`, a `View` or a `State`, as SVG text.

    Cards may be given as text. A view's picture shows only what its seat may know, and a state's shows every hand.
    `goal` is the length of the road for a `Car` by itself, and is 1000 unless the car has gone further. `side`, from
    0 to 3, gives it that side's colour. The picture needs no other file, and its `<title>` says in words what it shows.
    A notebook shows the text as the picture.

    >>> svg(Car(325, "flat_tire"), goal=700)
    '<svg ...<title>325 of 700 miles, flat tire</title>...</svg>'
    """
    if isinstance(value, Car):
        goal = max(EXTENDED_GOAL, value.miles) if goal is None else goal
        goal = whole_number("goal", goal, 25, DECK_MILES)
        return picture(
            car_in_words(value, goal), road(value, goal, whole_number("side", side, 0, 3)), ROAD_WIDTH, ROAD_HEIGHT
        )
    if goal is not None or side:
        raise TypeError(f"{'side' if goal is None else 'goal'} is only for a picture of a Car")
    if isinstance(value, State | View):
        return _table(value)
    cards = (value,) if isinstance(value, Card) else to_cards(value)
    return picture(_names(cards), *spread([face(card) for card in cards], 7))


def _names(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, cards)) or "no cards"


def _table(position: State | View) -> str:
    """Each side's hands and car, with the viewer's side at the bottom and the stock above it."""
    sides, players = len(position.cars), position.rules.players
    own = position.seat if isinstance(position, View) else 0
    rows: list[_Row] = []
    for side in ((own + step) % sides for step in range(1, sides)):
        rows += [*(_seat(position, seat) for seat in range(side, players, sides)), _car(position, side)]
    partners = [seat for seat in range(own % sides, players, sides) if seat != own]
    rows += [_middle(position), _car(position, own % sides), *(_seat(position, seat) for seat in (*partners, own))]
    drawn, top = "", 16.0
    for row, height, _ in rows:
        drawn, top = drawn + at(_MARGIN, top, row), top + height + 12
    title = " ".join(told for _, _, told in rows)
    return picture(title, drawn, ROAD_WIDTH + 2 * _MARGIN, top + 12, cloth=True)


def _car(position: State | View, side: int) -> _Row:
    car, goal = position.cars[side], position.goal
    return road(car, goal, side), ROAD_HEIGHT, f"Side {side}: {car_in_words(car, goal)}."


def _seat(position: State | View, seat: int) -> _Row:
    name, to_move = f"Seat {seat}", seat == position.to_move
    if isinstance(position, View) and seat != position.seat:
        size = position.hand_sizes[seat]
        backs, width = fan([BACK] * size, 60)
        drawn = seat_label(0, 36, f"{name}: {counted(size, 'card')}", to_move)
        return drawn + at(ROAD_WIDTH - width * 0.4, 0, backs, scale=0.4), 56, f"{name} holds {counted(size, 'card')}."
    hand = position.hand if isinstance(position, View) else position.hands[seat]
    label = seat_label(0, 18, f"{name} (you)" if isinstance(position, View) else name, to_move)
    drawn = label + at(0, 30, spread([face(card) for card in hand], 7)[0])
    return drawn, CARD_HEIGHT + 30, f"{name} holds {_names(hand)}."


def _middle(position: State | View) -> _Row:
    size = position.stock_size if isinstance(position, View) else len(position.stock)
    top, turn = position.discards[-1:], _turn(position)
    drawn = words(0, 22, f"Stock: {size}", 20) + at(0, 34, stock(size), scale=0.8)
    drawn += words(130, 22, f"Discards: {len(position.discards)}", 20)
    drawn += at(130, 34, face(top[0]) if top else GAP, scale=0.8) + words(ROAD_WIDTH, 98, turn, 22, anchor="end")
    return drawn, 154, f"Stock: {size}. Last discard: {_names(top) if top else 'none'}. {turn}."


def _turn(position: State | View) -> str:
    seat, winner = position.to_move, position.winner
    won = "completed the trip" if position.cars[winner or 0].miles >= position.goal else "won as the nearest"
    return {
        Phase.PLAY: f"Seat {seat} is to play",
        Phase.RESPOND: f"Seat {seat} may answer with a coup fourré",
        Phase.EXTEND: f"Seat {seat} may finish or extend",
        Phase.DRAW: f"Seat {seat} may draw or take",
        Phase.OVER: "Nobody completed the trip" if winner is None else f"Side {winner} {won}",
    }[position.phase]
