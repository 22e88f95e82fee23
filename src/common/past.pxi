# Works out what has happened, when it is asked for. Each game's `events.pxi` includes this file, after it defines
# `opening_events`, `tell_move` and `seen_by`. The layout of `origin` is in `state.pxd`.


def events_of(Situation situation not None):
    """For `State.events` and `View.events`."""
    cdef list later = [], events
    cdef State state, after
    origin = situation.origin
    while type(origin) is State or type(origin) is tuple:
        if type(origin) is State:
            later.append(situation)
        situation = origin if type(origin) is State else origin[0]
        origin = situation.origin
    if origin is None:
        events = [Event._of_move(seat, move) for seat, move in situation.history]
    elif callable(origin):
        events = list(origin())
    else:
        events = list(origin) if type(origin) is list else opening_events(situation)
    for situation in reversed(later):
        if type(situation) is View:
            events = seen_by(events, situation)
            continue
        state = situation.origin
        for seat, move in _moves_since(state, situation):
            after = state.play(move)
            events.append(Event._of_move(seat, move))
            tell_move(state, move, after, events)
            state = after
    return tuple(events)


cdef tuple _moves_since(State earlier, State state):
    return state.history[len(earlier.history):]


def start_of(State state not None):
    cdef State first = state.origin if type(state.origin) is State else state
    return first if isinstance(first.origin, (str, bytes)) else None


def previous_of(State state not None):
    if type(state.origin) is not State:
        return None
    earlier = state.origin
    *moves, _ = _moves_since(earlier, state)
    for _, move in moves:
        earlier = earlier.play(move)
    return earlier
