# A hand followed from one seat, with the kernel's own rules applied to a position whose hidden cards are blank.

from cpython.ref cimport Py_REFCNT

from common.bits cimport lowest_index
from common.returns cimport NOBODY

from .cards cimport card_at, name_of, read_cards
from .cars cimport read_rules
from .kernel.actions cimport COUP_FOURRE, DISCARDS
from .kernel.car cimport MAX_SEATS, Options, laid_at_once
from .kernel.deck cimport (
    FIRST_HAZARD, FIRST_SAFETY, HAND_SIZE, KINDS, MILES_25, NO_CARD, Cards, among, copies, kinds_in, with_card,
    without_card,
)
from .kernel.game cimport OVER, Position, _lay_safety, _reshuffle, apply_action, clear_position, give
from .kernel.hidden cimport hide_cards, unseen
from .moves cimport Move, legal_action

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError, PositionError
from milesolver._kinds import EventKind, Refusal

cdef int MOST_SEATS = MAX_SEATS

# What lies between the last event and the next move.
cdef struct Progress:
    int dealt  # hands so far
    int laying  # in the opening, the first seat that may still lay a safety that it was dealt
    bint begun  # the first turn has its seat
    int drawer, owed  # the seat that is to draw, and how many cards
    bint for_turn  # the last of them is the position's `drawn`
    int safety  # one that this seat has drawn and not yet laid, or NO_CARD
    int suspect  # another seat whose hidden draw may yet prove to be a safety, or NOBODY
    int last_mover
    bint ended


