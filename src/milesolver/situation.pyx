"""What everyone at the table can see: the base of `State` and `View`."""

cimport cython

from .car cimport NOBODY
from .cards cimport card_at
from .cars cimport wrap_car
from .deck cimport FIRST_SAFETY, KINDS, Cards, among, copies
from .game cimport Game

from milesolver._kinds import Phase

cdef tuple PHASES = tuple(Phase)
cdef object KEY = object()


cdef object core_key():
    """Only the core can pass this to a constructor, so no state or view is ever seen half-built."""
    return KEY


@cython.no_gc
cdef class Situation:
    def __cinit__(self, key=None):
        if key is not KEY:
            raise TypeError("use State.deal, State.from_position, View.from_table or their like, not the class itself")

    cdef bytes position(self):
        return (<char*>&self.game)[:<char*>&self.game.drawn - <char*>&self.game]

    @property
    def phase(self):
        return PHASES[self.game.phase]

    @property
    def to_move(self):
        """The seat to move, or None when the hand is over."""
        return None if self.game.to_move == NOBODY else self.game.to_move

    @property
    def cars(self):
        """The car of each side. A seat's side is `seat % len(cars)`."""
        cdef int side
        return tuple([wrap_car(&self.game.cars[side]) for side in range(self.game.rules.sides)])

    @property
    def goal(self):
        return self.game.goal

    @property
    def extended_by(self):
        """The side that extended the trip, if one has."""
        return None if self.game.extended_by == NOBODY else self.game.extended_by

    @property
    def discards(self):
        """The discard pile, oldest first."""
        return tuple([card_at(card) for card in self.game.discards[:self.game.discard_count]])

    @property
    def played(self):
        """The cards that have left play, other than the safeties on the cars."""
        cdef Cards laid = 0
        cdef int side, card
        cdef list cards = []
        for side in range(self.game.rules.sides):
            laid |= self.game.cars[side].safeties << FIRST_SAFETY
        for card in range(KINDS):
            if not among(card, laid):
                cards += [card_at(card)] * (copies(card, self.game.rules.short_deck) - self.game.unplayed[card])
        return tuple(cards)

    @property
    def drawn(self):
        """The card that the mover has just drawn, if it is known."""
        return card_at(self.game.drawn)

    @property
    def history(self):
        """Each `(seat, move)` since the hand was dealt or built."""
        cdef list steps = []
        cdef tuple past = self.past
        while past is not None:
            steps.append(past[1:])
            past = past[0]
        steps.reverse()
        return tuple(steps)

    @property
    def _attack(self):
        """In phase respond, the seat that attacked and its hazard."""
        return None if self.game.attacker == NOBODY else (self.game.attacker, card_at(self.game.hazard))

    @property
    def _turns(self):
        return self.game.turns

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.position() == (<Situation>other).position() and self.rules == (<Situation>other).rules

    def __hash__(self):
        return hash(self.position())

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


POSITION_BYTES = sizeof(Game)
