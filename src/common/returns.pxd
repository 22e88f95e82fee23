"""The return of a game that is only won or lost."""

cdef enum:
    NOBODY = -1  # for a seat or a side


cdef inline double losing_return(int rivals) noexcept nogil:
    return -1.0 / rivals


cdef inline double winner_takes_all(int winner, int player, int rivals) noexcept nogil:
    """1 for the winner, whose rivals share -1. With no winner, 0."""
    return 0.0 if winner == NOBODY else 1.0 if player == winner else losing_return(rivals)
