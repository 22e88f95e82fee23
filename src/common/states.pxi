# The loops of `batch.States`, whose rows are `Position`s. Each game's `environment.pyx` includes this file after
# `environment.pxi`, and also defines `Held`, `HELD_SHAPE`, `write_hand`, `set_state`, `state_of` and `play_checked`.

from libc.math cimport NAN
from libc.string cimport memset

from math import prod

ROW_WORDS = sizeof(Position) // sizeof(uint64_t)


cdef inline Position* _rows_of(const uint64_t[:, ::1] rows) except NULL:
    if not rows.shape[0] or rows.shape[1] * sizeof(uint64_t) != sizeof(Position):
        raise ValueError("these are no rows of positions")
    return <Position*>&rows[0, 0]


def pack_state(uint64_t[:, ::1] rows, state):
    """Writes a state into the first row."""
    set_state(_rows_of(rows), state)


def unpack_state(const uint64_t[:, ::1] rows, rules):
    return state_of(_rows_of(rows), rules)


def deal_rows(uint64_t[:, ::1] rows, rules, uint64_t seed):
    """The deals of consecutive seeds."""
    cdef Position* positions = _rows_of(rows)
    cdef Episode episode
    cdef Py_ssize_t row
    memset(&episode, 0, sizeof(episode))
    set_rules(&episode, rules)
    with nogil:
        for row in range(rows.shape[0]):
            start_episode(&episode, seed + row)
            positions[row] = episode.position


def read_turns(const uint64_t[:, ::1] rows, int64_t[::1] to_move):
    cdef const Position* positions = _rows_of(rows)
    cdef Py_ssize_t row
    for row in range(min(rows.shape[0], to_move.shape[0])):
        to_move[row] = positions[row].to_move


def read_hands(const uint64_t[:, ::1] rows, Held[:, :, ::1] hands):
    cdef const Position* positions = _rows_of(rows)
    cdef Py_ssize_t row
    cdef int seat
    if (hands.shape[0], hands.shape[1], hands.shape[2]) != (rows.shape[0], positions.rules.players, prod(HELD_SHAPE)):
        raise ValueError("the arrays do not match")
    for row in range(rows.shape[0]):
        for seat in range(hands.shape[1]):
            write_hand(positions[row].hands[seat], &hands[row, seat, 0])


def play_rows(uint64_t[:, ::1] rows, list moves not None, Py_ssize_t start):
    """Plays each row's move, or the only one, in place. None leaves a row as it is. The first row is number `start`."""
    cdef Position* positions = _rows_of(rows)
    cdef Py_ssize_t row = 0, count = len(moves)
    if count not in (1, rows.shape[0]):
        raise ValueError("the moves do not match the rows")
    try:
        for row in range(rows.shape[0]):
            if (move := moves[row if count > 1 else 0]) is not None:
                play_checked(positions + row, move)
    except (ValueError, TypeError) as error:
        error.args = (f"row {start + row}: {error}",)
        raise


def finish_rows(const uint64_t[:, ::1] rows, double[:, ::1] returns, rules, level, uint64_t seed, uint64_t start):
    """Writes the returns after the bot of a `level` has played each row out. With None, an open row's are NaN."""
    cdef const Position* positions = _rows_of(rows)
    cdef Episode episode
    cdef Opponent player
    cdef Generator generator
    cdef Py_ssize_t row
    cdef int seat
    cdef bint plays = level is not None
    if (returns.shape[0], returns.shape[1]) != (rows.shape[0], positions.rules.players):
        raise ValueError("the arrays do not match")
    _weights = set_opponent(&player, RANKS[level], rules) if plays else None  # kept, since the player points into them
    cdef Scratch* scratch = _new_scratch()
    with nogil:
        for row in range(rows.shape[0]):
            episode.position, generator = positions[row], child_seed(seed, start + row)
            while plays and not is_over(&episode):
                play_opponent(&episode, &player, &generator, scratch)
            for seat in range(returns.shape[1]):
                returns[row, seat] = reward(&episode, seat) if is_over(&episode) else NAN
    PyMem_Free(scratch)
