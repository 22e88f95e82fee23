"""Thousand Miler and Mille Bornes as the shared code knows them, and their `Event`."""

from collections.abc import Sequence

from _cardkit._core.replay import event_dict
from _cardkit.game import Game, Shape
from _cardkit.history.events import AnyEvent, BaseEvent
from _cardkit.storage.headings import Heading
from milesolver import _chance
from milesolver._core.cards import Card, to_cards
from milesolver._core.cars import Car, full_deck, score
from milesolver._core.moves import Move
from milesolver._core.state import State, View, open_with
from milesolver._core.steps import Step
from milesolver._history import following, json, trail
from milesolver._kinds import EventKind, MoveKind, Phase, Refusal
from milesolver._rules import Rules, asmodee, dujardin, mille_bornes
from milesolver._series import Series, checked_series, read_totals
from milesolver._text.dicts import EventDict
from milesolver._text.notation import CARD_NAMES, DECK_SIZE, HAND_SIZE, SAFETIES


class Event(BaseEvent[EventKind, Card, Move]):
    """One thing that happened in a hand. Its text is `[SEAT] KIND [CARDS]`, or for a move `SEAT MOVE`.

    The moves `draw` and `take` are written as in `0 move draw`, apart from the events that then give the card.

    >>> drew = Event.parse("0 draw Feu Vert")
    >>> drew.kind, drew.seat, drew.cards
    ('draw', 0, (Card('roll'),))
    >>> Event.parse("1 play stop @0").move
    Move.parse('play stop @0')
    """

    __slots__ = ()

    def to_dict(self) -> EventDict:
        """Return the event's `text` and its parts, as plain values."""
        found: EventDict = event_dict(self)
        return found


class MilleBornes(Game[Rules, State, View, Move]):
    package, title, winner_noun, between_cards = "milesolver", "Thousand Miler and Mille Bornes", "side", ", "
    card_names = CARD_NAMES
    state_fields, view_fields, later_fields = json.STATE_FIELDS, json.VIEW_FIELDS, json.LATER_FIELDS
    shapes = {
        EventKind.DEAL: Shape(True, HAND_SIZE, HAND_SIZE, private=True),
        EventKind.DRAW: Shape(True, 1, 1, private=True),
        EventKind.SAFETY: Shape(True, 1, 1),
        EventKind.MOVE: Shape(True),
        EventKind.RESHUFFLE: Shape(False),
        EventKind.END: Shape(None),
        EventKind.TAKE: Shape(True, 1, 1),
    }
    presets = {"thousand-miler": Rules, "mille-bornes": mille_bornes, "dujardin": dujardin, "asmodee": asmodee}
    rules_class, state_class, view_class, move_class, event_class, step_class = Rules, State, View, Move, Event, Step
    event_kinds, move_kinds, refusals = EventKind, MoveKind, Refusal

    read_cards = staticmethod(to_cards)
    fields_of = staticmethod(json.fields_of)
    restore = staticmethod(json.restore)
    next_due = staticmethod(following.next_due)
    follow = staticmethod(following.follow)
    implied_move = staticmethod(following.implied_move)
    show_cards = staticmethod(_chance.show_cards)
    redeal = staticmethod(_chance.redeal)
    deck_of = staticmethod(full_deck)  # these are what rules and views ask of the layers above them
    knowledge_of = staticmethod(trail.knowledge_of)
    checked_series = staticmethod(checked_series)

    def sides(self, rules: Rules) -> int:
        return rules._sides

    def return_bounds(self, rules: Rules) -> tuple[float, float]:
        if not rules.scoring:
            return super().return_bounds(rules)
        cars = [Car(1000, "rolling", safeties=SAFETIES, coups=4), *[Car()] * (rules._sides - 1)]
        most = score(cars, winner=0, stock_empty=True, extended_by=0)[0].total + max(rules.goal - 1000, 0)
        return -float(most), float(most)

    def beside_deck(self, start: State, state: State) -> tuple[int, int, Series | None]:
        return start.to_move or 0, start._seed, state.series

    def opening(self, start: State, deck: bytes) -> Step:
        return Step.opening(start.rules, deck=deck).led_by(start.to_move or 0)

    def deal_again(self, start: State, events: Sequence[AnyEvent]) -> State:
        hands = [event.cards for event in events if event.kind is EventKind.DEAL]
        drawn = [card for event in events if event.kind is EventKind.DRAW for card in event.cards]
        return open_with(start.to_move or 0, hands, [*drawn, *start.stock], start.rules, start._seed)

    def doubt(self, step: Step) -> str | None:
        return step.doubt

    def usual_move(self, view: View) -> Move | None:
        return {Phase.RESPOND: Move(MoveKind.PASS), Phase.DRAW: Move(MoveKind.DRAW)}.get(view.phase)

    def read_series(self, heading: Heading, rules: Rules) -> Series | None:
        if not (totals := heading.take("totals", lambda text: text and read_totals(text), "")):
            return None
        numbers = {"target": heading.take_number("target"), "hands_played": heading.take_number("hands played")}
        return checked_series(Series(rules, totals=totals, **numbers), rules)

    def series_lines(self, series: Series) -> dict[str, str]:
        totals = ", ".join(map(str, series.totals))
        return {"totals": totals, "target": str(series.target), "hands played": str(series.hands_played)}

    def series_after(self, end: View) -> Series | None:
        """A scored hand by itself counts as the first of a game."""
        return (end.series or Series(end.rules)).after(end.sample(0)) if end.rules.scoring else None

    def longest(self, rules: Rules) -> tuple[int, int]:
        """Beside its turns a game has responses, coups and an extension, which together are fewer than the cards."""
        turns = DECK_SIZE + (rules.max_turns if rules.reshuffle else DECK_SIZE)
        return turns + rules.max_turns * rules.draw_discard, turns + DECK_SIZE


GAME = Event._game = MilleBornes()
