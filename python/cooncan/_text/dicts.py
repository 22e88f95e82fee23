"""What `to_dict` returns: values that `json.dumps` takes, for showing. A card is its text. The keys are promised."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from _cardkit._core.replay import event_dict, history_dicts

if TYPE_CHECKING:  # the core imports this module
    from cooncan._core.cards import Card, CardSet
    from cooncan._core.melds import Arrangement
    from cooncan._core.state import View


class MoveDict(TypedDict):
    """A `Move` as plain values. `State.play` takes its `text`."""

    text: str
    kind: str
    melds: list[list[str]]
    card: str | None
    target: int | None


class EventDict(TypedDict):
    """An `Event` as plain values. `Event.parse` takes its `text`."""

    text: str
    kind: str
    seat: int | None
    cards: list[str]
    move: MoveDict | None


class ArrangementDict(TypedDict):
    """An `Arrangement` as plain values."""

    melds: list[list[str]]
    unmatched: list[str]
    points: int


class StepDict(TypedDict):
    """One entry of a view's `history`."""

    seat: int
    move: MoveDict


class ViewDict(TypedDict):
    """A `View` as plain values, with its legal moves."""

    seat: int
    rules: dict[str, int | bool]
    phase: str
    to_move: int | None
    giver: int | None
    upcard: str | None
    hand: list[str]
    hand_sizes: list[int]
    melds: list[list[list[str]]]
    dead: list[str]
    gone: list[str]
    unseen: list[str]
    stock_size: int
    legal_moves: list[MoveDict]
    history: list[StepDict]
    events: list[EventDict]
    is_over: bool
    winner: int | None
    returns: list[float]


def arrangement_dict(way: "Arrangement") -> ArrangementDict:
    return ArrangementDict(melds=_melds(way.melds), unmatched=_names(way.unmatched), points=way.points)


def view_dict(view: "View") -> ViewDict:
    return ViewDict(
        seat=view.seat,
        rules=view.rules._stored(),
        phase=view.phase.value,
        to_move=view.to_move,
        giver=view.giver,
        upcard=_name(view.upcard),
        hand=_names(view.hand),
        hand_sizes=list(view.hand_sizes),
        melds=list(map(_melds, view.melds)),
        dead=_names(view.dead),
        gone=_names(view.gone),
        unseen=_names(view.unseen),
        stock_size=view.stock_size,
        legal_moves=[move.to_dict() for move in view.legal_moves()],
        history=history_dicts(view.history),
        events=list(map(event_dict, view.events)),
        is_over=view.is_over,
        winner=view.winner,
        returns=list(view.returns),
    )


def _name(card: "Card | None") -> str | None:
    return None if card is None else str(card)


def _names(cards: "CardSet") -> list[str]:
    return str(cards).split()


def _melds(melds: "Iterable[CardSet]") -> list[list[str]]:
    return list(map(_names, melds))
