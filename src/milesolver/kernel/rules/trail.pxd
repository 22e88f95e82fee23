"""Which of the unseen cards each other seat can hold, from the piles that it drew on and the cards that it has shown.

A pile is some cards that a seat can name without seeing where each went: the other hands when a stock ran out, or a
stock that was made of the discards. The trail lists, in order, the other seats' draws from the piles and the cards that
they showed; it leaves out what was taken in plain sight. A reading of it links each card shown to an earlier draw by
the same seat. It fits if no pile has given more of a card than it had, and the draws left over are the cards held.

No formula counts the readings that fit, so Metropolis's method samples them, each about as often as it has deals.
"""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from common.chance cimport Generator, below, next_word

from .deck cimport HAND_SIZE, KINDS, NO_CARD
from .options cimport MAX_SEATS

cdef enum:
    STILL_HELD = -1
    OVERDRAFT = 8  # a card that its pile lacks is so many times less likely than a last copy, but lets readings mix
    WARM_SWEEPS = 16  # enough that a reading forgets the one that it started from
    COLD_SWEEPS = 50  # at most, to mend what those leave overdrawn

cdef struct Pile:  # what a reading leaves of it
    int32_t size
    int32_t counts[KINDS]  # below 0 where it is overdrawn

cdef struct Link:
    int32_t other  # the index of a shown card's draw, or of a draw's shown card, or STILL_HELD
    int32_t pile  # of a draw
    uint8_t seat
    int8_t card  # that is shown, or NO_CARD for a draw

cdef struct Trail:
    Link* links
    Pile* piles
    int length, pile_count
    int stock  # the pile that the stock is the rest of
    int overdrafts

cdef struct Odds:
    uint64_t of_new, of_old


cdef inline uint64_t charge_pile(Trail* trail, int pile, int card, int change) noexcept nogil:
    """Takes a card from a pile for a `change` of -1, or puts it back for 1. Returns its weight while it is there."""
    cdef int32_t* count = &trail.piles[pile].counts[card]
    cdef int copies = max(count[0], count[0] + change)
    count[0] += change
    trail.piles[pile].size += change
    trail.overdrafts -= change * (copies <= 0)
    return OVERDRAFT * copies if copies > 0 else 1


cdef inline void _swap(Trail* trail, int one, int other, Odds* odds) noexcept nogil:
    """Swaps what became of two draws, and multiplies the odds by how that changes the number of deals."""
    cdef Link* links = trail.links
    cdef int[2] draws = [one, other]
    cdef int draw, pile
    for draw in draws:
        if links[draw].other != STILL_HELD:
            pile = links[draw].pile
            odds.of_old *= charge_pile(trail, pile, links[links[draw].other].card, 1)
            odds.of_new *= trail.piles[pile].size
    links[one].other, links[other].other = links[other].other, links[one].other
    for draw in draws:
        if links[draw].other != STILL_HELD:
            pile, links[links[draw].other].other = links[draw].pile, draw
            odds.of_old *= trail.piles[pile].size
            odds.of_new *= charge_pile(trail, pile, links[links[draw].other].card, -1)


cdef inline bint _is_overdrawn(const Trail* trail, int shown) noexcept nogil:
    return trail.piles[trail.links[trail.links[shown].other].pile].counts[trail.links[shown].card] < 0


cdef inline void _try_swap(Trail* trail, int shown, int other, bint warm, Generator* generator) noexcept nogil:
    """A cold swap adds an overdraft seldom, and only where that may be a step towards mending one."""
    cdef int one = trail.links[shown].other, overdrafts = trail.overdrafts
    cdef bint mending = _is_overdrawn(trail, shown)
    cdef Odds odds = Odds(1, 1)
    _swap(trail, one, other, &odds)
    if trail.overdrafts > overdrafts and not warm:
        odds = Odds(odds.of_new * mending, odds.of_old * OVERDRAFT)
    if (next_word(generator) >> 48) * odds.of_old >= odds.of_new << 16:
        _swap(trail, one, other, &odds)


cdef inline void _sweep(Trail* trail, bint warm, Generator* generator) noexcept nogil:
    """Goes along the trail, and asks of each card shown whether it was another of those then in that hand."""
    cdef int hands[MAX_SEATS][HAND_SIZE + 1]
    cdef int[MAX_SEATS] sizes = [0, 0, 0, 0, 0, 0]
    cdef int index, seat, place
    for index in range(trail.length):
        seat = trail.links[index].seat
        if trail.links[index].card == NO_CARD:
            hands[seat][sizes[seat]] = index
            sizes[seat] += 1
            continue
        for _ in range(sizes[seat] if not warm and _is_overdrawn(trail, index) else 1):
            _try_swap(trail, index, hands[seat][below(generator, sizes[seat])], warm, generator)
        place = 0
        while hands[seat][place] != trail.links[index].other:
            place += 1
        sizes[seat] -= 1
        hands[seat][place] = hands[seat][sizes[seat]]


cdef inline int mend_trail(Trail* trail, int sweeps, Generator* generator) noexcept nogil:
    """Looks for a reading that fits, in at most so many sweeps. Returns how many it did not need."""
    while trail.overdrafts and sweeps > 0:
        _sweep(trail, False, generator)
        sweeps -= 1
    return sweeps


cdef inline bint extend_trail(Trail* trail, int seat, int pile, int card) noexcept nogil:
    """Adds a draw, or a card shown, which is linked to the oldest draw that it could be. False if no hand is so."""
    cdef int index, held = 0, draw = STILL_HELD
    cdef Link* link
    for index in reversed(range(trail.length)):
        link = &trail.links[index]
        if link.seat == seat and link.other == STILL_HELD:
            held += 1
            if card != NO_CARD and (draw == STILL_HELD or trail.piles[link.pile].counts[card] > 0):
                draw = index
    if held == (HAND_SIZE + 1 if card == NO_CARD else 0):
        return False
    if card != NO_CARD:
        trail.links[draw].other = trail.length
        charge_pile(trail, trail.links[draw].pile, card, -1)
    trail.links[trail.length] = Link(draw, pile, seat, card)
    trail.length += 1
    return True


cdef inline void _copy_reading(const Trail* known, Trail* reading) noexcept nogil:
    memcpy(reading.links, known.links, known.length * sizeof(Link))
    memcpy(reading.piles, known.piles, known.pile_count * sizeof(Pile))
    reading.overdrafts = known.overdrafts


cdef inline void read_trail(const Trail* known, Trail* reading, Generator* generator) noexcept nogil:
    """Samples a `reading` that fits, starting from one that is `known` to."""
    _copy_reading(known, reading)
    for _ in range(WARM_SWEEPS):
        _sweep(reading, True, generator)
    mend_trail(reading, COLD_SWEEPS, generator)
    if reading.overdrafts:
        _copy_reading(known, reading)


cdef inline int draw_from(Pile* pile, Generator* generator) noexcept nogil:
    cdef int card = 0, pick = below(generator, pile.size)
    while pick >= pile.counts[card]:
        card, pick = card + 1, pick - pile.counts[card]
    pile.counts[card] -= 1
    pile.size -= 1
    return card
