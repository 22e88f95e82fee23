"""The meld questions for compiled code, with no Python object and no GIL.

Numba calls these inside `njit`, and Cython by `from cooncan.native cimport outs`. Cards are masks, as in a batch.
A holding is hand and table together, and its size, from 7 to 10, is the hand size. Each gives -1 for bad input.

    can_go_coon_can(holding, upcard)    1 or 0; the upcard is an index
    outs(holding, gone)                 a mask
    points(cards)                       the least unmatched points
    distance(holding, table, gone)      the fewest takes, or 127 if it is hopeless
    is_meld(cards)                      1 or 0

In C, a mask is a `uint64_t`, and an upcard and every answer are `int64_t`.

>>> native.outs(CardSet("KH KS 7S JS QS 6C 7C JC QC KC").mask, 0) == CardSet("5C KD 6S").mask
True
"""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int64, c_uint64

from cooncan._core import native as _core

__all__ = ["can_go_coon_can", "distance", "is_meld", "outs", "points"]

__pyx_capi__ = _core.__pyx_capi__  # where a Cython module looks for what `native.pxd` declares


def _function(name: str, *arguments: type[c_int64 | c_uint64]) -> Callable[..., int]:
    return CFUNCTYPE(c_int64, *arguments)(_core.ADDRESSES[name])


can_go_coon_can: Callable[[int, int], int] = _function("can_go_coon_can", c_uint64, c_int64)
"""`can_go_coon_can(holding, upcard)`: 1 if the holding goes out on the upcard, which is an index, and otherwise 0."""
outs: Callable[[int, int], int] = _function("outs", c_uint64, c_uint64)
"""`outs(holding, gone)`: the mask of the holding's outs, less those that are gone."""
points: Callable[[int], int] = _function("points", c_uint64)
"""`points(cards)`: the least unmatched points in up to 20 cards."""
distance: Callable[[int, int, int], int] = _function("distance", c_uint64, c_uint64, c_uint64)
"""`distance(holding, table, gone)`: the fewest takes that go out, or 127, which is `batch.HOPELESS`."""
is_meld: Callable[[int], int] = _function("is_meld", c_uint64)
"""`is_meld(cards)`: 1 if the cards are one set or one run, and otherwise 0."""
