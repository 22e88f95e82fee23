"""The loops behind `cooncan.batch`. Each fills `answers`, and returns how many rows it did before the first bad one."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits
from common.chance cimport Generator, below, child_seed, next_word
from common.cpu cimport has_avx2, uses_avx2

from .cards cimport new_cards, read_cards
from .kernel.deck cimport DECK, DECK_SIZE, Cards
from .kernel.distance cimport find_distance
from .kernel.melding cimport find_outs, is_melded, is_whole_suit
from .kernel.points cimport MAX_LOOSE_CARDS, least_points
from .kernel.short_melds cimport Melds, any_meld, every_meld, pop_meld
from .kernel.winning cimport Lookup, is_winning, lonely, stamp


cdef extern from "cooncan_core/kernel/sift.h" nogil:
    int sift_avx2(const uint64_t* holdings, const uint64_t* upcards, int hand_size, uint8_t* hopeful)

cdef enum:
    BLOCK = 256  # rows, so that a byte can number them

ctypedef const uint64_t[:] Column


def kernel():
    """The code path that batches use here: "avx2" or "portable". COONCAN_KERNEL=portable forces the second."""
    return "avx2" if uses_avx2() else "portable"


cdef inline bint _is_holding(Cards cards, int hand_size) noexcept nogil:
    return cards <= DECK and count_bits(cards) == hand_size


cdef inline bint _is_apart(Cards cards, Cards holding) noexcept nogil:
    return not cards & (holding | ~DECK)


cdef int _check_lengths(Py_ssize_t count, tuple columns) except -1:
    for column in columns:
        if len(column) != count:
            raise ValueError("the columns differ in length")
    return 0


cdef inline const uint64_t* _block(Column column, Py_ssize_t start, int count, uint64_t* spare) noexcept nogil:
    """The rows side by side in memory: where they lie, or else copied to `spare`."""
    cdef int row
    if column.strides[0] == sizeof(uint64_t):
        return &column[start]
    for row in range(count):
        spare[row] = column[start + row]
    return spare


cdef inline int _sift(
    const uint64_t* holdings, const uint64_t* upcards, int count, int hand_size, uint8_t* hopeful
) noexcept nogil:
    """The portable twin of `sift_avx2`. For a bad row it returns `~row`."""
    cdef int row, found = 0
    for row in range(count):
        if upcards[row] >= DECK_SIZE or holdings[row] & bit(upcards[row]) or not _is_holding(holdings[row], hand_size):
            return ~row
        hopeful[found] = row
        found += not lonely(holdings[row] | bit(upcards[row]))
    return found


def can_go_coon_can(uint8_t[::1] answers, Column holdings, Column upcards, int hand_size, bint avx2):
    cdef const Lookup* lookup = &winning_sets(hand_size).lookup
    cdef uint64_t[BLOCK] spare_holdings, spare_upcards
    cdef uint8_t[BLOCK] hopeful
    cdef const uint64_t* held
    cdef const uint64_t* taken
    cdef uint8_t* wins
    cdef Py_ssize_t start = 0, total = answers.shape[0]
    cdef int count, found, row, i
    _check_lengths(total, (holdings, upcards))
    avx2 = avx2 and has_avx2()
    with nogil:
        while start < total:
            count, wins = min(BLOCK, total - start), &answers[start]
            held, taken = _block(holdings, start, count, spare_holdings), _block(upcards, start, count, spare_upcards)
            found = sift_avx2(held, taken, hand_size, hopeful) if avx2 and count == BLOCK else -1
            if found < 0:
                found = _sift(held, taken, count, hand_size, hopeful)
            if found < 0:
                start += ~found
                break
            memset(wins, 0, <unsigned int>count)
            for i in range(found):
                row = hopeful[i]
                wins[row] = is_winning(lookup, held[row] | bit(taken[row] & 63))
            start += count
    return start


def outs(int64_t[::1] answers, Column holdings, Column gone, int hand_size):
    cdef Py_ssize_t row = 0, total = answers.shape[0]
    _check_lengths(total, (holdings, gone))
    with nogil:
        while row < total and _is_holding(holdings[row], hand_size) and _is_apart(gone[row], holdings[row]):
            answers[row] = find_outs(holdings[row], gone[row])
            row += 1
    return row


def distance(int8_t[::1] answers, Column holdings, Column tables, Column gone, int hand_size):
    cdef Py_ssize_t row = 0, total = answers.shape[0]
    cdef Cards holding, table
    _check_lengths(total, (holdings, tables, gone))
    with nogil:
        while row < total:
            holding, table = holdings[row], tables[row]
            if not _is_holding(holding, hand_size) or not _is_apart(gone[row], holding):
                break
            if table & ~holding or not is_melded(table):
                break
            answers[row] = find_distance(holding, table, gone[row])
            row += 1
    return row


def is_ten_card_hole(uint8_t[::1] answers, Column holdings):
    cdef Py_ssize_t row = 0, total = answers.shape[0]
    _check_lengths(total, (holdings,))
    with nogil:
        while row < total and _is_holding(holdings[row], 10):
            answers[row] = is_whole_suit(holdings[row])
            row += 1
    return row


def points(int64_t[::1] answers, Column holdings):
    cdef Py_ssize_t row = 0, total = answers.shape[0]
    _check_lengths(total, (holdings,))
    with nogil:
        while row < total and holdings[row] <= DECK and count_bits(holdings[row]) <= MAX_LOOSE_CARDS:
            answers[row] = least_points(holdings[row])
            row += 1
    return row


def deal(int64_t[::1] holdings, int64_t[::1] upcards, uint64_t seed, uint64_t start, int hand_size):
    """Draws cards until enough are different, which is quicker than laying out a deck for each row."""
    cdef Py_ssize_t row
    cdef Generator generator
    cdef Cards cards
    cdef int card = 0, drawn
    _check_lengths(holdings.shape[0], (upcards,))
    with nogil:
        for row in range(holdings.shape[0]):
            generator, cards, drawn = child_seed(seed, start + row), 0, 0
            while drawn <= min(hand_size, DECK_SIZE - 1):
                card = below(&generator, DECK_SIZE)
                drawn += not cards & bit(card)
                cards |= bit(card)
            holdings[row], upcards[row] = cards ^ bit(card), card


def encode_indexes(int64_t[::1] answers, const uint64_t[:, :] indexes):
    cdef Py_ssize_t row, place
    cdef Cards cards
    _check_lengths(answers.shape[0], (indexes,))
    for row in range(indexes.shape[0]):
        cards = 0
        for place in range(indexes.shape[1]):
            if indexes[row, place] >= DECK_SIZE or cards & bit(indexes[row, place]):
                return row
            cards |= bit(indexes[row, place])
        answers[row] = cards
    return answers.shape[0]


def encode(cards):
    return read_cards(cards)


def decode(Column masks):
    """The sets, up to the first mask that is none."""
    cdef list sets = []
    while len(sets) < masks.shape[0] and masks[len(sets)] <= DECK:
        sets.append(new_cards(masks[len(sets)]))
    return sets


cdef uint32_t EMPTY = 0xFFFFFFFF  # wider than any stamp
cdef dict built = {}


cdef int _collect(set sets, Cards cards, int room, Cards* melds, int count) except -1:
    cdef int i, left
    for i in range(count):
        left = room - count_bits(melds[i])
        if cards & melds[i]:
            continue
        if left == 0:
            sets.add(cards | melds[i])
        elif left >= 3:
            _collect(sets, cards | melds[i], left, melds, i)
    return 0


@cython.final
cdef class WinningSets:
    """Builds the perfect hash that `kernel/winning.pxd` describes."""

    cdef Lookup lookup

    def __cinit__(self, int hand_size):
        cdef Cards[134] melds
        cdef Melds some
        cdef int size, count = 0
        cdef Generator generator = 0
        cdef set sets = set()
        if not 0 <= hand_size <= 10:
            raise ValueError("the table has room for hands of ten cards at most")
        for size in range(3, 6):
            some = every_meld(size)
            while any_meld(some):
                melds[count], count = pop_meld(&some, size), count + 1
        _collect(sets, 0, hand_size + 1, melds, count)
        while True:
            self.lookup.multiplier = next_word(&generator) | 1
            if self._place(sets):
                return

    cdef bint _place(self, set sets) except -1:
        """The fullest buckets go first, each at the first shift that frees it. Fails if no shift can part two sets."""
        cdef uint32_t* slots = self.lookup.slots
        cdef uint64_t product
        cdef uint16_t shift = 0
        cdef dict buckets = {}, bucket
        for cards in sets:
            product = (<Cards>cards * self.lookup.multiplier) & DECK
            bucket = buckets.setdefault(product >> 26, {})
            if bucket.setdefault(<uint16_t>(product >> 10), product) != product:
                return False
        memset(slots, 0xFF, sizeof(self.lookup.slots))
        for bucket in sorted(buckets.values(), key=len, reverse=True):
            while not _is_free(slots, bucket, shift):
                shift += 1
            for middle, product in bucket.items():
                slots[<uint16_t>middle ^ shift] = stamp(product)
                self.lookup.shifts[product >> 26] = shift
        return True


cdef bint _is_free(const uint32_t* slots, dict bucket, uint16_t shift) except -1:
    for middle in bucket:
        if slots[<uint16_t>middle ^ shift] != EMPTY:
            return False
    return True


cdef WinningSets winning_sets(int hand_size):
    if hand_size not in built:
        built[hand_size] = WinningSets(hand_size)
    return built[hand_size]
