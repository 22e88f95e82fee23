# A deal followed from one seat, with the kernel's own rules applied to a position whose hidden cards are blank.

from common.bits cimport bit, count_bits, lowest_index
from common.returns cimport NOBODY

from .cards cimport card_or_none, cards_text, read_cards
from .kernel.deck cimport DECK_SIZE, NO_CARD, Cards
from .kernel.game cimport (
    EXCHANGE, GIVE, MAX_PLAYERS, OUT, OVER, UNSEEN, Position, cards_in_hand, make_move, next_seat, previous_seat,
    turn_card, upcard_mask,
)
from .kernel.hidden cimport unseen_cards, unseen_gift
from .moves cimport Move, legal_move
from .positions cimport blank_position

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.wording import counted
from cooncan._kinds import EventKind, Refusal

cdef int MOST_SEATS = MAX_PLAYERS


@cython.final
cdef class Sight:
    """See `_cardkit.follower.Sight`."""

    cdef Position position  # as `hide_cards` leaves one
    cdef object rules, past
    cdef readonly int seat, players
    cdef tuple waiting  # the events between the last one and the next move
    cdef bint may_set_aside  # the hands have just been dealt, so cards may be declared dead

    def __cinit__(self, rules, seat):
        if rules is BLANK:
            return
        self.position, self.rules = blank_position(rules), rules
        self.players = self.position.players
        self.seat = whole_number("seat", seat, 0, self.players - 1)
        self.position.stock_size = DECK_SIZE - self.players * self.position.hand_size
        self.waiting = tuple([Event._make(EventKind.DEAL, other) for other in range(self.players)])
        if not self.position.exchange:
            turn_card(&self.position, 0)
            self.position.upcard = NO_CARD
            self.waiting += (Event._make(EventKind.TURN, 0),)

    def copy(self):
        cdef Sight twin = Sight(BLANK, None)
        twin.position, twin.rules, twin.past, twin.waiting = self.position, self.rules, self.past, self.waiting
        twin.seat, twin.players, twin.may_set_aside = self.seat, self.players, self.may_set_aside
        return twin

    def due(self, told):
        if self.may_set_aside and told is not None and told.kind is EventKind.DEAD:
            return Event._make(EventKind.DEAD, None)
        if self.waiting:
            return self.waiting[0]
        return None if self.position.phase == OVER else Event._make(EventKind.MOVE, self.position.to_move)

    def take(self, event):
        cdef Cards cards = read_cards(event.cards)
        cdef Position* position = &self.position
        kind, setting_aside = event.kind, self.may_set_aside and event.kind is EventKind.DEAD
        self.may_set_aside = kind is EventKind.DEAL and event.seat == self.players - 1
        if kind is EventKind.MOVE:
            return Event._of_move(event.seat, self._move(event.move))
        if setting_aside:
            self._check_unseen(cards, NOBODY, PositionError)
            if count_bits(cards) >= position.stock_size + (not position.exchange):
                raise PositionError("the deal must leave a stock")
            position.dead, position.stock_size = cards, position.stock_size - count_bits(cards)
            return event
        self.waiting = self.waiting[1:]
        if kind is EventKind.TURN:
            self._check_unseen(cards, NOBODY, PositionError)
            position.upcard = lowest_index(cards)
        elif kind is EventKind.DEAL and cards:
            if count_bits(cards) != position.hand_size:
                raise PositionError(
                    f"a hand is {position.hand_size} cards, not {count_bits(cards)}; "
                    "if the deal has other rules, such as the Mexican, give them"
                )
            position.hands[self.seat] = cards
        elif kind is EventKind.RECEIVE and cards:
            self._check_unseen(cards, NOBODY, PositionError)
            position.hands[self.seat] |= cards
            position.gifts[previous_seat(position, self.seat)] = lowest_index(cards)
        return event

    def view(self, list events not None):
        cdef View view = View(new_state(&self.position, self.rules, self.past), self.seat)
        view.origin = events
        return view

    cdef int _check_unseen(self, Cards cards, int holder, object error) except -1:
        """Refuse a card that cannot come from `holder`'s hand, or for NOBODY from the deck."""
        cdef const Position* position = &self.position
        cdef int other, receiver = next_seat(position, self.seat)
        cdef Cards free = unseen_cards(position, self.seat)
        if holder != receiver:
            free &= ~unseen_gift(position, self.seat)
        if not cards & ~free:
            return 0
        cdef int card = lowest_index(cards & ~free)
        place = "dead" if position.dead & bit(card) else f"in the hand of seat {receiver}"
        if card == position.upcard:
            place = "the upcard"
        elif position.hands[self.seat] & bit(card):
            place = f"in the hand of seat {self.seat}"
        for other in range(position.players):
            if position.tables[other].cards & bit(card):
                place = f"on the table of seat {other}"
        if error is PositionError:
            raise PositionError(f"{card_or_none(card)} is {place}")
        raise IllegalMoveError(
            f"{card_or_none(card)} is {place}", code=Refusal.NOT_IN_HAND, card=card_or_none(card), seat=holder
        )

    cdef Move _move(self, Move move):
        cdef Position before = self.position
        cdef int mover = before.to_move
        cdef list outcome = []
        if move.play.kind == GIVE and before.phase == EXCHANGE:
            self._give(move)
        else:
            move = legal_move(&before, move) if mover == self.seat else self._legal_for_other(move)
            make_move(&self.position, move.play)
            self.past = self.past, mover, move
        tell_outcome(&before, move, &self.position, outcome)
        if self.position.stock_size != before.stock_size:
            self.position.upcard = NO_CARD
        self.waiting = tuple([
            event if event.kind is EventKind.DEAD else Event._make(event.kind, event.seat) for event in outcome
        ])
        return move

    cdef int _give(self, Move move) except -1:
        cdef Position* position = &self.position
        if position.to_move == self.seat:
            legal_move(position, move)
        elif move.play.card != NO_CARD:
            raise PositionError(f"seat {self.seat} cannot see that card, so this is '{position.to_move} give'")
        position.gifts[position.to_move] = move.play.card if position.to_move == self.seat else UNSEEN
        position.to_move = next_seat(position, position.to_move)
        if position.to_move == 0:
            position.hands[self.seat] ^= bit(position.gifts[self.seat])
            turn_card(position, 0)
        return 0

    cdef Move _legal_for_other(self, Move move):
        """The move is judged as if the hand were just the cards that it shows."""
        cdef Position position = self.position
        cdef int mover = position.to_move, held = cards_in_hand(&position, mover)
        cdef Cards shown = move.play.table.cards & ~(position.tables[mover].cards | upcard_mask(&position))
        shown |= 0 if move.play.card == NO_CARD else bit(move.play.card)
        self._check_unseen(shown, mover, IllegalMoveError)
        position.hands[mover] = shown
        move = legal_move(&position, move)
        cdef Cards gift = unseen_gift(&position, self.seat) if mover == next_seat(&position, self.seat) else 0
        if count_bits(shown | gift) > held:
            reason = f"that takes {counted(count_bits(shown), 'card')} from the hand of seat {mover}, which has {held}"
            reason += f", and one is {cards_text(gift)}" if gift & ~shown else ""
            raise IllegalMoveError(reason, code=Refusal.NOT_IN_HAND, seat=mover)
        if move.play.kind == OUT and count_bits(shown) < held:
            kept = counted(held - count_bits(shown), "card")
            reason = f"going out needs every card melded, but {kept} would stay in hand"
            raise IllegalMoveError(reason, code=Refusal.KEEPS_CARDS, seat=mover)
        return move


cdef State deal_again(State start, list events):
    stock = [card for card in (start.upcard, *start.stock) if card is not None]
    return State.from_cards(start.hands, stock, start.rules, dead=start.dead)


include "common/following.pxi"
