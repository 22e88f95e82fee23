"""`Step`: a hand that stops at each card dealt, drawn, taken or laid, for whoever must see it, name it or choose it."""

cimport cython
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport uint8_t
from libc.string cimport memset

from common.returns cimport NOBODY

from .cards cimport card_at, name_of, read_card, read_cards
from .cars cimport read_rules
from .kernel.rules.deck cimport (
    ALL_KINDS, DECK_SIZE, FIRST_SAFETY, HAND_SIZE, KINDS, NO_CARD, among, copies, count_among, count_in, with_card,
)
from .kernel.rules.game cimport (
    DEAL, DRAW, ITS_TURN, LAID_IN_OPENING, LAY, OVER, RESHUFFLE, SETTLED, TAKE, UNSEEN, Pending, Position, draw_card,
    fill_deck, has_arrived, lay_automatic, next_step, reshuffle, safety_to_lay, start_action, start_deal, take_discard,
    top_discard,
)
from .kernel.rules.hidden cimport unplaced, unseen
from .kernel.rules.options cimport Options, laid_at_once
from .moves cimport Move, legal_action, read_move
from .positions cimport set_series
from .state cimport Situation, State, new_state

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError, PositionError
from milesolver._kinds import EventKind, Refusal

cdef enum:
    UNLIMITED = 255

cdef dict KINDS_OF = {
    DEAL: EventKind.DEAL,
    DRAW: EventKind.DRAW,
    LAY: EventKind.SAFETY,
    RESHUFFLE: EventKind.RESHUFFLE,
    TAKE: EventKind.TAKE,
}
cdef object MOVE = EventKind.MOVE, END = EventKind.END
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields


