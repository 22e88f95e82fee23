"""Conquian as the shared code knows it, and its `Event`."""

from collections.abc import Sequence
from typing import Any

from _cardkit._core.replay import event_dict
from _cardkit.game import Game, Shape
from _cardkit.history.events import AnyEvent, BaseEvent
from _cardkit.input.frames import is_missing
from cooncan import _chance
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State, View
from cooncan._core.steps import Step
from cooncan._history import following, json
from cooncan._kinds import EventKind, MoveKind, Phase, Refusal
from cooncan._rules import Rules, mexican
from cooncan._text.dicts import EventDict

_HIDDEN_GIVE = Move(MoveKind.GIVE)


class Event(BaseEvent[EventKind, Card, Move]):
    """One thing that happened in a deal. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    >>> turned = Event.parse("0 turn seven of clubs")
    >>> turned.kind, turned.seat, turned.cards
    ('turn', 0, (Card('7C'),))
    >>> Event.parse("1 decline").move
    Move.parse('decline')
    """

    __slots__ = ()

    def to_dict(self) -> EventDict:
        """Return the event's `text` and its parts, as plain values."""
        found: EventDict = event_dict(self)
        return found


class Conquian(Game[Rules, State, View, Move]):
    package, title, winner_noun, between_cards = "cooncan", "Conquian (Coon Can)", "seat", " "
    card_names = tuple(map(str, ~CardSet()))
    state_fields, view_fields = json.STATE_FIELDS, json.VIEW_FIELDS
    shapes = {
        EventKind.DEAL: Shape(True, 7, 10, private=True),
        EventKind.RECEIVE: Shape(True, 1, 1, private=True),
        EventKind.TURN: Shape(True, 1, 1),
        EventKind.MOVE: Shape(True),
        EventKind.DEAD: Shape(False, 1, 25),
        EventKind.END: Shape(None),
    }
    presets = {"standard": Rules, "mexican": mexican}
    rules_class, state_class, view_class, move_class, event_class, step_class = Rules, State, View, Move, Event, Step
    event_kinds, move_kinds, refusals = EventKind, MoveKind, Refusal

    fields_of = staticmethod(json.fields_of)
    restore = staticmethod(json.restore)
    next_due = staticmethod(following.next_due)
    follow = staticmethod(following.follow)
    show_cards = staticmethod(_chance.show_cards)
    redeal = staticmethod(_chance.redeal)

    def read_cards(self, cards: Any) -> list[Card]:
        return [] if cards is not None and is_missing(cards) else list(CardSet(cards))

    def seen_by(self, events: list[AnyEvent], view: View) -> list[AnyEvent]:
        """A gift is seen when it is received. Only where that went unrecorded does the give itself show it."""
        seen = super().seen_by(events, view)
        if view.rules.exchange:
            is_open = view.phase != Phase.EXCHANGE and all(event.kind is not EventKind.RECEIVE for event in events)
            in_sight = view.seat, (view.seat - 1) % view.rules.players if is_open else None
            for place, event in enumerate(seen):
                if event.move and event.move.kind is MoveKind.GIVE and event.seat not in in_sight:
                    seen[place] = Event._of_move(event.seat, _HIDDEN_GIVE)
        return seen

    def seen_move(self, move: Move) -> Move:
        return _HIDDEN_GIVE if move.kind is MoveKind.GIVE else move

    def deal_again(self, start: State, events: Sequence[AnyEvent]) -> State:
        stock = [card for card in (start.upcard, *start.stock) if card is not None]
        return State.from_cards(start.hands, stock, start.rules, dead=start.dead)

    def usual_move(self, view: View) -> Move | None:
        return _HIDDEN_GIVE if view.phase == Phase.EXCHANGE else None

    def longest(self, rules: Rules) -> tuple[int, int]:
        """A card is the upcard once, and then sees a move by each seat and a forced one, each of 4 actions at most."""
        return rules.players + 40 * (rules.players + 1) * 4, 40


GAME = Event._game = Conquian()
