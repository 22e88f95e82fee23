"""States and views as JSON: a game's fields for the position, and then its past."""

from collections.abc import Callable, Iterable
from typing import Any

from _cardkit._core.replay import play_history, read_history
from _cardkit.errors import PositionError, naming
from _cardkit.game import AnyGame
from _cardkit.history.events import AnyEvent
from _cardkit.history.origin import BUILT, Origin
from _cardkit.history.past import shows_deal, view_from
from _cardkit.storage.json_format import exact_fields, from_json, to_json
from _cardkit.wording import quoted

_NOT_IN_START = ("rules", "history")


def write_state(game: AnyGame, state: Any) -> str:
    """Events that follow from the start and the history are left out."""
    start = state.start
    left_out = (*_NOT_IN_START, *game.later_fields)
    fields = start and {name: value for name, value in game.fields_of(start).items() if name not in left_out}
    return _written(game, "state", game.fields_of(state) | {"start": fields}, (start or state).events)


def write_view(game: AnyGame, view: Any) -> str:
    return _written(game, "view", game.fields_of(view), view.events)


def _written(game: AnyGame, noun: str, fields: dict[str, Any], events: Iterable[AnyEvent]) -> str:
    """In the lowest version that holds it, which the most releases can read."""
    version = max([2, *(since for name, since in game.later_fields.items() if fields[name])])
    kept = {name: value for name, value in fields.items() if game.later_fields.get(name, 1) <= version}
    return to_json(f"{game.package} {noun}", version, kept | {"events": list(map(str, events))})


def _read(game: AnyGame, noun: str, text: str, names: Iterable[str], build: Callable[..., Any], **added: int) -> Any:
    added |= game.later_fields
    return from_json(text, f"{game.package} {noun}", max(added.values()), names, build, added)


def read_state(game: AnyGame, text: str) -> Any:
    def build(fields: dict[str, Any]) -> Any:
        texts, start = fields.pop("events"), fields.pop("start")
        state = _restored(game, fields)
        if start is None:
            return _with_events(game, state, texts)
        start = exact_fields("the start", start, set(game.state_fields) - set(_NOT_IN_START))
        start = game.restore(start | {"rules": state.rules, "history": []})
        return _replayed(game, start, _read_events(game, texts), state)

    return _read(game, "state", text, game.state_fields, build, start=2, events=2)


def read_view(game: AnyGame, text: str) -> Any:
    def build(fields: dict[str, Any]) -> Any:
        texts = fields.pop("events")
        return _with_events(game, _restored(game, fields), texts)

    return _read(game, "view", text, game.view_fields, build, events=2)


def _restored(game: AnyGame, fields: dict[str, Any]) -> Any:
    history = read_history(game.move_class.parse, fields["history"])
    return game.restore(fields | {"rules": game.rules_class._from_stored(fields["rules"]), "history": history})


def _read_events(game: AnyGame, texts: object) -> list[AnyEvent]:
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise PositionError(f"the events must be a list of texts, not {quoted(texts)}")
    events: list[AnyEvent] = []
    try:
        events.extend(map(game.event_class.parse, texts))
    except ValueError:
        with naming(f"event {len(events) + 1}"):
            raise
    return events


def _same(one: Any, other: Any) -> bool:
    return bool(
        one == other and one.history == other.history and getattr(one, "drawn", 0) == getattr(other, "drawn", 0)
    )


def _in_series_of(stored: Any, situation: Any) -> Any:
    return situation._with_series(stored.series) if getattr(stored, "series", None) else situation


def _replayed(game: AnyGame, start: Any, events: list[AnyEvent], stored: Any) -> Any:
    """The state that the stored history leads to from the start, which must be the stored one."""
    end = _in_series_of(stored, game.deal_again(start, events) if events else start._with_origin(BUILT))
    if not _same(end, start) or list(end.events) != events:
        raise PositionError("the events are not those of the deal that makes the start")
    end = play_history(end, stored.history)
    if not _same(end, stored):
        raise PositionError("the history does not lead from the start to this position")
    return end


def _with_events(game: AnyGame, situation: Any, texts: object) -> Any:
    """A state or a view with its stored events, which must fit it as far as that can be told."""
    if texts is None:
        return situation
    events, players = _read_events(game, texts), situation.rules.players
    situation = situation._with_origin(Origin(events=lambda: events))
    told = [(event.seat, game.seen_move(event.move)) for event in events if event.move]
    if told != [(seat, game.seen_move(move)) for seat, move in situation.history]:
        raise PositionError("the moves in the events are not those of the history")
    if any((event.seat or 0) >= players for event in events):
        raise PositionError(f"the events name a seat beyond the {players} that there are")
    is_view = type(situation) is game.view_class
    if is_view and game.seen_by(events, situation) != events:
        raise PositionError(f"the events show cards that seat {situation.seat} cannot see")
    for view in [situation] if is_view else map(situation.view, range(players)):
        if shows_deal(events, view):
            try:
                followed = view_from(game, view.events, view.seat, view.rules, stored=True)
            except ValueError as error:
                raise PositionError(str(error)) from None
            if not _same(followed, view) or followed.events != view.events:
                raise PositionError("the events do not lead to this position")
            if is_view:  # version 2 has the last reshuffle only in its events
                situation = _in_series_of(situation, followed)
    return situation
