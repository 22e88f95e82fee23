"""`Step`: a deal that stops at each card dealt, received or turned, for whoever must see it, name it or choose it."""

cimport cython
from libc.stdint cimport uint8_t

from common.bits cimport bit, count_bits
from common.returns cimport NOBODY

from .cards cimport card_or_none, new_cards, read_card, read_cards
from .kernel.rules.deck cimport DECK, DECK_SIZE, NO_CARD, Cards
from .kernel.rules.game cimport (
    EXCHANGE, GIVE, OVER, UNSEEN, Position, dealt_hand, first_turner, previous_seat, stack, start_move, swap_gifts,
    take_top, turn_card, turn_up,
)
from .kernel.rules.hidden cimport unseen_cards, unseen_gift
from .moves cimport Move, legal_move
from .positions cimport blank_position
from .state cimport State, new_state

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from cooncan._kinds import EventKind

cdef object DEAL = EventKind.DEAL, RECEIVE = EventKind.RECEIVE, TURN = EventKind.TURN, MOVE = EventKind.MOVE
cdef object DEAD = EventKind.DEAD, END = EventKind.END
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields

# What is still to come before the next move, in this order.
cdef struct Pending:
    int dealt  # hands so far
    Cards dead  # cards whose death is yet to be told
    int received  # the seats that have swapped gifts; all of them, except as the exchange ends
    int turner
    bint ended


