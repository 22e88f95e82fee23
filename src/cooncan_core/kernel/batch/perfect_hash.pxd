"""Gives each of some known sets of cards a slot of its own.

Multiplying by an odd number permutes the 40-bit masks. The product is kept at the top of a word:

    bit   63 ....... 40   39 ....... 24   23 ....... 0
          stamp           low             zeros

A set's bucket is the top 14 bits of its stamp, and its place is `low` mixed with the stamp. It lives in slot
`place ^ shifts[bucket]`, which stores the stamp. The stamp and the slot's number give `low` back, so a match of stamps
is a match of all 40 bits.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..rules.deck cimport Cards

cdef enum:
    SLOTS = 1 << 16
    BUCKETS = 1 << 14
    FULLEST = 15  # sets in a bucket

cdef struct Bucket:
    uint16_t count
    uint16_t[FULLEST] places

# What a table needs while it is made. It starts as zeros.
cdef struct Placing:
    Bucket[BUCKETS] buckets
    uint8_t[SLOTS] taken


cdef inline uint64_t product_of(Cards cards) noexcept nogil:
    """With this multiplier, in each table of winning.pxd, no bucket overflows and no two sets in one share a place.

    A few dozen random tries find such a number. The tests look up every set.
    """
    return cards * (0xF35196BBC1ULL << 24)


cdef inline uint64_t stamp_of(uint64_t product) noexcept nogil:
    return product >> 40


cdef inline uint16_t _place_of(uint64_t product) noexcept nogil:
    return <uint16_t>(product >> 24 ^ stamp_of(product))


cdef inline size_t slot_of(const uint16_t* shifts, uint64_t product) noexcept nogil:
    return _place_of(product) ^ shifts[product >> 50]


cdef inline void add_key(Placing* placing, uint64_t product) noexcept nogil:
    """A set may be added more than once."""
    cdef Bucket* bucket = &placing.buckets[product >> 50]
    cdef bint is_new = bucket.count < FULLEST
    cdef int i
    for i in range(bucket.count):
        is_new &= bucket.places[i] != _place_of(product)
    if is_new:
        bucket.places[bucket.count] = _place_of(product)
        bucket.count += 1


cdef inline void choose_shifts(Placing* placing, uint16_t* shifts) noexcept nogil:
    """The fullest buckets go first, each at the next shift that finds it free slots."""
    cdef uint16_t shift = 0
    cdef int count, index, i
    for count in range(FULLEST, 0, -1):
        for index in range(BUCKETS):
            if placing.buckets[index].count == count:
                while _clashes(placing, &placing.buckets[index], shift):
                    shift += 1
                shifts[index] = shift
                for i in range(count):
                    placing.taken[placing.buckets[index].places[i] ^ shift] = True


cdef inline bint _clashes(const Placing* placing, const Bucket* bucket, uint16_t shift) noexcept nogil:
    cdef int i, clashes = 0
    for i in range(bucket.count):
        clashes |= placing.taken[bucket.places[i] ^ shift]
    return clashes
