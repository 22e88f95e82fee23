"""Reads a one-dimensional array of any native integer type and any stride, a block of 64-bit words at a time."""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy, strchr

from common.bits cimport bit

from .kernel.batch.blocks cimport BLOCK


cdef extern from "Python.h":
    const bint PY_LITTLE_ENDIAN

cdef struct Column:
    bint has_view  # of an array, which must be released; or else it is one number for every row
    Py_buffer view
    uint64_t number
    uint64_t sign  # the sign bit, or 0 if there is none
    uint64_t[BLOCK] spare


cdef inline bint open_array(Column* column, object array) except -1:
    """Whether the array can be read. Either way, close the column afterwards."""
    try:
        PyObject_GetBuffer(array, &column.view, PyBUF_RECORDS_RO)
    except ValueError:  # NumPy has no format for dates
        return False
    column.has_view = True
    cdef const char* code = column.view.format
    if code[0] == b"=" or code[0] == (c"<" if PY_LITTLE_ENDIAN else c">"):
        code += 1
    if column.view.ndim != 1 or not code[0] or code[1] or not strchr("bhilqBHILQ", code[0]):
        return False
    column.sign = bit(8 * column.view.itemsize - 1) if code[0] >= c"a" else 0
    return True


cdef inline void close_columns(Column* columns, int count) noexcept:
    cdef int i
    for i in range(count):
        if columns[i].has_view:
            PyBuffer_Release(&columns[i].view)


cdef inline const uint64_t* read_block(Column* column, Py_ssize_t start, size_t count) noexcept nogil:
    """The rows side by side in memory: where they lie, or else copied. Blocks must be read in order, from 0."""
    cdef uint64_t* spare = column.spare
    cdef size_t row
    if not column.has_view:
        for row in range(0 if start else count):
            spare[row] = column.number
        return spare
    cdef Py_ssize_t stride = column.view.strides[0], width = column.view.itemsize
    cdef const uint8_t* first = <const uint8_t*>column.view.buf + start * stride
    cdef uint64_t sign = column.sign
    if width == stride == 8 and not <uintptr_t>first & 7:
        return <const uint64_t*>first
    if stride or not start:
        for row in range(count):
            spare[row] = (_read_unsigned(first + <Py_ssize_t>row * stride, width) ^ sign) - sign
    return spare


cdef inline const uint8_t* bytes_of(const Column* column) noexcept nogil:
    """Its rows, if they are single bytes side by side; or NULL."""
    if column.has_view and column.view.itemsize == column.view.strides[0] == 1:
        return <const uint8_t*>column.view.buf
    return NULL


cdef inline uint64_t _read_unsigned(const uint8_t* place, Py_ssize_t width) noexcept nogil:
    """`place` need not be aligned."""
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if width == 8:
        memcpy(&eight, place, 8)
        return eight
    if width == 4:
        memcpy(&four, place, 4)
        return four
    if width == 2:
        memcpy(&two, place, 2)
        return two
    return place[0]
