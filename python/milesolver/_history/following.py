"""What one seat can tell of an event in the mileage games, and which events it must refuse."""

from _cardkit.errors import PositionError
from _cardkit.history.events import AnyEvent
from _cardkit.history.steps import Due
from milesolver._core.moves import Move
from milesolver._core.steps import Step
from milesolver._kinds import EventKind, MoveKind, Phase

_IMPLIED = {EventKind.DRAW: MoveKind.DRAW, EventKind.RESHUFFLE: MoveKind.DRAW, EventKind.TAKE: MoveKind.TAKE}


def next_due(step: Step, told: AnyEvent | None) -> Due | None:
    """Another's automatic safety is hidden until it is told. So is the first seat, which may be any in a series."""
    if step.unseen_drawer is not None and step.spare_stock < 0:
        return EventKind.SAFETY, step.unseen_drawer, (), 0
    if told is None or told.seat is None or told.kind not in (EventKind.DRAW, EventKind.SAFETY, EventKind.MOVE):
        return step.led_by(0).due
    if told.kind is EventKind.SAFETY and step.may_show(told.seat):
        return EventKind.SAFETY, told.seat, (), 0
    return step.led_by(told.seat).due


def implied_move(step: Step, told: AnyEvent) -> Move | None:
    if told.kind not in _IMPLIED or not step.rules.draw_discard:
        return None
    view = step.situation()
    return Move(_IMPLIED[told.kind]) if view.phase == Phase.DRAW and told.seat in (None, view.to_move) else None


def follow(step: Step, event: AnyEvent) -> Step:
    if event.move is not None:
        return step.play(event.move)
    if event.kind is EventKind.SAFETY and event.seat != step.seat:
        return step.showing(event.seat or 0, event.cards[0]).take()
    if event.kind is EventKind.TAKE:
        return step.take()
    after = (step.led_by(event.seat or 0) if event.kind is EventKind.DRAW else step).take(event.cards)
    if event.kind is EventKind.DRAW and event.cards and after.spare_stock < 0:
        raise PositionError("only safeties are left in the stock")
    return after
