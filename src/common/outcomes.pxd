"""Where a simulation adds up its wins, draws and losses: three `int64` for each move, in a `bytearray`."""

from libc.stdint cimport int64_t


cdef inline int64_t* outcome_counts(bytearray outcomes, Py_ssize_t moves) except? NULL:
    """NULL for None, where they are not wanted."""
    if outcomes is None:
        return NULL
    if <size_t>len(outcomes) != 3 * moves * sizeof(int64_t):
        raise ValueError("there must be three counts for each move")
    return <int64_t*><char*>outcomes
