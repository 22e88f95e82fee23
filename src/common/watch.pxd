"""Lets a long search without the GIL obey its time limit, Ctrl-C and other threads."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

cdef enum:
    NODES_BETWEEN_LOOKS = 1 << 15  # a few milliseconds

cdef struct Watch:
    PyObject* deadline  # borrowed: a `_cardkit.parallel.deadline.Deadline`
    uint64_t nodes
    bint stopped  # once set, the search unwinds and its results mean nothing; `deadline.raise_cause()` says why


cdef inline bint _look(PyObject* deadline) noexcept with gil:
    try:
        PyErr_CheckSignals()
        (<object>deadline).check()
    except BaseException as cause:
        (<object>deadline).cause = cause
        return True
    return False


cdef inline Watch start_watch(object deadline) noexcept:
    return Watch(<PyObject*>deadline, 0, False)


cdef inline bint must_stop(Watch* watch) noexcept nogil:
    """Count a node, and say whether to give up."""
    watch.nodes += 1
    if watch.nodes % NODES_BETWEEN_LOOKS == 0 and not watch.stopped:
        watch.stopped = _look(watch.deadline)
    return watch.stopped
