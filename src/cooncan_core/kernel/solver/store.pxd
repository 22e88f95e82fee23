"""The memory of one search for odds, within a limit: blocks that never move, and a table of exact keys."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free, malloc

from common.wide cimport Wide

cdef enum:
    BLOCK_WORDS = 4096
    FIRST_BITS = 8

cdef struct Store:
    size_t allowance  # bytes that may still be taken
    bint exhausted  # once set, the search unwinds and its results mean nothing
    uint64_t* block  # the newest; its first word points to the one before
    size_t used, room  # words of it
    uint64_t* slots  # each is a key, or 0 if it is free, and then `width - 1` words of a count
    int bits, width
    size_t filled


cdef inline uint64_t* _claim(Store* store, size_t words, bint cleared) noexcept nogil:
    cdef void* memory = NULL
    if 8 * words <= store.allowance:
        memory = calloc(words, 8) if cleared else malloc(8 * words)
    store.allowance -= 8 * words if memory else 0
    store.exhausted |= memory == NULL
    return <uint64_t*>memory


cdef inline bint open_store(Store* store, size_t allowance, bint wide) noexcept nogil:
    store[0] = Store(allowance, False, NULL, 0, 0, NULL, FIRST_BITS, 2 + wide, 0)
    store.slots = _claim(store, store.width << FIRST_BITS, True)
    return not store.exhausted


cdef inline void close_store(Store* store) noexcept nogil:
    cdef uint64_t* older
    while store.block:
        older = <uint64_t*><size_t>store.block[0]
        free(store.block)
        store.block = older
    free(store.slots)


cdef inline void* reserve(Store* store, size_t size) noexcept nogil:
    """So many bytes, until the store is closed; or NULL."""
    cdef size_t words = (size + 7) // 8, room = max(words + 1, <size_t>BLOCK_WORDS)
    cdef uint64_t* block
    if store.used + words > store.room:
        block = _claim(store, room, False)
        if block == NULL:
            return NULL
        block[0] = <size_t>store.block
        store.block, store.used, store.room = block, 1, room
    store.used += words
    return store.block + store.used - words


cdef inline uint64_t* find_slot(const Store* store, uint64_t key) noexcept nogil:
    """The slot that has the key, or else the free one where it belongs."""
    cdef size_t index = key * 0x9E3779B97F4A7C15ULL >> (64 - store.bits)
    while store.slots[index * store.width] not in (key, 0):
        index = (index + 1) & ((<size_t>1 << store.bits) - 1)
    return store.slots + index * store.width


cdef inline Wide count_in_slot(const Store* store, const uint64_t* slot) noexcept nogil:
    return Wide(slot[1], slot[2] if store.width > 2 else 0)


cdef inline void _fill_slot(Store* store, uint64_t key, Wide count) noexcept nogil:
    cdef uint64_t* slot = find_slot(store, key)
    slot[store.width - 1] = count.high
    slot[0], slot[1] = key, count.low


cdef inline void remember(Store* store, uint64_t key, Wide count) noexcept nogil:
    """Adds a key that is new. The table doubles when it is five eighths full."""
    cdef size_t index, size = <size_t>1 << store.bits
    cdef uint64_t* old = store.slots
    cdef uint64_t* doubled
    if store.filled >= size // 8 * 5:
        doubled = _claim(store, 2 * size * store.width, True)
        if doubled == NULL:
            return
        store.slots, store.bits = doubled, store.bits + 1
        for index in range(size):
            if old[index * store.width]:
                _fill_slot(store, old[index * store.width], count_in_slot(store, old + index * store.width))
        free(old)
        store.allowance += 8 * size * store.width
    store.filled += 1
    _fill_slot(store, key, count)
