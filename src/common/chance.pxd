"""SplitMix64 and the shuffle. Seeds are promised across releases, so no result here may ever change."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

ctypedef uint64_t Generator  # starts as the seed


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t next_word(Generator* generator) noexcept nogil:
    generator[0] += 0x9E3779B97F4A7C15ULL
    return scramble(generator[0])


cdef inline uint64_t child_seed(uint64_t seed, uint64_t index) noexcept nogil:
    """The seed of item `index` of a job, so that results do not depend on how the job is split."""
    cdef Generator generator = scramble(seed) + index * 0x9E3779B97F4A7C15ULL
    return next_word(&generator)


cdef inline uint32_t below(Generator* generator, uint32_t bound) noexcept nogil:
    """A uniform number under `bound`: Lemire's multiply-and-reject on a word's high half."""
    cdef uint64_t product = (next_word(generator) >> 32) * bound
    while <uint32_t>product < bound and <uint32_t>product < <uint32_t>(0 - bound) % bound:
        product = (next_word(generator) >> 32) * bound
    return <uint32_t>(product >> 32)


cdef inline void shuffle(uint8_t* cards, int count, Generator* generator) noexcept nogil:
    """Fisher-Yates, from the front."""
    cdef int place, pick
    for place in range(count - 1):
        pick = place + below(generator, count - place)
        cards[place], cards[pick] = cards[pick], cards[place]
