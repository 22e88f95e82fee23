"""The batch questions, for one block of rows. Each returns how many rows come before the first bad one.

A full block goes first to the vector kernel, if one is in use. If that finds a fault, the portable one finds its row.
"""

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits

from ..rules.deck cimport DECK, DECK_SIZE, Cards, least_renaming
from ..rules.distance cimport find_distance
from ..rules.melding cimport is_melded, is_whole_suit
from ..rules.points cimport MAX_LOOSE_CARDS, least_points
from ..vectors cimport Vectors
from .outs cimport Outs, look_up_outs, look_up_sorted, may_have_outs
from .winning cimport Wins, count_ways, find_ways, is_winning, lonely

cdef enum:
    BLOCK = 256  # rows, so that a byte can number them
    MAX_COLUMNS = 3

cdef struct Job:
    int hand_size
    const Vectors* vectors
    const Wins* wins
    const Outs* outs

cdef struct Block:
    const uint64_t* columns[MAX_COLUMNS]
    const uint8_t* upcard_bytes  # in place of the second column; or NULL
    size_t count
    void* answers
    uint8_t[BLOCK + 4] candidates  # the rows that need a closer look; vector kernels write a few bytes past the last
    int slow_rows  # a running count of those that can take tens of microseconds

ctypedef size_t (*Answer)(const Job* job, Block* block) noexcept nogil


cdef inline void warm_tables(const Job* job) noexcept nogil:
    """Read through them in order, which brings them into the cache far sooner than the look-ups would."""
    _read_through(job.wins, sizeof(Wins) if job.wins != NULL else 0)
    _read_through(job.outs, sizeof(Outs) if job.outs != NULL else 0)