@cython.final
cdef class Step:
    """See `_cardkit.history.steps.Step`. It stays with a seat that has just drawn, whose card may yet be shown."""

    cdef Position position
    cdef Pending pending
    cdef int viewer  # NOBODY if every card is known
    cdef uint8_t limits[KINDS]  # the most of each card in the stock: those reshuffled, less the viewer's draws
    cdef bint ended
    cdef tuple past
    cdef readonly object rules, series
    cdef readonly tuple event
    cdef readonly str doubt  # why that event does not fit the last reshuffle, which the viewer has therefore forgotten

    def __cinit__(self, key=None):
        if key is not BLANK:
            raise TypeError("make a Step with Step.opening or Step.of")

    def __dealloc__(self):
        link, self.past = <object>self.past, None  # freed in a loop, as a `Situation`'s is
        while Py_REFCNT(link) == 1 and type(link) is tuple:
            link = (<tuple>link)[0]

    @staticmethod
    def opening(rules, *, seat=None, bytes deck=None):
        cdef Step step = Step.__new__(Step, BLANK)
        cdef Options options
        cdef uint8_t cards[DECK_SIZE]
        read_rules(rules, &options)
        cdef int size = fill_deck(cards, options.short_deck)
        if deck is None:
            deck = cards[:size]
        elif len(deck) != size or max(deck) >= KINDS:
            raise ValueError("that is not the deck")
        step.pending, step.rules = start_deal(&step.position, &options, deck, size, 0, 0), rules
        memset(step.limits, UNLIMITED, KINDS)
        step.viewer = NOBODY if seat is None else whole_number("seat", seat, 0, options.players - 1)
        return step

    @staticmethod
    def of(State state not None):
        cdef Step step = Step.__new__(Step, BLANK)
        step.position, step.rules, step.past, step.viewer = state.position, state.rules, state.past, NOBODY
        step.series = state.series
        step.pending.seat, step.pending.cause, step.ended = NOBODY, ITS_TURN, state.position.phase == OVER
        return step

    cdef Step _copy(self):
        cdef Step step = Step.__new__(Step, BLANK)
        step.position, step.pending, step.viewer, step.ended = self.position, self.pending, self.viewer, self.ended
        step.past, step.rules, step.series, step.limits = self.past, self.rules, self.series, self.limits
        step.event = self.event
        return step

    @property
    def seat(self):
        return None if self.viewer == NOBODY else self.viewer

    @property
    def due(self):
        cdef Position position = self.position
        cdef Pending pending = self.pending
        cdef int kind = next_step(&position, &pending)
        if kind == LAY:
            return KINDS_OF[kind], pending.seat, (card_at(safety_to_lay(&position, &pending)),), 0
        if kind == TAKE:
            return KINDS_OF[kind], pending.seat, (card_at(top_discard(&position)),), 0
        if kind == RESHUFFLE:
            return KINDS_OF[kind], None, (), 0
        if kind != SETTLED:
            return KINDS_OF[kind], pending.seat, (), HAND_SIZE if kind == DEAL else 1
        if position.phase != OVER:
            return MOVE, position.to_move, (), 0
        if self.ended:
            return None
        if position.winner == NOBODY:
            return END, None, (), 0
        return END, self.event[1] if has_arrived(&position, position.winner) else position.winner, (), 0

    def take(self, cards=()):
        cdef Step step = self._copy()
        cdef bytes named = read_cards(cards) if cards else b""
        cdef int place, action = next_step(&step.position, &step.pending)
        kind, seat, shown, count = self.due or (MOVE, None, (), 0)
        if kind is MOVE or (named and count and len(named) != count):
            raise ValueError("that step is not due")
        if action == LAY:
            lay_automatic(&step.position, &step.pending)
        elif action == TAKE:
            take_discard(&step.position, &step.pending)
        elif action == RESHUFFLE:
            reshuffle(&step.position)
            step.limits = step.position.reshuffled
        elif action == SETTLED:
            step.ended = True
        else:
            drawn = sorted([step._draw(named[place] if named else NO_CARD) for place in range(count)])
            shown = tuple([card_at(card) for card in drawn if card != UNSEEN])
        step.event = kind, seat, shown, None
        return step

    cdef int _draw(self, int card) except NO_CARD:
        cdef Position* position = &self.position
        cdef int top = position.stock_size - 1
        if self.viewer != NOBODY:
            if card != NO_CARD and (reason := self._used_up(card)):
                raise PositionError(reason)
            if card != NO_CARD and not self.limits[card]:
                self._forget(f"no {name_of(card)} is left of the cards that were reshuffled")
            elif card != NO_CARD:
                self.limits[card] -= 1
            card = UNSEEN if card == NO_CARD else card
        elif card == NO_CARD:
            card = position.stock[top]
        else:
            position.stock[position.stock[:top + 1].index(card)] = position.stock[top]
        draw_card(position, &self.pending, card)
        return card

    cdef _forget(self, str doubt):
        self.doubt = doubt
        memset(self.limits, UNLIMITED, KINDS)

    cdef bint _is_in_stock(self, int card):
        """Whether the viewer knows that every unseen copy of the card is there."""
        cdef int kind, room = 0
        for kind in range(KINDS):
            room += min(<int>self.limits[kind], unplaced(&self.position, self.viewer, kind))
        return room == self.position.stock_size and self.limits[card] >= unplaced(&self.position, self.viewer, card)

    cdef str _used_up(self, int card):
        """Why the viewer knows that this card cannot come, if it cannot."""
        cdef int count = copies(card, self.position.rules.short_deck)
        if unplaced(&self.position, self.viewer, card) > 0:
            return None
        return f"the deck has {count} of {name_of(card)}, and {'it is' if count == 1 else 'all are'} accounted for"

    def copies(self):
        cdef bytes stock = self.position.stock[:self.position.stock_size]
        return bytes([stock.count(card) for card in range(KINDS)])

    def play(self, move):
        cdef Step step = self._copy()
        cdef Position* position = &step.position
        if next_step(position, &step.pending) != SETTLED:
            raise ValueError("no move is due")
        cdef Move chosen = read_move(move)
        cdef int mover = position.to_move, card = chosen._card
        cdef bint shows = self.viewer != NOBODY and mover not in (NOBODY, self.viewer) and card != NO_CARD
        if shows:
            position.hands[mover] = with_card(0, card)
        cdef int action = legal_action(position, chosen)
        shows = shows and not count_in(position.taken[mover], card)
        if shows and count_among(position.taken[mover], ALL_KINDS) == position.hand_sizes[mover]:
            reason = f"seat {mover} holds only cards that it took, and none is {name_of(card)}"
        elif shows and among(card, laid_at_once(&position.rules)):
            reason = f"these rules lay {name_of(card)} as soon as it is drawn"
        else:
            reason = shows and self._used_up(card)
        if reason:
            raise IllegalMoveError(reason, code=Refusal.NOT_IN_HAND, card=chosen.card, seat=mover)
        if shows and self._is_in_stock(card):
            step._forget(f"{name_of(card)} was reshuffled, and has not been drawn since")
        step.pending, step.past = start_action(position, action), (self.past, mover, chosen)
        step.event = MOVE, mover, () if card == NO_CARD else (card_at(card),), chosen
        return step

    def led_by(self, seat):
        """Returns the same step, with the first turn at `seat` if that is still to come, and no series settles it."""
        cdef Step step = self._copy()
        if self.pending.cause <= LAID_IN_OPENING and self.series is None:
            step.pending.leader = whole_number("seat", seat, 0, self.position.rules.players - 1)
        return step

    def in_series(self, series):
        """Returns the same opening, as the next hand of a series."""
        cdef Step step = self.led_by(series.first_seat)
        set_series(&step.position, series)
        step.series = series
        return step

    cdef Step _holding(self, seat, int safety):
        cdef Step step = self._copy()
        cdef int holder = whole_number("seat", seat, 0, self.position.rules.players - 1)
        step.position.hands[holder] = with_card(0, safety)
        if self.unseen_drawer == holder:
            step.pending.last = safety
        return step

    def may_show(self, seat):
        """Whether another seat would now lay an automatic safety, if it had one."""
        is_hidden = self.viewer != NOBODY and seat != self.viewer
        return is_hidden and (self._holding(seat, FIRST_SAFETY).due or ())[:2] == (KINDS_OF[LAY], seat)

    def showing(self, seat, safety):
        """The step at which such a seat proves to have this one."""
        cdef int card = read_card(safety)
        if not (self.may_show(seat) and among(card, laid_at_once(&self.position.rules))):
            raise PositionError(f"{name_of(card)} is not a safety")
        if reason := self._used_up(card):
            raise PositionError(reason)
        return self._holding(seat, card)

    @property
    def unseen_drawer(self):
        """The seat that has just drawn a card which the viewer did not see, or None."""
        cdef Pending pending = self.pending
        is_drawer = pending.seat != NOBODY and pending.last == UNSEEN and pending.cause >= LAID_IN_OPENING
        return self.pending.seat if is_drawer else None

    @property
    def spare_stock(self):
        """The size of the stock, less the automatic safeties that the viewer has not seen and that must be in it."""
        cdef int card, count = self.position.stock_size
        for card in range(KINDS):
            if among(card, laid_at_once(&self.position.rules)):
                count -= unseen(&self.position, max(self.viewer, 0), card)
        return count

    def situation(self, origin=None):
        cdef Pending pending = self.pending
        cdef Situation found = new_state(self.rules, self.series, self.past)
        found.position = self.position
        if next_step(&found.position, &pending) != SETTLED:
            raise ValueError("a card is still to be drawn")
        return (found if self.viewer == NOBODY else found.view(self.viewer))._with_origin(origin)
