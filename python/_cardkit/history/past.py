"""Works out what has happened, when it is asked for, by taking the kernel's steps again.

An origin may hold hidden cards, so no state or view gives its own away: each hands in its module's `origin_of`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from _cardkit._core.replay import events_from, pack_moves
from _cardkit.game import AnyGame
from _cardkit.history.events import AnyEvent
from _cardkit.history.follower import Follower
from _cardkit.history.origin import Origin

OriginOf = Callable[[Any], Origin]


def events_of(game: AnyGame, situation: Any, origin_of: OriginOf) -> tuple[AnyEvent, ...]:
    later = []
    while (origin := origin_of(situation)).source is not None:
        later.append((situation, situation := origin.source))
    if origin.events:
        events = list(origin.events())
    elif origin.deck:
        events = events_from(game, game.opening(situation, origin.deck), ())
    else:
        events = [game.event_class._of_move(seat, move) for seat, move in situation.history]
    for situation, source in reversed(later):
        if type(situation) is game.view_class:
            events = game.seen_by(events, situation)
        elif type(source) is game.state_class:
            events += events_from(game, game.step_class.of(source), _moves_since(source, situation))
    return tuple(events)


def _moves_since(earlier: Any, state: Any) -> list[Any]:
    return [move for _, move in state.history[len(earlier.history) :]]


def start_of(state: Any, origin_of: OriginOf) -> Any:
    first = source if type(source := origin_of(state).source) is type(state) else state
    return first if origin_of(first).is_start else None


def previous_of(state: Any, origin_of: OriginOf) -> Any:
    if type(earlier := origin_of(state).source) is not type(state):
        return None
    for move in _moves_since(earlier, state)[:-1]:
        earlier = earlier.play(move)
    return earlier


def reduced(game: AnyGame, situation: Any, origin_of: OriginOf) -> tuple[Any, ...]:
    """For a pickle. A game that was dealt goes as its deck and its packed moves, and all else as its JSON."""
    start = getattr(situation, "start", None)
    if start is None or not (deck := origin_of(start).deck):
        return type(situation).from_json, (situation.to_json(),)
    moves = pack_moves(start, situation.history)
    return type(start)._unpack, (start.rules, deck, moves, *game.beside_deck(start, situation))


def view_from(game: AnyGame, events: Iterable[AnyEvent | str], seat: int, rules: Any, *, stored: bool = False) -> Any:
    return Follower.begin(game, rules, seat).after_all(events, stored=stored).view()


def shows_deal(events: Sequence[AnyEvent], view: Any) -> bool:
    return any(
        event.kind == "deal" and event.seat == view.seat and event.cards for event in events[: view.rules.players]
    )


def earlier_views(game: AnyGame, view: Any, origin_of: OriginOf) -> list[tuple[Any, Any]]:
    """Each move of any seat, as (this seat's view before it, the move as seen). Empty if the deal was not seen."""
    pairs, state, seat = [], origin_of(view).source, view.seat
    if state is not None and (then := state.start) is not None and origin_of(then).deck:  # much the quicker way
        for mover, move in state.history:
            pairs.append((then.view(seat), move if mover == seat else game.seen_move(move)))
            then = then.play(move)
    elif shows_deal(events := view.events, view):
        follower = Follower.begin(game, view.rules, seat)
        for event in events:
            if event.move is not None:
                pairs.append((follower.view(), event.move))
            follower = follower.after(event, stored=True)
    return pairs
