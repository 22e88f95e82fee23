"""`cooncan.batch`: puts each block of rows to its kernel, deals masks, and turns them to and from cards."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit
from common.chance cimport Generator, below, child_seed
from common.cpu cimport vector_bits

from .cards cimport NOT_PLAIN, new_cards, plain_bytes, plain_card, plain_cards, read_card, read_cards
from .columns cimport Column, bytes_of, close_columns, open_array, read_block
from .kernel.batch.blocks cimport (
    BLOCK, MAX_COLUMNS, Answer, Block, Job, answer_canonical, answer_distances, answer_holes, answer_outs,
    answer_points, answer_ways, answer_wins, warm_tables, write_ways,
)
from .kernel.batch.outs cimport Outs, make_outs
from .kernel.batch.perfect_hash cimport Placing
from .kernel.batch.winning cimport Draft, Wins, count_ways, make_wins
from .kernel.rules.deck cimport DECK, DECK_SIZE, MAX_HAND_SIZE, MIN_HAND_SIZE, NO_CARD, Cards
from .kernel.vectors cimport vectors_of

import numpy as np

from _cardkit.arguments import whole_number
from _cardkit.old_names import moved_names
from _cardkit.parallel.threads import MAX_THREADS, check_cancelled

cdef enum:
    ONLY_NUMBERS = -2
    SLOW_ROWS_BETWEEN_LOOKS = 1024
    ROWS_TO_WARM_TABLES = 100_000

__getattr__ = moved_names(__name__)

cdef object USUAL_HAND_SIZE = <int>MAX_HAND_SIZE
cdef object ndarray = np.ndarray, new_array = np.empty

# A table is stored here only when it is whole, and stays for good. Threads that race may each make one; the first wins.
cdef dict wins_tables = {}, outs_tables = {}


cdef const Wins* _wins_table(int hand_size) except NULL:
    table = wins_tables.get(hand_size)
    if table is None:
        table, draft = bytearray(sizeof(Wins)), bytearray(sizeof(Draft))
        make_wins(<Wins*><char*>table, <Draft*><char*>draft, hand_size)
        table = wins_tables.setdefault(hand_size, table)
    return <Wins*><char*>table


cdef const Outs* _outs_table(int hand_size) except NULL:
    table = outs_tables.get(hand_size)
    if table is None:
        table, placing = bytearray(sizeof(Outs)), bytearray(sizeof(Placing))
        make_outs(<Outs*><char*>table, <Placing*><char*>placing, _wins_table(hand_size))
        table = outs_tables.setdefault(hand_size, table)
    return <Outs*><char*>table


@cython.final
cdef class Loop:
    """One question, for one call. Its columns are one-dimensional arrays of native integers, or plain ints."""

    cdef Answer answer
    cdef Job job
    cdef int column_count, answer_size
    cdef str answer_type
    cdef readonly Py_ssize_t chunk  # rows, a power of two: at most a few milliseconds' work, and worth a thread

    def __cinit__(self, str question not None, hand_size=USUAL_HAND_SIZE):
        self.job = Job(MAX_HAND_SIZE, vectors_of(vector_bits()), NULL, NULL)
        if hand_size is not USUAL_HAND_SIZE:
            self.job.hand_size = whole_number("hand_size", hand_size, MIN_HAND_SIZE, MAX_HAND_SIZE)
        if question == "wins":
            self._set(answer_wins, 2, "?", 1, 1 << 18)
        elif question == "ways":
            self._set(answer_ways, 2, "int64", 8, 1 << 17)
        elif question == "outs":
            self._set(answer_outs, 2, "int64", 8, 1 << 17)
        elif question == "points":
            self._set(answer_points, 1, "int64", 8, 1 << 17)
        elif question == "holes":
            self._set(answer_holes, 1, "?", 1, 1 << 18)
        elif question == "canonical":
            self._set(answer_canonical, 1, "int64", 8, 1 << 17)
        elif question == "distances":
            self._set(answer_distances, 3, "int8", 1, 1 << 11)
        else:
            raise ValueError("there is no such question")
        if question == "wins" or question == "ways":
            self.job.wins = _wins_table(self.job.hand_size)
        elif question == "outs":
            self.job.outs = _outs_table(self.job.hand_size)

    cdef void _set(self, Answer answer, int column_count, str answer_type, int answer_size, int chunk) noexcept:
        self.answer, self.column_count, self.chunk = answer, column_count, chunk
        self.answer_type, self.answer_size = answer_type, answer_size

    @property
    def hand_size(self):
        return self.job.hand_size

    cpdef object begin(self, Py_ssize_t rows):
        """A flat array for the answers. Those of "ways" have room for one more before them, in their `base`."""
        if self.answer == answer_ways:
            return new_array(rows + 1, self.answer_type)[1:]
        return new_array(rows, self.answer_type)

    def fill(self, answers, *columns):
        """Fill `answers`, and return how many rows come before the first bad one."""
        cdef Column[MAX_COLUMNS] opened
        try:
            _check_lengths(self._open(opened, columns), len(answers))
            return self._run(opened, answers, len(answers))
        finally:
            close_columns(opened, MAX_COLUMNS)

    def at_once(self, tuple columns not None, threads):
        """The answers, if the columns are plain, one thread will do, and every row is good. Otherwise None."""
        cdef Column[MAX_COLUMNS] opened
        cdef Py_ssize_t rows
        if threads is not None and not (type(threads) is int and 1 <= threads <= MAX_THREADS):
            return None
        try:
            rows = self._open(opened, columns)
            if rows == NOT_PLAIN or (rows > self.chunk and threads != 1):
                return None
            if rows == ONLY_NUMBERS:
                answers = new_array((), self.answer_type)
                return answers if self._run(opened, answers, 1) else None
            answers = self.begin(rows)
            return answers if self._run(opened, answers, rows) == rows else None
        finally:
            close_columns(opened, MAX_COLUMNS)

    cdef Py_ssize_t _open(self, Column* opened, tuple columns) except -3:
        """The number of rows, or ONLY_NUMBERS; or NOT_PLAIN unless all are plain, and the arrays are of one length."""
        cdef Py_ssize_t rows = ONLY_NUMBERS, i
        for i in range(MAX_COLUMNS):
            opened[i].has_view = False
        _check_lengths(len(columns), self.column_count)
        for i, values in enumerate(columns):
            if type(values) is int and 0 <= values <= DECK:
                opened[i].number = values
            elif type(values) is not ndarray or not open_array(&opened[i], values):
                return NOT_PLAIN
            elif rows in (ONLY_NUMBERS, opened[i].view.shape[0]):
                rows = opened[i].view.shape[0]
            else:
                return NOT_PLAIN
        return rows

    cdef Py_ssize_t _run(self, Column* columns, object answers, Py_ssize_t rows) except -1:
        cdef Py_buffer view
        cdef Block block
        cdef Py_ssize_t done = 0
        cdef size_t good
        cdef const uint8_t* upcard_bytes = bytes_of(&columns[1]) if self.job.wins != NULL else NULL
        cdef int i
        PyObject_GetBuffer(answers, &view, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS)
        try:
            _check_lengths(view.len, rows * self.answer_size)
            memset(&block, 0, sizeof(block))
            with nogil:
                if rows >= ROWS_TO_WARM_TABLES:
                    warm_tables(&self.job)
                while done < rows:
                    block.count, block.answers = min(BLOCK, rows - done), <char*>view.buf + done * self.answer_size
                    block.upcard_bytes = upcard_bytes + done if upcard_bytes != NULL else NULL
                    for i in range(self.column_count - (upcard_bytes != NULL)):
                        block.columns[i] = read_block(&columns[i], done, block.count)
                    good = self.answer(&self.job, &block)
                    done += good
                    if good < block.count:
                        break
                    if block.slow_rows >= SLOW_ROWS_BETWEEN_LOOKS or not done & (self.chunk - 1):
                        block.slow_rows = 0
                        with gil:
                            PyErr_CheckSignals()
                            check_cancelled()
        finally:
            PyBuffer_Release(&view)
        return done


cdef int _check_lengths(Py_ssize_t one, Py_ssize_t other) except -1:
    if one != other:
        raise ValueError("the columns do not match")
    return 0


def count_partitions(const int64_t[::1] ways):
    """Adds up the partitions in the answers to "ways"."""
    cdef Py_ssize_t row, count = 0
    for row in range(ways.shape[0]):
        count += count_ways(ways[row])
    return count


def write_partitions(Loop loop not None, int64_t[::1] ways, int64_t[:, ::1] melds, size_t start, size_t stop):
    """Write these rows' partitions to `melds[start:stop]`, and turn `ways` into the offsets at which the rows end."""
    if loop.job.wins == NULL or melds.shape[1] != 3 or not start <= stop <= <size_t>melds.shape[0] or not ways.shape[0]:
        raise ValueError("the arrays do not match")
    cdef int64_t* first = &melds[0, 0] if stop else NULL
    with nogil:
        write_ways(loop.job.wins, &ways[0], ways.shape[0], first, start, stop)


