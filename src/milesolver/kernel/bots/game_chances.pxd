"""A side's chance to win a game, from what each side lacks of the target: what backgammon calls match equity.

The table is worked back from the end of the game, over the scores of hands in self-play. It goes by what is lacking,
so it serves any target. It leaves out who plays first, which passes round the table.
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint16_t

from common.chance cimport Generator, below
from common.returns cimport NOBODY

from ..rules.game cimport Position, sheet_of
from ..rules.options cimport MAX_SIDES, rival_of
from ..rules.scoring cimport total
from ..rules.series cimport settle_series
from .critic cimport WHOLE

cdef enum:
    BAND = 250  # points; band `n` stands for lacking from `n` to `n + 1` times so many
    BANDS = 32
    CELLS = 32768  # a band for each of three sides, as digits: the side whose chance it is has the lowest
    SURE = 60000  # a chance of 1
    NEAR = 3000  # points; a game too long for the table is shrunk until its leader lacks so many

cdef struct ChanceTable:
    int sides
    uint16_t chances[CELLS]

cdef struct Outcome:  # of a hand: the bands that each side gained, and how often that came up
    int gains[MAX_SIDES]
    int count


cdef inline int cell_of(int own, int near, int far) noexcept nogil:
    return own + BANDS * (near + BANDS * far)


cdef inline void count_hand(const Position* end, int* counts, Generator* generator) noexcept nogil:
    """Counts a hand's scores in its cell, for every order of the sides. They round at random, to keep their mean."""
    cdef int[MAX_SIDES] gains = [0, 0, 0]
    cdef int side, near, far
    for side in range(end.rules.sides):
        gains[side] = min((total(sheet_of(end, side)) + <int>below(generator, BAND)) // BAND, BANDS - 1)
    for side in range(end.rules.sides):
        near, far = gains[rival_of(&end.rules, side, 1)], gains[rival_of(&end.rules, side, end.rules.sides - 1)]
        counts[cell_of(gains[side], near, far * (end.rules.sides > 2))] += 1
        counts[cell_of(gains[side], far, near * (end.rules.sides > 2))] += 1


cdef inline int _chance_after(const ChanceTable* table, int own, int near, int far) noexcept nogil:
    """Bands below 0 are past the target, and sides in the same one share the win."""
    cdef int least = min(own, near, far)
    if least >= 0:
        return table.chances[cell_of(own, near, far)]
    return SURE // (1 + (near == least) + (far == least)) if own == least else 0


cdef inline void fill_table(ChanceTable* table, const Outcome* outcomes, int kinds) noexcept nogil:
    """Every outcome must gain something, so that it leads to a cell that is already filled."""
    cdef int own, near, far
    cdef int64_t weighed, hands
    cdef Outcome outcome
    for far in range(BANDS if table.sides > 2 else 1):
        for near in range(BANDS):
            for own in range(BANDS):
                if near < far:
                    table.chances[cell_of(own, near, far)] = table.chances[cell_of(own, far, near)]
                    continue
                weighed = hands = 0
                for outcome in outcomes[:kinds]:
                    hands += outcome.count
                    weighed += <int64_t>outcome.count * _chance_after(
                        table, own - outcome.gains[0], near - outcome.gains[1], far - outcome.gains[2]
                    )
                weighed = (weighed + hands // 2) // hands if hands else SURE // table.sides
                table.chances[cell_of(own, near, far)] = weighed


cdef inline void _fit_to_table(int* needs, int sides) noexcept nogil:
    """Luck grows with the square root of a game's length, so leads shrink by that. A tie past the target plays on."""
    cdef int side, least = min(needs[0], needs[1], needs[sides - 1]), most = max(needs[0], needs[1], needs[sides - 1])
    for side in range(sides):
        if least > NEAR and most > BAND * BANDS:
            needs[side] = NEAR + <int>((needs[side] - least) * sqrt(<double>NEAR / least))
        needs[side] = min(max(needs[side] - min(least, 0) - BAND // 2, 0), BAND * (BANDS - 1) - 1)


cdef inline int chance_from(const ChanceTable* table, const int* needs, int side) noexcept nogil:
    """A side's chance before a hand, read between the middles of the bands."""
    cdef int[MAX_SIDES] fitted = [0, 0, 0]
    cdef int place, corner, cell
    cdef int64_t share, weighed = 0
    for place in range(table.sides):
        fitted[place] = needs[(side + place) % table.sides]
    _fit_to_table(fitted, table.sides)
    for corner in range(1 << table.sides):
        cell, share = 0, 1
        for place in reversed(range(MAX_SIDES)):
            cell = BANDS * cell + fitted[place] // BAND + (corner >> place & 1)
            share *= fitted[place] % BAND if corner >> place & 1 else BAND - fitted[place] % BAND
        weighed += share * table.chances[cell]
    return weighed // (BAND * BAND * BAND)


cdef inline int game_value(const Position* position, const ChanceTable* table, int side) noexcept nogil:
    """The chance of winning the game less that of losing it, if the hand ended here. Only a won game is `WHOLE`."""
    cdef int needs[MAX_SIDES]
    cdef int winner = settle_series(position, needs)
    if winner != NOBODY:
        return WHOLE if winner == side else -WHOLE
    cdef int lead = 2 * chance_from(table, needs, side) - SURE
    if table.sides == 2:  # so that the two sides' values add up to exactly 0
        lead = chance_from(table, needs, side) - chance_from(table, needs, 1 - side)
    return max(1 - WHOLE, min(<int>(<double>lead * WHOLE / SURE), WHOLE - 1))