@cython.final
cdef class Sight:
    """See `_cardkit.follower.Sight`."""

    cdef Position position  # as `hide_cards` leaves one
    cdef Progress step
    cdef object rules
    cdef tuple past
    cdef readonly int seat, players

    def __dealloc__(self):
        link, self.past = <object>self.past, None  # freed in a loop, as a `Situation`'s is
        while Py_REFCNT(link) == 1 and type(link) is tuple:
            link = (<tuple>link)[0]

    def __cinit__(self, rules, seat):
        cdef Options options
        cdef int card
        if rules is BLANK:
            return
        read_rules(rules, &options)
        clear_position(&self.position, &options)
        self.rules, self.players = rules, options.players
        self.seat = whole_number("seat", seat, 0, self.players - 1)
        self.step = Progress(0, 0, False, NOBODY, 0, False, NO_CARD, NOBODY, NOBODY, False)
        for card in range(KINDS):
            self.position.hidden[card] = self.position.unplayed[card] = copies(card, options.short_deck)
            self.position.stock_size += copies(card, options.short_deck)

    def copy(self):
        cdef Sight twin = Sight(BLANK, None)
        twin.position, twin.step, twin.rules, twin.past = self.position, self.step, self.rules, self.past
        twin.seat, twin.players = self.seat, self.players
        return twin

    def due(self, told):
        cdef Progress* step = &self.step
        cdef Cards dealt = kinds_in(self.position.hands[self.seat]) & laid_at_once(&self.position.rules)
        if step.dealt < self.players:
            return Event._make(EventKind.DEAL, step.dealt)
        if step.safety != NO_CARD:
            return Event._make(EventKind.SAFETY, self.seat, (card_at(step.safety),))
        if step.suspect != NOBODY and self._safeties_to_come() > self.position.stock_size:
            return Event._make(EventKind.SAFETY, step.suspect)
        if told is not None and told.kind is EventKind.SAFETY and self._may_lay(told.seat, dealt):
            return Event._make(EventKind.SAFETY, told.seat)
        if step.owed and self.position.stock_size:
            return Event._make(EventKind.DRAW, step.drawer)
        if step.owed and self.position.rules.reshuffle and self.position.discard_count:
            return Event._make(EventKind.RESHUFFLE, None)
        if dealt:
            return Event._make(EventKind.SAFETY, self.seat, (card_at(lowest_index(dealt)),))
        if not step.begun:  # any seat may be first, in a series
            starts = told is not None and told.kind in (EventKind.DRAW, EventKind.SAFETY, EventKind.MOVE)
            return Event._make(EventKind.DRAW, told.seat if starts else 0)
        if self.position.phase != OVER:
            return Event._make(EventKind.MOVE, self.position.to_move)
        if not step.ended:
            return Event._make(EventKind.END, None if self.position.winner == NOBODY else step.last_mover)

    cdef bint _may_lay(self, int seat, Cards dealt) noexcept:
        """Whether another seat may show a safety now. `dealt` are those that this seat has yet to lay."""
        if seat == self.step.suspect or seat == self.seat or not self.position.rules.auto_safeties:
            return seat == self.step.suspect
        return not (self.step.begun or self.step.owed or seat < self.step.laying or dealt and self.seat < seat)

    cdef int _safeties_to_come(self) noexcept:
        """The automatic ones, which can only be in the stock."""
        cdef int card, count = 0
        for card in range(FIRST_SAFETY, FIRST_HAZARD if self.position.rules.auto_safeties else FIRST_SAFETY):
            count += unseen(&self.position, self.seat, card)
        return count

    def take(self, event):
        kind = event.kind
        self.step.suspect = NOBODY
        if kind is EventKind.MOVE:
            self._move(event.move)
        elif kind is EventKind.DRAW:
            self._draw(event.seat, read_cards(event.cards)[0] if event.cards else NO_CARD)
        elif kind is EventKind.SAFETY:
            self._lay(event.seat, read_cards(event.cards)[0])
        elif kind is EventKind.DEAL:
            self._deal(event.seat, read_cards(event.cards))
        elif kind is EventKind.RESHUFFLE:
            _reshuffle(&self.position)
        else:
            self.step.ended = True
        hide_cards(&self.position, self.seat)
        return event

    def view(self, list events not None):
        cdef State state = new_state(self.rules, self.past)
        state.position = self.position
        cdef View view = state.view(self.seat)
        view.origin = events
        return view

    cdef str _used_up(self, int card):
        """Why this card cannot come, if it cannot."""
        cdef int count = copies(card, self.position.rules.short_deck)
        if unseen(&self.position, self.seat, card) > 0:
            return None
        return f"the deck has {count} of {name_of(card)}, and {'it is' if count == 1 else 'all are'} accounted for"

    cdef int _receive(self, int seat, int card) except -1:
        self.position.stock_size -= 1
        if card == NO_CARD:
            self.position.hand_sizes[seat] += 1
        elif reason := self._used_up(card):
            raise PositionError(reason)
        else:
            give(&self.position, seat, card)
        return 0

    cdef int _deal(self, int seat, bytes cards) except -1:
        cdef int place
        for place in range(HAND_SIZE):
            self._receive(seat, cards[place] if cards else NO_CARD)
        self.step.dealt += 1
        return 0

    cdef int _draw(self, int seat, int card) except -1:
        cdef Progress* step = &self.step
        if not step.owed:
            self.position.to_move = step.drawer = seat
            step.begun, step.owed, step.for_turn = True, 1, True
        self._receive(seat, card)
        step.owed -= 1
        if card == NO_CARD:
            step.suspect = seat if self.position.rules.auto_safeties else NOBODY
        elif among(card, laid_at_once(&self.position.rules)):
            step.safety = card
        elif self._safeties_to_come() > self.position.stock_size:
            raise PositionError("only safeties are left in the stock")
        elif step.for_turn:
            self.position.drawn = card
        return 0

    cdef int _lay(self, int seat, int card) except -1:
        if not among(card, laid_at_once(&self.position.rules)):
            raise PositionError(f"{name_of(card)} is not a safety")
        if seat != self.seat and (reason := self._used_up(card)):
            raise PositionError(reason)
        _lay_safety(&self.position, seat, card, False)
        self.step.safety, self.step.laying, self.step.drawer, self.step.owed = NO_CARD, seat, seat, 1
        return 0

    cdef int _move(self, Move move) except -1:
        """The kernel plays it with stand-ins for the hidden cards. Its draws are then taken back, to be told."""
        cdef Position before = self.position, after = self.position
        cdef int seat, mover = before.to_move, card = move._card
        for seat in range(self.players):
            for _ in range(after.hand_sizes[seat] if seat != self.seat else 0):
                after.hands[seat] = with_card(after.hands[seat], card if card != NO_CARD else MILES_25)
        cdef int action = legal_action(&after, move)
        if mover != self.seat and card != NO_CARD:
            reason = self._used_up(card)
            if among(card, laid_at_once(&before.rules)):
                reason = f"these rules lay {name_of(card)} as soon as it is drawn"
            if reason:
                raise IllegalMoveError(reason, code=Refusal.NOT_IN_HAND, card=move.card, seat=mover)
        apply_action(&after, action)

        self.step.owed, self.step.for_turn = count_drawn(&before, action, &after), after.drawn != NO_CARD
        self.step.drawer, self.step.last_mover = mover if action == COUP_FOURRE else after.to_move, mover
        if self.step.owed:
            after.hand_sizes[self.step.drawer] -= self.step.owed
        after.hands, after.hidden, after.discards = before.hands, before.hidden, before.discards
        after.stock_size, after.discard_count, after.drawn = before.stock_size, before.discard_count, NO_CARD
        if card != NO_CARD:
            after.hands[mover] = without_card(after.hands[mover], card)
            after.hidden[card] -= 1
        if DISCARDS <= action < COUP_FOURRE:
            after.discards[after.discard_count] = card
            after.discard_count += 1
        self.position, self.past = after, (self.past, mover, move)
        return 0


cdef State deal_again(State start, list events):
    hands = [event.cards for event in events if event.kind is EventKind.DEAL]
    drawn = [card for event in events if event.kind is EventKind.DRAW for card in event.cards]
    return open_with(start.to_move or 0, hands, [*drawn, *start.stock], start.rules, start._seed)


include "common/following.pxi"