cdef inline void _read_through(const void* table, size_t size) noexcept nogil:
    cdef volatile uint8_t _seen
    cdef size_t line
    for line in range(size // 64):
        _seen = (<const uint8_t*>table)[64 * line]


cdef inline bint _in_lanes(const Job* job, const Block* block) noexcept nogil:
    return job.vectors != NULL and block.count == BLOCK


cdef inline bint _is_sound(Cards holding, int hand_size, Cards beside) noexcept nogil:
    return holding | beside <= DECK and not holding & beside and count_bits(holding) == hand_size


cdef inline int _sift_wins(const Job* job, Block* block, Cards* kept) noexcept nogil:
    """Lists the candidate rows and returns how many, or `~row` for a bad row. `kept` gets their cards, or 0."""
    cdef const Cards* holdings = block.columns[0]
    cdef const uint64_t* upcards = block.columns[1]
    cdef const uint8_t* upcard_bytes = block.upcard_bytes
    cdef int size = job.hand_size, row, found
    cdef Cards holding, upcard, taken
    cdef bint passed
    if _in_lanes(job, block):
        found = job.vectors.sift_wins(holdings, upcards, upcard_bytes, size, kept, block.candidates)
        if found >= 0:
            return found
    found = 0
    for row in range(<int>block.count):
        upcard = upcard_bytes[row] if upcard_bytes != NULL else upcards[row]
        holding, taken = holdings[row], bit(upcard & 63)
        if upcard >= DECK_SIZE or not _is_sound(holding, size, taken):
            return ~row
        passed = not lonely(holding | taken)
        block.candidates[found], kept[row] = row, (holding | taken) & (0 - <Cards>passed)
        found += passed
    return found


cdef inline int _sift_outs(const Job* job, Block* block, Cards* outs) noexcept nogil:
    """Keeps the rows that may have an out as candidates, and clears `outs`."""
    cdef const Cards* holdings = block.columns[0]
    cdef const Cards* gone = block.columns[1]
    cdef int size = job.hand_size, row, found
    cdef Cards holding
    if _in_lanes(job, block):
        found = job.vectors.sift_outs(holdings, gone, size, outs, block.candidates)
        if found >= 0:
            return found
    found = 0
    for row in range(<int>block.count):
        holding = holdings[row]
        if not _is_sound(holding, size, gone[row]):
            return ~row
        block.candidates[found], outs[row] = row, 0
        found += may_have_outs(holding)
    return found


cdef inline size_t answer_wins(const Job* job, Block* block) noexcept nogil:
    cdef const Wins* wins = job.wins
    cdef uint8_t* answers = <uint8_t*>block.answers
    cdef Cards[BLOCK] cards
    cdef int found = _sift_wins(job, block, cards), row, i
    if found < 0:
        return ~found
    memset(answers, 0, block.count)
    for i in range(found):
        row = block.candidates[i]
        answers[row] = is_winning(wins, cards[row])
    return block.count


cdef inline size_t answer_ways(const Job* job, Block* block) noexcept nogil:
    """Each row's `find_ways`, for `write_ways`."""
    cdef const Wins* wins = job.wins
    cdef uint64_t* answers = <uint64_t*>block.answers
    cdef int found = _sift_wins(job, block, answers), row, i
    if found < 0:
        return ~found
    for i in range(found):
        row = block.candidates[i]
        answers[row] = find_ways(wins, answers[row])
    return block.count


cdef inline void write_ways(
    const Wins* wins, int64_t* rows, size_t count, int64_t* melds, size_t start, size_t stop
) noexcept nogil:
    """Write the rows' partitions to `melds`, from `start` to `stop`. Each row then holds the offset of its end."""
    cdef uint16_t[16 * BLOCK] listed
    cdef const uint8_t* numbers
    cdef size_t block, row, found, ways, i
    cdef uint16_t first
    for block in range((count + BLOCK - 1) // BLOCK):
        found = 0
        for row in range(block * BLOCK, min(count, (block + 1) * BLOCK)):
            # Listing two whether or not they are there beats guessing how many are.
            first, ways = <uint16_t>rows[row], count_ways(rows[row])
            listed[found], listed[found + 1] = first, first + 1
            i = ways
            while i > 2:
                i -= 1
                listed[found + i] = first + i
            found += ways
            rows[row] = start + found
        for i in range(min(found, stop - start)):
            numbers = &wins.ways[listed[i]].melds[0]
            melds[3 * start], melds[3 * start + 1], melds[3 * start + 2] = (
                wins.melds[numbers[0]], wins.melds[numbers[1]], wins.melds[numbers[2]]
            )
            start += 1


cdef inline size_t answer_outs(const Job* job, Block* block) noexcept nogil:
    cdef const Cards* holdings = block.columns[0]
    cdef const Cards* gone = block.columns[1]
    cdef const Outs* outs = job.outs
    cdef Cards* answers = <Cards*>block.answers
    cdef uint64_t[BLOCK] cards, homes
    cdef int found = _sift_outs(job, block, answers), row, i
    if found < 0:
        return ~found
    if _in_lanes(job, block):
        job.vectors.sort_suits(holdings, block.candidates, found, cards, homes)
        for i in range(found):
            cards[i] = look_up_sorted(outs, cards[i])
        job.vectors.unsort_suits(cards, homes, found)
    else:
        for i in range(found):
            cards[i] = look_up_outs(outs, holdings[block.candidates[i]])
    for i in range(found):
        row = block.candidates[i]
        answers[row] = cards[i] & ~gone[row]
    return block.count


cdef inline size_t answer_holes(const Job* job, Block* block) noexcept nogil:
    cdef const Cards* holdings = block.columns[0]
    cdef uint8_t* answers = <uint8_t*>block.answers
    cdef int row
    if _in_lanes(job, block) and job.vectors.has_no_holes(holdings):
        memset(answers, 0, block.count)
        return block.count
    for row in range(<int>block.count):
        if not _is_sound(holdings[row], 10, 0):
            return row
        answers[row] = is_whole_suit(holdings[row])
    return block.count


cdef inline size_t answer_points(const Job* job, Block* block) noexcept nogil:
    cdef const Cards* holdings = block.columns[0]
    cdef int64_t* answers = <int64_t*>block.answers
    cdef int found = -1, i, row, size
    cdef Cards cards
    if _in_lanes(job, block):
        found = job.vectors.score(holdings, MAX_LOOSE_CARDS, answers, block.candidates)
    for i in range(found if found >= 0 else <int>block.count):
        row = block.candidates[i] if found >= 0 else i
        cards = holdings[row]
        size = count_bits(cards)
        if cards > DECK or size > MAX_LOOSE_CARDS:
            return row
        block.slow_rows += size > 12
        answers[row] = least_points(cards)
    return block.count


cdef inline size_t answer_distances(const Job* job, Block* block) noexcept nogil:
    cdef Cards holding, table, gone
    cdef size_t row
    for row in range(block.count):
        holding, table, gone = block.columns[0][row], block.columns[1][row], block.columns[2][row]
        if not _is_sound(holding, job.hand_size, gone) or table & ~holding or not is_melded(table):
            return row
        (<int8_t*>block.answers)[row] = find_distance(holding, table, gone)
    return block.count


cdef inline size_t answer_canonical(const Job* job, Block* block) noexcept nogil:
    cdef size_t row
    for row in range(block.count):
        if block.columns[0][row] > DECK:
            return row
        (<Cards*>block.answers)[row] = least_renaming(block.columns[0][row])
    return block.count
