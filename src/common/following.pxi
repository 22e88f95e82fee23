# Views from events, and the stored past of a state or view. Each game's `following.pxi` includes this file, after it
# defines `Sight` and `deal_again`.


from functools import partial
from operator import getitem

from _cardkit.errors import naming
from _cardkit.follower import Follower


def follower(rules, seat):
    return Follower(Sight(rules, seat), Event, Refusal)


def follow(events, seat, rules):
    """For `View.from_events`."""
    following = follower(rules, seat)
    following.extend(events)
    return following.view()


cdef bint _shows_deal(events, int seat) except -1:
    return any([event.kind == "deal" and event.seat == seat and event.cards for event in events[:MOST_SEATS]])


def earlier_views(View view not None):
    """Each move of any seat, as (this seat's view before it, the move as seen). Empty if the deal was not seen."""
    cdef list pairs = []
    cdef View then
    cdef State state = view.origin if type(view.origin) is State else None
    if state is not None and (start := state.start) is not None and start.events:  # a replay is much the quicker
        for (_, move), seen in zip(state.history, seen_moves(view)):
            pairs.append((start.view(view.seat), seen))
            start = start.play(move)
        return pairs
    events = view.events
    if _shows_deal(events, view.seat):
        following = follower(view.rules, view.seat)
        for event in events:
            if event.move is not None:
                then = following.view()
                then.origin = partial(getitem, events, slice(len(then.origin)))  # or each would keep its own copy
                pairs.append((then, event.move))
            following.add(event)
    return pairs


cdef bint _same(Situation one, Situation other) except -1:
    return one == other and one.history == other.history and getattr(one, "drawn", 0) == getattr(other, "drawn", 0)


def with_events(Situation situation not None, State start, texts):
    """A state or view just read from JSON, with its past. Events that a state's `start` leads to are not stored."""
    cdef list events = []
    if texts is None:
        return situation
    for number, text in enumerate(texts, 1):
        with naming(f"event {number}"):
            events.append(Event.parse(text))
    if start is None:
        situation.origin = events
        _check_events(situation, events)
        return situation

    end = start
    if events:
        end = deal_again(start, events)
        if not _same(end, start) or list(end.events) != events:
            raise PositionError("the events are not those of the deal that makes the start")
    else:
        start.origin = "built"
    for number, (_, move) in enumerate(situation.history, 1):
        try:
            end = end.play(move)
        except ValueError as error:
            raise PositionError(f"move {number} of the history: {error}") from None
    if not _same(end, situation):
        raise PositionError("the history does not lead from the start to this position")
    return end


cdef int _check_events(Situation situation, list events) except -1:
    told = [(event.seat, "give" if event.move.kind == "give" else event.move) for event in events if event.move]
    if told != [(seat, "give" if move.kind == "give" else move) for seat, move in situation.history]:
        raise PositionError("the moves in the events are not those of the history")
    if any([(event.seat or 0) >= situation.rules.players for event in events]):
        raise PositionError(f"the events name a seat beyond the {situation.rules.players} that there are")
    if type(situation) is View:
        if seen_by(events, situation) != events:
            raise PositionError(f"the events show cards that seat {situation.seat} cannot see")
        views = [situation]
    else:
        views = [situation.view(seat) for seat in range(situation.rules.players)]
    for view in views:
        if _shows_deal(events, view.seat):
            try:
                followed = follow(view.events, view.seat, view.rules)
            except ValueError as error:
                raise PositionError(str(error)) from None
            if not _same(followed, view) or followed.events != view.events:
                raise PositionError("the events do not lead to this position")
    return 0
