"""Loops that run once for each move or event of a game's past, in either game."""

from _cardkit.errors import PositionError
from _cardkit.wording import quoted


def events_from(game, step, moves):
    """Returns the events from a `Step` up to the first move that is due when these have run out."""
    cdef list events = []
    kind, move_kind, new, moves = game.event_class, game.event_kinds.MOVE, object.__new__, iter(moves)
    while (due := step.due) is not None:
        if (<tuple?>due)[0] is not move_kind:
            step = step.take()
        elif (move := next(moves, None)) is not None:
            step = step.play(move)
        else:
            break
        events.append(event := new(kind))
        event._parts = step.event
    return events


def event_dict(event):
    """What `Event.to_dict` gives."""
    kind, seat, cards, move = event._parts
    cdef list names = [str(card) for card in <tuple?>cards]
    cdef dict made = None if move is None else move.to_dict()
    cdef str word = kind._value_, text = word if made is None else made["text"]
    if made is not None and not names and text in event._game.shapes:
        text = f"move {text}"
    elif names and made is None:
        text = f"{word} {names[0] if len(names) == 1 else event._game.between_cards.join(names)}"
    text = text if seat is None else f"{<long>seat} {text}"
    return {"text": text, "kind": word, "seat": seat, "cards": names, "move": made}


def history_dicts(history):
    return [{"seat": seat, "move": move.to_dict()} for seat, move in history]


def read_history(parse, history):
    """The `(seat, move)` pairs of stored ones."""
    if not isinstance(history, list):
        raise PositionError(f"the history must be a list, not {quoted(history)}")
    for entry in history:
        if not isinstance(entry, list) or len(entry) != 2:
            raise PositionError(f"the history must hold [seat, move] pairs, not {quoted(entry)}")
    return [(seat, parse(move)) for seat, move in history]


def play_history(state, history):
    try:
        for _, move in history:
            state = state.play(move)
    except ValueError as error:
        raise PositionError(f"move {len(state.history) + 1} of the history: {error}") from None
    return state


def pack_moves(state, history):
    """Each move's place among the legal ones, from this state on, in two bytes with the low one first."""
    cdef list packed = []
    cdef int place
    for _, move in history:
        place, state = state.legal_moves().index(move), state.play(move)
        packed += place & 0xFF, place >> 8
    return bytes(packed)


def play_packed(state, bytes packed not None):
    """The state after the moves that `pack_moves` wrote."""
    cdef const unsigned char* numbers = packed
    cdef Py_ssize_t turn, place
    cdef list moves
    legal_moves, play = type(state).legal_moves, type(state).play
    for turn in range((len(packed) + 1) // 2):
        moves, place = legal_moves(state), numbers[2 * turn] | numbers[2 * turn + 1] << 8
        if place >= len(moves) or 2 * turn + 1 == len(packed):
            raise PositionError(f"move {turn + 1} of the pickled game is not a legal one")
        state = play(state, moves[place])
    return state