def deal(int64_t[::1] holdings, int64_t[::1] upcards, uint64_t seed, uint64_t start, int hand_size):
    """Draws cards until enough are different, which is quicker than laying out a deck for each row."""
    cdef Py_ssize_t row
    cdef Generator generator
    cdef Cards cards
    cdef int card = 0, drawn
    if holdings.shape[0] != upcards.shape[0]:
        raise ValueError("the columns differ in length")
    with nogil:
        for row in range(holdings.shape[0]):
            generator, cards, drawn = child_seed(seed, start + row), 0, 0
            while drawn <= min(hand_size, DECK_SIZE - 1):
                card = below(&generator, DECK_SIZE)
                drawn += not cards & bit(card)
                cards |= bit(card)
            holdings[row], upcards[row] = cards ^ bit(card), card


def encode_indexes(int64_t[::1] answers, const uint64_t[:, :] indexes):
    cdef Py_ssize_t row, place
    cdef Cards cards
    if answers.shape[0] != indexes.shape[0]:
        raise ValueError("the columns differ in length")
    for row in range(indexes.shape[0]):
        cards = 0
        for place in range(indexes.shape[1]):
            if indexes[row, place] >= DECK_SIZE or cards & bit(indexes[row, place]):
                return row
            cards |= bit(indexes[row, place])
        answers[row] = cards
    return answers.shape[0]


