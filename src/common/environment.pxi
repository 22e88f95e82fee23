# Drives a game's `encoding.pxd`, for one view or for thousands of games. Each game's `environment.pyx` includes this
# file, after it defines `set_rules`, `set_view` and `move_closed_by`.

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int64_t, uint8_t, uint64_t

from common.chance cimport child_seed

from .kernel.encoding cimport (
    Episode, action_count, closes_move, find_actions, is_legal, is_over, mover, observation_size, reward,
    seat_count, start_episode, take_action, write_mask, write_observation,
)

from _cardkit.errors import IllegalMoveError


cdef inline bint _allows(const Episode* episode, int64_t action) noexcept nogil:
    return 0 <= action < action_count(episode) and is_legal(episode, action)


cdef list _list_actions(const Episode* episode):
    cdef int action
    return [action for action in range(action_count(episode)) if is_legal(episode, action)]


@cython.final
cdef class Draft:
    """A view, and the actions so far of its seat's move. It never changes."""

    cdef Episode episode
    cdef int seat

    def __cinit__(self, view, tuple actions not None=()):
        cdef int64_t action
        self.seat = set_view(&self.episode, view)
        if self.seat == mover(&self.episode):
            find_actions(&self.episode)
        for action in actions:
            if not _allows(&self.episode, action) or closes_move(action):
                raise IllegalMoveError(f"action {action} does not begin a move here")
            take_action(&self.episode, action)

    def observation(self):
        cdef bytearray row = bytearray(observation_size(&self.episode))
        write_observation(&self.episode, self.seat, row)
        return row

    def mask(self):
        cdef bytearray row = bytearray(action_count(&self.episode))
        write_mask(&self.episode, row)
        return row

    def legal_actions(self):
        return _list_actions(&self.episode)

    def allows(self, action):
        return 0 <= action < action_count(&self.episode) and is_legal(&self.episode, action)

    def move(self, action):
        """The move that a legal action closes, or None if the move goes on."""
        if not self.allows(action):
            raise IllegalMoveError(f"action {action} is not legal here")
        return move_closed_by(&self.episode, action) if closes_move(action) else None


cdef struct Row:
    Episode episode
    uint64_t seed
    uint64_t deals


cdef inline void _deal_next(Row* row) noexcept nogil:
    start_episode(&row.episode, child_seed(row.seed, row.deals))
    row.deals += 1


@cython.final
cdef class Games:
    """Rows of games. No action is legal in a row until it is seeded. Threads may work on different rows at once."""

    cdef Row* rows
    cdef Py_ssize_t count
    cdef Episode model  # any game under these rules

    def __cinit__(self, Py_ssize_t count, rules):
        set_rules(&self.model, rules)
        start_episode(&self.model, 0)
        if is_over(&self.model):
            raise ValueError("these rules end the game before anyone moves")
        self.rows = <Row*>PyMem_Calloc(count, sizeof(Row))
        if self.rows == NULL:
            raise MemoryError(f"there is no room for {count:,} games")
        self.count = count

    def __dealloc__(self):
        PyMem_Free(self.rows)

    def legal_actions(self, Py_ssize_t row):
        self._check_rows(row, row + 1)
        return _list_actions(&self.rows[row].episode)

    def first_illegal(self, const int64_t[::1] actions not None):
        """The first row whose action is not legal, or None."""
        cdef Py_ssize_t row = 0
        self._check_rows(0, actions.shape[0])
        with nogil:
            while row < actions.shape[0] and _allows(&self.rows[row].episode, actions[row]):
                row += 1
        return row if row < actions.shape[0] else None

    def seed(self, uint64_t seed, Py_ssize_t start, Py_ssize_t stop):
        cdef Py_ssize_t row
        self._check_rows(start, stop)
        with nogil:
            for row in range(start, stop):
                self.rows[row].episode = self.model
                self.rows[row].seed, self.rows[row].deals = child_seed(seed, row), 0

    def advance(
        self, const int64_t[::1] actions, uint8_t[:, ::1] observations not None, uint8_t[:, ::1] masks not None,
        int64_t[::1] to_move not None, double[:, ::1] rewards not None, uint8_t[::1] terminated not None,
        Py_ssize_t start, Py_ssize_t stop,
    ):
        """Take each row's action, or deal afresh if `actions` is None, and write what follows."""
        cdef Py_ssize_t row
        cdef int seat
        cdef Episode* episode
        cdef bint dealing = actions is None
        self._check_rows(start, stop)
        if not (
            observations.shape[0] == masks.shape[0] == to_move.shape[0] == rewards.shape[0] == terminated.shape[0]
            == self.count and (dealing or actions.shape[0] == self.count)
            and observations.shape[1] == observation_size(&self.model) and masks.shape[1] == action_count(&self.model)
            and rewards.shape[1] == seat_count(&self.model)
        ):
            raise ValueError("the arrays have the wrong shapes")
        with nogil:
            for row in range(start, stop):
                episode = &self.rows[row].episode
                if not (seat_count(episode) > 0 if dealing else _allows(episode, actions[row])):
                    raise ValueError("a row was not seeded, or its action was not checked")
                if not dealing:
                    take_action(episode, actions[row])
                terminated[row] = not dealing and is_over(episode)
                for seat in range(seat_count(episode)):
                    rewards[row, seat] = reward(episode, seat) if terminated[row] else 0
                if dealing or terminated[row]:
                    _deal_next(&self.rows[row])
                to_move[row] = mover(episode)
                write_observation(episode, mover(episode), &observations[row, 0])
                write_mask(episode, &masks[row, 0])

    cdef int _check_rows(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        if not 0 <= start <= stop <= self.count:
            raise IndexError(f"there are only {self.count:,} rows")
        return 0
