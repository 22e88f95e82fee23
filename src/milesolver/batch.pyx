"""Rows of positions, and their legal moves. `milesolver.batch` documents the layout."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset, strchr, strlen

from common.cpu cimport vector_bits
from common.flags cimport write_flags

from .cards cimport read_cards
from .cars cimport Car, read_rules
from .kernel.batch.masks cimport BLOCK, CarTables, block_masks, make_tables
from .kernel.batch.rows cimport CAR_FIELDS, Rows, column_count, row_actions, row_at, write_car
from .kernel.rules.actions cimport Actions
from .kernel.rules.deck cimport KINDS
from .kernel.rules.options cimport MAX_SIDES, Options
from .kernel.vectors cimport Vectors, vectors_of

import numpy as np

from _cardkit.errors import CardError, PositionError
from _cardkit.input.frames import hand_in
from _cardkit.wording import counted, type_name
from milesolver._text.notation import listed


cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN


cdef enum:
    FEW_ROWS = 8  # answered one by one, without tables
    MOST_TABLES = 32

cdef struct Source:  # an array of any integer type, laid out in any way
    const char* first
    Py_ssize_t stride
    Py_ssize_t offsets[MAX_SIDES * CAR_FIELDS]  # of each number in a row; four cars are the widest
    int width
    int size  # of a number, in bytes
    bint is_unsigned
    bint is_flat  # a row's numbers are side by side

ctypedef fused Number:
    uint8_t
    int8_t
    int16_t
    int32_t
    int64_t


@cython.final
@cython.internal
cdef class _Tables:
    cdef CarTables tables


cdef dict known_tables = {}  # by the bytes of the options. Tables are whole before they are put here.


cdef _Tables _tables_for(const Options* rules):
    cdef bytes key = (<const char*>rules)[:sizeof(Options)]
    cdef _Tables found = known_tables.get(key)
    if found is None:
        found = _Tables.__new__(_Tables)
        make_tables(&found.tables, rules)
        if len(known_tables) >= MOST_TABLES:
            known_tables.clear()
        known_tables[key] = found
    return found


def fill_masks(hands, cars, goals, rules, masks):
    """Write each row's mask. Returns the first row that holds no position, or -1.

    The arrays hold integers in this machine's byte order. `goals` is None for the goal of the rules.
    """
    cdef Options options
    cdef Py_buffer views[4]
    cdef Source sources[3]
    cdef Py_ssize_t count, bad
    cdef int place
    cdef const Vectors* vectors = vectors_of(vector_bits())
    cdef _Tables owner
    cdef const CarTables* tables = NULL
    read_rules(rules, &options)
    cdef int16_t goal = options.goal
    memset(views, 0, sizeof(views))
    try:
        PyObject_GetBuffer(masks, &views[3], PyBUF_CONTIG)
        count = views[3].len // column_count(options.sides)
        _open(hands, count, KINDS, &views[0], &sources[0])
        _open(cars, count, options.sides * CAR_FIELDS, &views[1], &sources[1])
        if goals is None:
            memset(&sources[2], 0, sizeof(Source))
            sources[2].first, sources[2].width, sources[2].size, sources[2].is_flat = <const char*>&goal, 1, 2, True
        else:
            _open(goals, count, 1, &views[2], &sources[2])
        if count > FEW_ROWS and PY_LITTLE_ENDIAN:
            owner = _tables_for(&options)
            tables = &owner.tables
        with nogil:
            bad = _fill(sources, count, &options, tables, vectors, <uint8_t*>views[3].buf)
        return bad
    finally:
        for place in range(4):
            PyBuffer_Release(&views[place])


cdef int _open(array, Py_ssize_t count, int width, Py_buffer* view, Source* source) except -1:
    cdef int axis, place
    cdef Py_ssize_t rest
    PyObject_GetBuffer(array, view, PyBUF_RECORDS_RO)
    cdef const char* code = view.format + (view.format[0] == b"=" or view.format[0] == b"<>"[not PY_LITTLE_ENDIAN])
    if strlen(code) != 1 or strchr("bhilqBHILQ", code[0]) == NULL:
        raise TypeError("the arrays must hold integers in this machine's byte order")
    if not view.ndim or view.shape[0] != count or view.len != count * width * view.itemsize:
        raise ValueError("the arrays have the wrong shapes")
    source.first, source.stride, source.width = <const char*>view.buf, view.strides[0], width
    source.size, source.is_unsigned, source.is_flat = view.itemsize, code[0] == b"B", True
    for place in range(width if count else 0):
        source.offsets[place], rest = 0, place
        for axis in range(view.ndim - 1, 0, -1):
            source.offsets[place] += rest % view.shape[axis] * view.strides[axis]
            rest //= view.shape[axis]
        source.is_flat &= source.offsets[place] == place * source.size
    return 0


cdef Py_ssize_t _fill(
    const Source* sources, Py_ssize_t count, const Options* rules, const CarTables* tables, const Vectors* vectors,
    uint8_t* masks,
) noexcept nogil:
    cdef int16_t hand_copies[BLOCK * KINDS]
    cdef int16_t car_copies[BLOCK * MAX_SIDES * CAR_FIELDS]
    cdef int16_t goal_copies[BLOCK]
    cdef Rows hands, cars, goals
    cdef Actions actions
    cdef Py_ssize_t start = 0
    cdef int row, size, width = column_count(rules.sides)
    while start < count:
        size = min(count - start, BLOCK)
        hands = _rows(&sources[0], start, size, hand_copies)
        cars = _rows(&sources[1], start, size, car_copies)
        goals = _rows(&sources[2], start, size, goal_copies)
        if tables == NULL or not block_masks(tables, rules.sides, hands, cars, goals, size, vectors, masks):
            for row in range(size):
                actions = row_actions(row_at(hands, row), row_at(cars, row), row_at(goals, row)[0], rules)
                if not actions:
                    return start + row
                write_flags(masks + row * width, actions, width)
        start += size
        masks += size * width
    return -1


cdef Rows _rows(const Source* source, Py_ssize_t start, int count, int16_t* copies) noexcept nogil:
    """Some rows as int16: where they lie if that will do, or else copied."""
    cdef const char* first = source.first + start * source.stride
    if source.size == 2 and source.is_flat and not (<size_t>first | <size_t>source.stride) & 1:
        return Rows(<const int16_t*>first, source.stride // 2)
    # A wider unsigned number may be read as a signed one: whatever that changes is too large either way.
    if source.size == 8:
        _copy(<int64_t>0, source, first, count, copies)
    elif source.size == 4:
        _copy(<int32_t>0, source, first, count, copies)
    elif source.size == 2:
        _copy(<int16_t>0, source, first, count, copies)
    elif source.is_unsigned:
        _copy(<uint8_t>0, source, first, count, copies)
    else:
        _copy(<int8_t>0, source, first, count, copies)
    return Rows(copies, source.width)


cdef inline void _copy(Number kind, const Source* source, const char* first, int count, int16_t* copies) noexcept nogil:
    """Copy numbers of the type of `kind`. One that int16 cannot hold becomes -1, which no row may have."""
    cdef Py_ssize_t row, place, width = source.width, stride = source.stride
    cdef Number number = 0, all_numbers = 0
    cdef const char* column
    cdef int16_t* copy
    if source.is_flat and stride == width * <Py_ssize_t>sizeof(Number):
        for place in range(count * width):  # the compiler makes vector code of this
            memcpy(&number, first + place * sizeof(Number), sizeof(Number))
            copies[place] = <int16_t>number
            all_numbers |= number
        if <uint64_t>all_numbers <= 0x7FFF:
            return
    for place in range(width):
        column, copy = first + source.offsets[place], copies + place
        for row in range(count):
            memcpy(&number, column + row * stride, sizeof(Number))
            copy[row * width] = <int16_t>number if sizeof(Number) <= 2 or <uint64_t>number <= 0x7FFF else -1


@cython.boundscheck(True)  # reading a row can run any code, which may change the lists
def encode_rows(list hands not None, list cars not None):
    """The two arrays, from each position's hand and cars."""
    cdef int16_t[:, ::1] counts = np.zeros((len(hands), KINDS), np.int16)
    cdef int16_t[:, :, ::1] fields = np.zeros((0, 2, CAR_FIELDS), np.int16)
    cdef Py_ssize_t row, side
    cdef unsigned char card
    cdef tuple table
    for row in range(counts.shape[0]):
        try:
            hand, sides = hands[row], cars[row]
            for card in read_cards(hand if _is_plain(hand) else hand_in(hand)):
                counts[row, card] += 1
            table = tuple(sides if type(sides) in (list, tuple) else listed("cars", sides))
            for car in table:
                if type(car) is not Car:
                    raise TypeError(f"a car must be a Car, not {type_name(car)}")
            if not row:
                fields = np.empty((counts.shape[0], len(table), CAR_FIELDS), np.int16)
            if len(table) != fields.shape[1]:
                raise PositionError(f"it has {counted(len(table), 'car')}, and row 0 has {fields.shape[1]}")
            for side in range(len(table)):
                write_car(&(<Car>table[side]).packed, &fields[row, side, 0])
        except (CardError, PositionError, TypeError) as error:
            raise type(error)(f"row {row}: {error}") from None
        if not row & 0xFFF:
            PyErr_CheckSignals()
    return counts.base, fields.base


cdef inline bint _is_plain(object hand) except -1:
    """Whether a cell is sure to have no missing value."""
    if type(hand) is not tuple and type(hand) is not list:
        return type(hand) is str
    for card in hand:
        if card is None:
            return False
    return True