def encode_rows(rows, read):
    """Each row's mask. `read` makes cards of a row that is not plain."""
    return _each_row(rows, read, False)


def index_rows(rows):
    return _each_row(rows, None, True)


cdef object _each_row(rows, read, bint are_cards):
    cdef tuple cells = tuple(rows)
    answers = new_array(len(cells), "int64")
    cdef int64_t[::1] found = answers
    cdef Py_ssize_t row
    for row, cell in enumerate(cells):
        found[row] = plain_card(cell) if are_cards else <int64_t>plain_cards(cell)
        try:
            if found[row] == (<int>NO_CARD if are_cards else <int>NOT_PLAIN):
                found[row] = read_card(cell) if are_cards else <int64_t>read_cards(read(cell))
        except (ValueError, TypeError) as error:
            raise type(error)(f"row {row}: {error}") from None
        if not row & 0xFFFF:
            PyErr_CheckSignals()
    return answers


def encode_texts(const int64_t[::1] offsets not None, const unsigned char[::1] letters not None):
    """The masks of a column of text as Arrow lays it out, if every row is plain. Otherwise None."""
    answers = new_array(max(len(offsets) - 1, 0), "int64")
    cdef int64_t[::1] found = answers
    cdef Py_ssize_t row
    for row in range(found.shape[0]):
        if not 0 <= offsets[row] < offsets[row + 1] <= letters.shape[0]:
            return None
        found[row] = <int64_t>plain_bytes(&letters[offsets[row]], offsets[row + 1] - offsets[row])
        if found[row] == NOT_PLAIN:
            return None
    return answers


def plain_holding(hand, melds):
    """The cards of a hand and its melds, if both are plain text. Otherwise None."""
    cdef Cards cards = <Cards>NOT_PLAIN
    if type(hand) is str and type(melds) is str:
        cards = plain_cards(f"{hand} {melds.replace('/', ' ')}")
    return None if cards == <Cards>NOT_PLAIN else new_cards(cards)


def decode(const uint64_t[:] masks):
    """The sets, up to the first mask that is none."""
    cdef list sets = []
    while len(sets) < masks.shape[0] and masks[len(sets)] <= DECK:
        sets.append(new_cards(masks[len(sets)]))
    return sets
