"""What `to_dict` returns: values that `json.dumps` takes, for showing. A card is its text. The keys are promised."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from _cardkit._core.replay import event_dict, history_dicts
from milesolver._score import ScoreDict

if TYPE_CHECKING:  # the core imports this module
    from milesolver._core.cards import Card
    from milesolver._core.cars import Car
    from milesolver._core.moves import Move
    from milesolver._core.state import View
    from milesolver._series import Series


class MoveDict(TypedDict):
    """A `Move` as plain values. `State.play` takes its `text`."""

    text: str
    kind: str
    card: str | None
    target: int | None


class EventDict(TypedDict):
    """An `Event` as plain values. `Event.parse` takes its `text`."""

    text: str
    kind: str
    seat: int | None
    cards: list[str]
    move: MoveDict | None


class CarDict(TypedDict):
    """A `Car` as plain values. `Car(**values)` makes it again."""

    miles: int
    status: str
    limited: bool
    safeties: list[str]
    two_hundreds: int
    coups: int


class StepDict(TypedDict):
    """One entry of a view's `history`."""

    seat: int
    move: MoveDict


class SeriesDict(TypedDict):
    """A view's `series`, without its rules."""

    target: int
    totals: list[int]
    hands_played: int


class ViewDict(TypedDict):
    """A `View` as plain values, with its legal moves."""

    seat: int
    rules: dict[str, int | bool | None]
    phase: str
    to_move: int | None
    hand: list[str]
    hand_sizes: list[int]
    drawn: str | None
    taken: list[list[str]]
    cars: list[CarDict]
    goal: int
    extended_by: int | None
    discards: list[str]
    played: list[str]
    unseen: list[str]
    stock_size: int
    legal_moves: list[MoveDict]
    history: list[StepDict]
    events: list[EventDict]
    is_over: bool
    winner: int | None
    returns: list[float]
    scores: list[ScoreDict]
    series: SeriesDict | None


def move_dict(move: "Move") -> MoveDict:
    return MoveDict(text=str(move), kind=move.kind.value, card=_name(move.card), target=move.target)


def car_dict(car: "Car") -> CarDict:
    return CarDict(
        miles=car.miles,
        status=car.status.value,
        limited=car.limited,
        safeties=_names(car.safeties),
        two_hundreds=car.two_hundreds,
        coups=car.coups,
    )


def series_dict(series: "Series") -> SeriesDict:
    return SeriesDict(target=series.target, totals=list(series.totals), hands_played=series.hands_played)


def view_dict(view: "View") -> ViewDict:
    return ViewDict(
        seat=view.seat,
        rules=view.rules._stored(),
        phase=view.phase.value,
        to_move=view.to_move,
        hand=_names(view.hand),
        hand_sizes=list(view.hand_sizes),
        drawn=_name(view.drawn),
        taken=list(map(_names, view.taken)),
        cars=list(map(car_dict, view.cars)),
        goal=view.goal,
        extended_by=view.extended_by,
        discards=_names(view.discards),
        played=_names(view.played),
        unseen=_names(view.unseen),
        stock_size=view.stock_size,
        legal_moves=list(map(move_dict, view.legal_moves())),
        history=history_dicts(view.history),
        events=list(map(event_dict, view.events)),
        is_over=view.is_over,
        winner=view.winner,
        returns=list(view.returns),
        scores=[score.to_dict() for score in view.scores],
        series=series_dict(view.series) if view.series else None,
    )


def _name(card: "Card | None") -> str | None:
    return None if card is None else str(card)


def _names(cards: "Iterable[Card]") -> list[str]:
    return list(map(str, cards))
