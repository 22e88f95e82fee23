"""Masks in bulk, for `cooncan.batch`: dealing them, and turning them to and from cards."""

from libc.stdint cimport int64_t, uint64_t

from common.bits cimport bit
from common.chance cimport Generator, below, child_seed
from common.cpu cimport uses_avx2

from .cards cimport new_cards, read_cards
from .kernel.deck cimport DECK, DECK_SIZE, Cards


def kernel():
    """The code path that batches use here: "avx2" or "portable". COONCAN_KERNEL=portable forces the second."""
    return "avx2" if uses_avx2() else "portable"


def deal(int64_t[::1] holdings, int64_t[::1] upcards, uint64_t seed, uint64_t start, int hand_size):
    """Draws cards until enough are different, which is quicker than laying out a deck for each row."""
    cdef Py_ssize_t row
    cdef Generator generator
    cdef Cards cards
    cdef int card = 0, drawn
    if holdings.shape[0] != upcards.shape[0]:
        raise ValueError("the columns differ in length")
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
    if answers.shape[0] != indexes.shape[0]:
        raise ValueError("the columns differ in length")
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


def decode(const uint64_t[:] masks):
    """The sets, up to the first mask that is none."""
    cdef list sets = []
    while len(sets) < masks.shape[0] and masks[len(sets)] <= DECK:
        sets.append(new_cards(masks[len(sets)]))
    return sets
