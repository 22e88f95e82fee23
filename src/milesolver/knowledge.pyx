"""`Knowledge`: the memory of a `Trail`, with one reading of it."""

cimport cython
from libc.stdint cimport uint64_t

from common.chance cimport Generator

from .cards cimport card_at, read_card
from .kernel.rules.deck cimport DECK_SIZE, NO_CARD
from .kernel.rules.options cimport MAX_SEATS
from .kernel.rules.trail cimport STILL_HELD, Link, Pile, charge_pile, draw_from, extend_trail, mend_trail, read_trail

cdef enum:
    # The search for a first reading can come to a dead end, so it starts afresh:
    TRIES = 6
    MOST_STEPS = 1_000_000  # along the trail, in one try


@cython.final
cdef class Knowledge:
    """What a seat can tell of the other hands. `fits` is false if no deal was found that gives this trail.

    `piles` are lists of cards, and the stock is the rest of the one whose index is `stock`. Each of the `trail` is a
    seat, with the index of a pile that it drew from or else the card that it showed.
    """

    def __cinit__(self, list piles, list trail, int stock):
        if piles is None:  # a copy is being made
            return
        cdef list undrawn = list(map(len, piles))
        self.trail.pile_count, self.trail.stock = len(piles), range(len(piles))[stock]
        for _, what in trail:
            if type(what) is int:
                undrawn[what] -= 1
        if undrawn.pop(stock) >= 0 and not any(undrawn) and max(map(len, piles)) <= DECK_SIZE:
            for seed in range(TRIES):
                self.fits = self.fits or self._follow(piles, trail, seed)

    cdef bint _follow(self, list piles, list trail, Generator generator) except -1:
        """Looks for a first reading that fits. Mending each overdraft as it comes is far quicker than many at once."""
        cdef int steps = MOST_STEPS
        self.memory = bytearray(len(piles) * sizeof(Pile) + len(trail) * sizeof(Link))
        self.trail.length = self.trail.overdrafts = 0
        self._point()
        for pile, cards in enumerate(piles):
            for card in cards:
                charge_pile(&self.trail, pile, read_card(card), 1)
        for seat, what in trail:
            pile, card = (range(len(piles))[what], NO_CARD) if type(what) is int else (0, read_card(what))
            if not extend_trail(&self.trail, range(MAX_SEATS)[seat], pile, card):
                return False
            if self.trail.overdrafts:
                steps = self.trail.length * mend_trail(&self.trail, steps // self.trail.length, &generator)
            if self.trail.overdrafts:
                return False
        return True

    cdef void _point(self) noexcept:
        self.trail.piles = <Pile*><char*>self.memory
        self.trail.links = <Link*>(self.trail.piles + self.trail.pile_count)

    cdef Knowledge copy(self):
        """Room for another reading, which one thread may change."""
        if not self.fits:
            raise ValueError("no deal fits this trail")
        cdef Knowledge twin = Knowledge(None, None, 0)
        twin.trail, twin.memory = self.trail, bytearray(self.memory)
        twin._point()
        return twin

    def draws(self, uint64_t seed):
        """The card of each draw on the trail, in one of the deals that fit it."""
        cdef Knowledge reading = self.copy()
        cdef Generator generator = seed
        cdef Link link
        cdef list cards = []
        read_trail(&self.trail, &reading.trail, &generator)
        for link in reading.trail.links[:reading.trail.length]:
            if link.other == STILL_HELD:
                cards.append(card_at(draw_from(&reading.trail.piles[link.pile], &generator)))
            elif link.card == NO_CARD:
                cards.append(card_at(reading.trail.links[link.other].card))
        return cards
