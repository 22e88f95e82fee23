"""The choice of a code path, for both games."""

from libc.stdlib cimport getenv


cdef extern from "common/cpu.h" nogil:
    const char* NARROW_NAME
    int widest_vectors() noexcept


cdef inline str path_name(int bits):
    return "avx2" if bits == 256 else NARROW_NAME.decode() if bits else "portable"


cdef inline int vector_bits() except -1:
    """The width of the path that COONCAN_KERNEL names, or else of the best. Cheap enough to ask on every call."""
    cdef const char* setting = getenv("COONCAN_KERNEL")
    cdef int widest = widest_vectors(), bits
    if setting == NULL:
        return widest
    wanted, usable = setting.decode("utf-8", "replace").strip().lower(), []
    for bits in range(widest, -1, -128):
        if not wanted or wanted == path_name(bits):
            return bits
        usable.append(path_name(bits))
    from _cardkit.wording import quoted

    raise ValueError(f"COONCAN_KERNEL is {quoted(wanted)}, but this machine can run only {' or '.join(usable)}")
