"""A side's chance to win a game, from what each side lacks of the target: what backgammon calls match equity.

The table is worked back from the end of the game, over the scores of hands in self-play. It goes by what is lacking,
so it serves any target. It leaves out who plays first, which passes round the table.
"""

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint16_t

from common.chance cimport Generator, below
from common.returns cimport NOBODY

from ..rules.game cimport Position, sheet_of
from ..rules.options cimport MAX_SIDES
from ..rules.scoring cimport total
from ..rules.series cimport settle_series
from .critic cimport WHOLE

cdef enum:
    CELLS = 32768  # a band for each side, as digits: the side whose chance it is has the lowest
    SURE = 60000  # a chance of 1
    NEAR = 3000  # points; a game too long for the table is shrunk until its leader lacks so many

cdef struct ChanceTable:
    int sides, bands
    int band  # in points; band `n` stands for lacking from `n` to `n + 1` times so many
    uint16_t chances[CELLS]

cdef struct Outcome:  # of a hand: the bands that each side gained, and how often that came up
    int gains[MAX_SIDES]
    int cell, count


cdef inline void shape_table(ChanceTable* table, int sides) noexcept nogil:
    """Four sides need wider bands to fit in the cells."""
    table.sides = sides
    table.bands, table.band = (32, 250) if sides < 4 else (13, 500)


cdef inline int cell_of(const ChanceTable* table, const int* bands) noexcept nogil:
    cdef int place, cell = 0
    for place in reversed(range(table.sides)):
        cell = table.bands * cell + bands[place]
    return cell


cdef inline bint bands_of(const ChanceTable* table, int cell, int* bands) noexcept nogil:
    """The inverse. False if the table has no such cell."""
    cdef int place
    for place in range(table.sides):
        bands[place], cell = cell % table.bands, cell // table.bands
    return not cell


cdef inline void _count_orders(const ChanceTable* table, int* gains, int place, int* counts) noexcept nogil:
    """Counts the gains in every order of those from `place` on."""
    cdef int other
    if place == table.sides:
        counts[cell_of(table, gains)] += 1
    for other in range(place, table.sides):
        gains[place], gains[other] = gains[other], gains[place]
        _count_orders(table, gains, place + 1, counts)
        gains[place], gains[other] = gains[other], gains[place]


cdef inline void count_hand(
    const ChanceTable* table, const Position* end, int* counts, Generator* generator
) noexcept nogil:
    """Counts a hand's scores in its cell, for every order of the sides. They round at random, to keep their mean."""
    cdef int gains[MAX_SIDES]
    cdef int side
    for side in range(table.sides):
        gains[side] = (total(sheet_of(end, side)) + <int>below(generator, table.band)) // table.band
        gains[side] = min(gains[side], table.bands - 1)
    _count_orders(table, gains, 0, counts)


cdef inline int _chance_after(const ChanceTable* table, const int* bands, const int* gains, int cell) noexcept nogil:
    """Bands below 0 are past the target, and sides in the same one share the win. Otherwise the `cell` has it."""
    cdef int place, least = 0, winners = 0
    for place in range(table.sides):
        least = min(least, bands[place] - gains[place])
    if not least:
        return table.chances[cell]
    for place in range(table.sides):
        winners += bands[place] - gains[place] == least
    return SURE // winners if bands[0] - gains[0] == least else 0


cdef inline bint _put_in_order(int* bands, int sides) noexcept nogil:
    """Swaps two rivals so that the cell is an earlier one, with the same chance. False if none can be."""
    cdef int place
    for place in range(2, sides):
        if bands[place - 1] < bands[place]:
            bands[place - 1], bands[place] = bands[place], bands[place - 1]
            return True
    return False


cdef inline void fill_table(ChanceTable* table, const Outcome* outcomes, int kinds) noexcept nogil:
    """Every outcome must gain something, so that it leads to a cell that is already filled."""
    cdef int bands[MAX_SIDES]
    cdef int kind, cell = 0
    cdef int64_t weighed, hands
    while bands_of(table, cell, bands):
        if _put_in_order(bands, table.sides):
            table.chances[cell] = table.chances[cell_of(table, bands)]
        else:
            weighed = hands = 0
            for kind in range(kinds):
                hands += outcomes[kind].count
                weighed += <int64_t>outcomes[kind].count * _chance_after(
                    table, bands, &outcomes[kind].gains[0], cell - outcomes[kind].cell
                )
            table.chances[cell] = (weighed + hands // 2) // hands if hands else SURE // table.sides
        cell += 1


cdef inline void _fit_to_table(const ChanceTable* table, int* needs) noexcept nogil:
    """Luck grows with the square root of a game's length, so leads shrink by that. A tie past the target plays on."""
    cdef int side, least = needs[0], most = needs[0]
    for side in range(table.sides):
        least, most = min(least, needs[side]), max(most, needs[side])
    for side in range(table.sides):
        if least > NEAR and most > table.band * table.bands:
            needs[side] = NEAR + <int>((needs[side] - least) * sqrt(<double>NEAR / least))
        needs[side] = min(max(needs[side] - min(least, 0) - table.band // 2, 0), table.band * (table.bands - 1) - 1)


cdef inline int chance_from(const ChanceTable* table, const int* needs, int side) noexcept nogil:
    """A side's chance before a hand, read between the middles of the bands."""
    cdef int[MAX_SIDES] fitted, bands
    cdef int place, corner, part
    cdef int64_t share, weighed = 0, whole = 0
    for place in range(table.sides):
        fitted[place] = needs[(side + place) % table.sides]
    _fit_to_table(table, fitted)
    for corner in range(1 << table.sides):
        share = 1
        for place in range(table.sides):
            bands[place], part = fitted[place] // table.band + (corner >> place & 1), fitted[place] % table.band
            share *= part if corner >> place & 1 else table.band - part
        weighed, whole = weighed + share * table.chances[cell_of(table, bands)], whole + share
    return weighed // whole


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
