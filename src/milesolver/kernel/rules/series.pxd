"""A hand as part of a game to a target."""

from common.returns cimport NOBODY

from .game cimport Position, sheet_of
from .options cimport MAX_SIDES
from .scoring cimport total


cdef inline int settle_series(const Position* position, int* needs) noexcept nogil:
    """Writes what each side would lack of the target if the hand ended here. Returns the game's winner, or NOBODY."""
    cdef int side, leader = 0
    cdef bint tied = False
    for side in range(position.rules.sides):
        needs[side] = position.target - position.totals[side] - total(sheet_of(position, side))
        if side and needs[side] <= needs[leader]:
            leader, tied = side, needs[side] == needs[leader]
    return NOBODY if tied or needs[leader] > 0 else leader


cdef inline int game_winner(const Position* position) noexcept nogil:
    cdef int needs[MAX_SIDES]
    return settle_series(position, needs)