@cython.final
@cython.freelist(4)
cdef class Step:
    """See `_cardkit.history.steps.Step`."""

    cdef Position position
    cdef Pending pending
    cdef int viewer  # NOBODY if every card is known
    cdef bytes deck  # until the hands are dealt
    cdef object past
    cdef readonly object rules
    cdef readonly tuple event

    def __cinit__(self, key=None):
        if key is not BLANK:
            raise TypeError("make a Step with Step.opening or Step.of")

    @staticmethod
    def opening(rules, *, seat=None, bytes deck=None):
        cdef Step step = Step.__new__(Step, BLANK)
        step.position, step.rules = blank_position(rules), rules
        cdef int players = step.position.rules.players, dealt = players * step.position.rules.hand_size
        step.viewer = NOBODY if seat is None else whole_number("seat", seat, 0, players - 1)
        step.deck = bytes(range(DECK_SIZE)) if deck is None else deck
        step.position.dead = DECK ^ read_cards(list(step.deck))
        if len(step.deck) <= dealt:
            raise ValueError("the deal must leave a stock")
        stack(&step.position, <const uint8_t*>step.deck + dealt, len(step.deck) - dealt)
        step.pending = Pending(0, step.position.dead, players, first_turner(&step.position), False)
        return step

    @staticmethod
    def of(State state not None):
        cdef Step step = Step.__new__(Step, BLANK)
        cdef int players = state.position.rules.players
        step.position, step.rules, step.past, step.viewer = state.position, state.rules, state.past, NOBODY
        step.pending = Pending(players, 0, players, NOBODY, state.position.phase == OVER)
        return step

    cdef Step _copy(self):
        cdef Step step = Step.__new__(Step, BLANK)
        step.position, step.pending, step.viewer = self.position, self.pending, self.viewer
        step.deck, step.past, step.rules = self.deck, self.past, self.rules
        return step

    @property
    def seat(self):
        return None if self.viewer == NOBODY else self.viewer

    @property
    def due(self):
        return self._due()

    cdef tuple _due(self):
        cdef const Pending* pending = &self.pending
        if pending.dealt < self.position.rules.players:
            return DEAL, pending.dealt, (), self.position.rules.hand_size
        if pending.dead:
            return DEAD, None, tuple(new_cards(pending.dead)), 0
        if pending.received < self.position.rules.players:
            return RECEIVE, pending.received, (), 0
        if pending.turner != NOBODY:
            return TURN, pending.turner, (), 1
        if self.position.phase != OVER:
            return MOVE, self.position.to_move, (), 0
        return None if pending.ended else (END, None if self.position.winner == NOBODY else self.position.winner, (), 0)

    def take(self, cards=()):
        cdef Step step = self._copy()
        kind, seat, shown, _ = self._due() or (MOVE, None, (), 0)
        if kind is DEAL:
            shown = step._deal(seat, read_cards(cards))
        elif kind is DEAD:
            step.pending.dead = 0
        elif kind is RECEIVE:
            shown = step._receive(seat, read_card(cards[0]) if cards else NO_CARD)
        elif kind is TURN:
            shown = step._turn(seat, read_card(cards[0]) if cards else NO_CARD)
        elif kind is END:
            step.pending.ended = True
        else:
            raise ValueError("nothing is due but a move")
        step.event = kind, seat, shown, None
        return step

    cdef tuple _deal(self, int seat, Cards hand):
        cdef Position* position = &self.position
        cdef int dealt = position.rules.players * position.rules.hand_size, first = seat * position.rules.hand_size
        if hand and (count_bits(hand) != position.rules.hand_size or hand & ~self._undealt()):
            raise ValueError("those cards cannot be dealt")
        if hand and self.viewer == NOBODY:
            rest = bytes([card for card in self.deck[first:] if not hand & bit(card)])
            self.deck = self.deck[:first] + bytes(map(int, new_cards(hand))) + rest
            stack(position, <const uint8_t*>self.deck + dealt, len(self.deck) - dealt)
        position.hands[seat] = dealt_hand(position, self.deck, seat) if self.viewer == NOBODY else hand
        self.pending.dealt += 1
        return tuple(new_cards(position.hands[seat]))

    cdef tuple _receive(self, int seat, int card):
        cdef int giver = previous_seat(&self.position, seat)
        self.pending.received += 1
        if self.viewer != NOBODY and seat != self.viewer:
            return ()
        if card != NO_CARD:
            self.position.gifts[giver] = card
        if min(self.position.gifts[giver], self.position.gifts[seat]) < 0:
            raise ValueError("the card received must be named")
        swap_gifts(&self.position, seat)
        return (card_or_none(self.position.gifts[giver]),)

    cdef tuple _turn(self, int seat, int card):
        cdef Position* position = &self.position
        cdef int place, top = position.stock_size - 1
        if card != NO_CARD and not bit(card) & self._undealt():
            raise ValueError("that card cannot be turned")
        for place in range(top if self.viewer == NOBODY else 0):
            if position.stock[place] == card:
                position.stock[place] = position.stock[top]
        top = take_top(position)
        turn_up(position, seat, top if card == NO_CARD else card)
        self.pending.turner = NOBODY
        return (card_or_none(position.upcard),)

    cdef Cards _undealt(self) except? 0:
        """The cards that could come next."""
        cdef const Position* position = &self.position
        if self.viewer != NOBODY:
            return unseen_cards(position, self.viewer)
        return unseen_cards(position, 0) & ~(position.hands[1] | position.hands[2] | position.hands[3])

    def copies(self):
        cdef Cards cards = self._undealt()
        return bytes([cards >> card & 1 for card in range(DECK_SIZE)])

    def play(self, move, shown=()):
        cdef Step step = self._copy()
        cdef Position* position = &step.position
        cdef int mover = position.to_move
        cdef Move checked = move if type(move) is Move else Move.parse(move)
        cdef bint is_hidden = position.phase != OVER and self.viewer != NOBODY and mover != self.viewer
        if (self._due() or (MOVE,))[0] is not MOVE:
            raise ValueError("no move is due")
        if is_hidden:
            position.hands[mover] = read_cards(shown)
        if not (is_hidden and checked.play.kind == GIVE and position.phase == EXCHANGE):
            checked = legal_move(position, checked)
        step.pending.turner = start_move(position, checked.play)
        if checked.play.kind != GIVE:
            step.past = self.past, mover, checked
        elif step.pending.turner != NOBODY:
            step.pending.received = 0
        if is_hidden:
            position.hands[mover] = 0
            position.gifts[mover] = UNSEEN if checked.play.kind == GIVE else position.gifts[mover]
        step.pending.dead = position.dead ^ self.position.dead
        if step.pending.turner != NOBODY and not position.stock_size:
            turn_card(position, step.pending.turner)
            step.pending.turner = NOBODY
        step.event = MOVE, mover, () if checked.play.card == NO_CARD else (card_or_none(checked.play.card),), checked
        return step

    def set_aside(self, cards):
        """The step in which the viewer learns that some cards were left out of the deal."""
        cdef Step step = self._copy()
        cdef Cards dead = read_cards(cards)
        if self.viewer == NOBODY or count_bits(dead) >= self.position.stock_size:
            raise PositionError("the deal must leave a stock")
        step.position.dead |= dead
        step.position.stock_size -= count_bits(dead)
        step.event = DEAD, None, tuple(new_cards(dead)), None
        return step

    @property
    def unseen(self):
        """The cards that the viewer cannot see."""
        return new_cards(self._undealt())

    @property
    def gift(self):
        """The unseen card that the seat gave, and so knows to be in the next hand."""
        return new_cards(unseen_gift(&self.position, max(self.viewer, 0)))

    def situation(self, origin=None):
        cdef State state = new_state(&self.position, self.rules, self.past)
        return (state if self.viewer == NOBODY else state.view(self.viewer))._with_origin(origin)
