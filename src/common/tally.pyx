"""Sums over sampled deals. They are whole numbers, so a figure does not depend on how the samples were shared out."""

cimport cython
from libc.math cimport hypot
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from _cardkit.opponents.estimates import standard_error


@cython.final
cdef class Tally:
    """Sums of some columns, a row to a sample, and of their products two by two."""

    cdef readonly long long count
    cdef Py_ssize_t width
    cdef bytearray memory
    cdef double* sums  # the products as a square, and then a row of totals; exact up to 2**53

    def __cinit__(self, Py_ssize_t columns):
        if not 0 < columns < 1 << 14:
            raise ValueError(f"cannot tally {columns} columns")
        self.width, self.memory = columns, bytearray((columns + 1) * columns * sizeof(double))
        self.sums = <double*><char*>self.memory

    cdef double* _sum(self, Py_ssize_t row, Py_ssize_t column) except NULL:
        if not (0 <= row <= self.width and 0 <= column < self.width):
            raise IndexError(column)
        return &self.sums[row * self.width + column]

    def add(self, rows):
        """Count in the bytes of some rows of native `int32`."""
        cdef bytes cells = bytes(rows)
        cdef const char* cell = cells
        cdef Py_ssize_t _row, one, other, width = self.width
        cdef Py_ssize_t count = len(cells) // (width * sizeof(int32_t))
        cdef int32_t value, partner
        for _row in range(count):
            for one in range(width):
                memcpy(&value, cell + one * sizeof(int32_t), sizeof(int32_t))
                self.sums[width * width + one] += value
                for other in range(one + 1):
                    memcpy(&partner, cell + other * sizeof(int32_t), sizeof(int32_t))
                    self.sums[one * width + other] += <double>value * partner
            cell += width * sizeof(int32_t)
        self.count += count

    def of_columns(self, list columns not None):
        """A tally of these columns alone."""
        cdef Tally fewer = Tally(len(columns))
        for one, column in enumerate(columns):
            fewer._sum(fewer.width, one)[0] = self._sum(self.width, column)[0]
            for other in range(one + 1):
                fewer._sum(one, other)[0] = self._sum(max(column, columns[other]), min(column, columns[other]))[0]
        fewer.count = self.count
        return fewer

    def mean(self, Py_ssize_t column):
        return self._sum(self.width, column)[0] / self.count

    def error(self, Py_ssize_t column, less=None, *, double swing=0):
        """The standard error of a column's mean, or of its gap from the column `less`.

        Samples that all agree prove nothing, so this allows for one more that differs by `swing`.
        """
        total, squares = int(self._sum(self.width, column)[0]), int(self._sum(column, column)[0])
        if less is not None:
            total -= int(self._sum(self.width, less)[0])
            squares += int(self._sum(less, less)[0]) - 2 * int(self._sum(max(column, less), min(column, less))[0])
        return hypot(standard_error(total, squares, self.count) if self.count > 1 else 0, swing / self.count)
