"""Gives each of some known sets of cards a slot of its own.

Multiplying by an odd number permutes the 40-bit masks. The product splits into

    bucket (`bucket_bits`) | middle (16 bits) | low (the rest)

A set lives in slot `middle ^ shifts[bucket]` of its bucket's page, which stores a stamp: the product without its
middle. The slot's number gives the middle back, so a match of stamps is a match of all 40 bits.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .deck cimport DECK, Cards

cdef enum:
    PAGE = 1 << 16  # slots
    FULLEST = 15  # sets in a bucket

cdef struct Hashed:
    uint32_t bucket
    uint16_t middle
    uint32_t stamp

cdef struct Bucket:
    uint16_t count
    uint16_t[FULLEST] middles


cdef inline Hashed hashed(Cards cards, int bucket_bits) noexcept nogil:
    """With this multiplier, in each table of winning.pxd, no bucket overflows and no two sets in one share a middle.

    A few dozen random tries find such a number. The tests look up every set.
    """
    cdef uint64_t product = (cards * 0xFB1197D71DULL) & DECK
    cdef int low_bits = 24 - bucket_bits
    cdef uint32_t bucket = product >> (40 - bucket_bits)
    return Hashed(bucket, <uint16_t>(product >> low_bits), bucket << low_bits | product & ((1 << low_bits) - 1))


cdef inline uint32_t page_start(uint32_t bucket, int bucket_bits, int pages) noexcept nogil:
    return (bucket * pages >> bucket_bits) * PAGE


cdef inline void add_key(Bucket* buckets, Hashed key) noexcept nogil:
    """A set may be added more than once."""
    cdef Bucket* bucket = &buckets[key.bucket]
    cdef bint is_new = bucket.count < FULLEST
    cdef int i
    for i in range(bucket.count):
        is_new &= bucket.middles[i] != key.middle
    if is_new:
        bucket.middles[bucket.count] = key.middle
        bucket.count += 1


cdef inline void choose_shifts(
    const Bucket* buckets, int bucket_bits, int pages, uint16_t* shifts, uint8_t* taken
) noexcept nogil:
    """The fullest buckets go first, each at the next shift that finds it free slots. `taken` starts as a 0 a slot."""
    cdef uint16_t shift = 0
    cdef uint8_t* page
    cdef int count, index, i
    for count in range(FULLEST, 0, -1):
        for index in range(1 << bucket_bits):
            if buckets[index].count == count:
                page = taken + page_start(index, bucket_bits, pages)
                while _clashes(&buckets[index], shift, page):
                    shift += 1
                shifts[index] = shift
                for i in range(count):
                    page[buckets[index].middles[i] ^ shift] = True


cdef inline bint _clashes(const Bucket* bucket, uint16_t shift, const uint8_t* page) noexcept nogil:
    cdef int i, clashes = 0
    for i in range(bucket.count):
        clashes |= page[bucket.middles[i] ^ shift]
    return clashes
