"""The choice between the AVX2 kernels and the portable ones, for both games."""

from libc.stdlib cimport getenv
from libc.string cimport strcmp


cdef extern from "common/cpu.h" nogil:
    bint has_avx2() noexcept


cdef inline bint uses_avx2() except -1:
    """Whether this machine can, and COONCAN_KERNEL does not forbid it. Cheap enough to ask on every call."""
    cdef const char* setting = getenv("COONCAN_KERNEL")
    if setting == NULL:
        return has_avx2()
    if strcmp(setting, "portable") == 0:
        return False
    wanted = setting.decode("utf-8", "replace").strip().lower()
    usable = ["avx2", "portable"] if has_avx2() else ["portable"]
    if wanted and wanted not in usable:
        from _cardkit.wording import quoted

        raise ValueError(f"COONCAN_KERNEL is {quoted(wanted)}, but this machine can run only {' or '.join(usable)}")
    return (wanted or usable[0]) == "avx2"
