# Drives a game's `encoding.pxd`, for one view or for thousands of games. Each game's `environment.pyx` includes this
# file, after it defines `set_rules`, `set_view`, `move_closed_by` and `actions_making`, and an `Opponent` with
# `set_opponent` and `play_opponent`, and imports its `Refusal`.

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from libc.stdint cimport int64_t, uint8_t, uint64_t

from common.chance cimport Generator, child_seed

from .kernel.rules.encoding cimport (
    Episode, Scratch, action_count, closes_move, find_actions, is_legal, is_over, mover, observation_size, reward,
    seat_count, start_episode, take_action, write_mask, write_observation,
)

from _cardkit.errors import IllegalMoveError
from _cardkit.opponents.levels import RANKS

cdef enum:  # what a row can be told in place of an action, as in `_cardkit.envs.vector`
    DEAL = -1
    WAIT = -2


cdef Scratch* _new_scratch() except NULL:
    cdef Scratch* scratch = <Scratch*>PyMem_Malloc(sizeof(Scratch))
    if scratch == NULL:
        raise MemoryError
    return scratch


cdef int _find_actions(Episode* episode) except -1:
    cdef Scratch* scratch = _new_scratch()
    find_actions(episode, scratch)
    PyMem_Free(scratch)
    return 0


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
            _find_actions(&self.episode)
        for action in actions:
            if not _allows(&self.episode, action) or closes_move(action):
                raise IllegalMoveError(f"action {action} does not begin a move here", code=Refusal.NOT_LISTED)
            take_action(&self.episode, action)
            _find_actions(&self.episode)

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
            raise IllegalMoveError(f"action {action} is not legal here", code=Refusal.NOT_LISTED)
        return move_closed_by(&self.episode, action) if closes_move(action) else None

    def actions(self, move):
        """The actions that make a whole move from the view. Its seat must be to move."""
        if self.seat != mover(&self.episode) and not is_over(&self.episode):
            message = f"seat {self.seat} has no move: it is not to move"
            raise IllegalMoveError(message, code=Refusal.OUT_OF_TURN, seat=self.seat)
        return actions_making(&self.episode, move)


cdef struct Row:
    Episode episode
    uint64_t seed
    int64_t deal  # the next: -1 is that of the seed itself, and the others are those of its children
    Generator generator  # the opponent's
    int learner  # the seat that the opponent leaves alone


@cython.final
cdef class Games:
    """Rows of games. No action is legal in a row until it is dealt. Threads may work on different rows at once."""

    cdef Row* rows
    cdef Py_ssize_t count
    cdef Episode model  # any game under these rules
    cdef Opponent opponent
    cdef object weights  # kept for the opponent, which points into them
    cdef bint opposed

    def __cinit__(self, Py_ssize_t count, rules, opponent=None):
        set_rules(&self.model, rules)
        start_episode(&self.model, 0)
        if is_over(&self.model):
            raise ValueError("these rules end the game before anyone moves")
        self.opposed = opponent is not None
        if self.opposed:
            self.weights = set_opponent(&self.opponent, RANKS[opponent], rules)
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
        """Give each row a child of the seed."""
        cdef Py_ssize_t row
        self._check_rows(start, stop)
        with nogil:
            for row in range(start, stop):
                self._seed(&self.rows[row], child_seed(seed, row), 0)

    def seed_row(self, Py_ssize_t row, uint64_t seed):
        """Have a row deal what `gym_env` does from that seed."""
        self._check_rows(row, row + 1)
        self._seed(&self.rows[row], seed, -1)

    def load(self, const uint64_t[:, ::1] positions not None):
        """Puts a game in every row, with its mover as the learner. The rows must have their seeds."""
        cdef const Position* given = _rows_of(positions)
        cdef Row* row
        cdef Py_ssize_t index
        self._check_rows(self.count, positions.shape[0])
        for index in range(self.count):
            row = &self.rows[index]
            row.episode = self.model
            row.episode.position = given[index]
            row.learner, row.generator = mover(&row.episode), child_seed(~child_seed(row.seed, row.deal), 0)
            row.deal += 1

    def advance(
        self, const int64_t[::1] actions, uint8_t[:, ::1] observations not None, uint8_t[:, ::1] masks not None,
        int64_t[::1] to_move not None, double[:, ::1] rewards not None, uint8_t[::1] terminated not None,
        Py_ssize_t start, Py_ssize_t stop, bint redeal=True,
    ):
        """Take each row's action, or deal afresh if `actions` is None, and write what follows.

        Without `redeal`, a game that ends stays as the learner last sees it, until its row is told to deal.
        """
        cdef Py_ssize_t index
        cdef int64_t action
        cdef int seat
        cdef Row* row
        cdef bint dealing = actions is None
        self._check_rows(start, stop)
        if not (
            observations.shape[0] == masks.shape[0] == to_move.shape[0] == rewards.shape[0] == terminated.shape[0]
            == self.count and (dealing or actions.shape[0] == self.count)
            and observations.shape[1] == observation_size(&self.model) and masks.shape[1] == action_count(&self.model)
            and rewards.shape[1] == seat_count(&self.model)
        ):
            raise ValueError("the arrays have the wrong shapes")
        cdef Scratch* scratch = _new_scratch()
        try:
            with nogil:
                for index in range(start, stop):
                    row, action = &self.rows[index], DEAL if dealing else actions[index]
                    if not (seat_count(&row.episode) > 0 if WAIT <= action < 0 else _allows(&row.episode, action)):
                        raise ValueError("a row was not seeded, or its action was not checked")
                    if action >= 0:
                        take_action(&row.episode, action)
                        self._answer(row, scratch)
                    terminated[index] = action >= 0 and is_over(&row.episode)
                    for seat in range(seat_count(&row.episode)):
                        rewards[index, seat] = reward(&row.episode, seat) if terminated[index] else 0
                    if action == DEAL or (redeal and terminated[index]):
                        self._deal(row, scratch)
                    find_actions(&row.episode, scratch)
                    to_move[index] = seat = row.learner if is_over(&row.episode) else mover(&row.episode)
                    write_observation(&row.episode, seat, &observations[index, 0])
                    write_mask(&row.episode, &masks[index, 0])
        finally:
            PyMem_Free(scratch)

    cdef inline void _seed(self, Row* row, uint64_t seed, int64_t deal) noexcept nogil:
        row.episode, row.seed, row.deal = self.model, seed, deal
        row.learner = <int>(seed % seat_count(&self.model)) - 1  # each deal moves it on

    cdef inline void _deal(self, Row* row, Scratch* scratch) noexcept nogil:
        """A game that ends before the learner's first move is passed over. It leads within a round, so this ends."""
        cdef uint64_t seed
        while True:
            seed = row.seed if row.deal < 0 else child_seed(row.seed, row.deal)
            start_episode(&row.episode, seed)
            row.deal += 1
            row.learner = (row.learner + 1) % seat_count(&row.episode)
            row.generator = child_seed(~seed, 0)
            self._answer(row, scratch)
            if not is_over(&row.episode):
                return

    cdef inline void _answer(self, Row* row, Scratch* scratch) noexcept nogil:
        while self.opposed and mover(&row.episode) != row.learner and not is_over(&row.episode):
            play_opponent(&row.episode, &self.opponent, &row.generator, scratch)

    cdef int _check_rows(self, Py_ssize_t start, Py_ssize_t stop) except -1:
        if not 0 <= start <= stop <= self.count:
            raise IndexError(f"there are only {self.count:,} rows")
        return 0
