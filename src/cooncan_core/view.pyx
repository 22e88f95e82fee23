"""`View`: a deal as one seat sees it. The hidden cards are not in the object at all."""

cimport cython

from common.bits cimport bit
from common.chance cimport Generator

from .cards cimport new_cards
from .deck cimport NO_CARD, Cards
from .game cimport EXCHANGE, MAX_PLAYERS, Position, cards_in_hand, next_seat, previous_seat, tabled_cards
from .hidden cimport deal_unseen, hide_cards, unseen_cards, unseen_gift
from .moves cimport Move
from .positions cimport read_history, read_seen_position
from .state cimport Situation, State, check_gift, new_state

from _cardkit.arguments import seed_or_entropy, whole_number
from cooncan import _formats
from cooncan._rules import STANDARD


@cython.final
@cython.no_gc
cdef class View(Situation):
    """What one seat may know. Make one with `State.view`, `from_table` or `from_json`."""

    def __cinit__(self, State state not None, seat):
        if type(seat) is not int or not 0 <= seat < state.position.players:
            seat = whole_number("seat", seat, 0, state.position.players - 1)
        self.position, self.rules, self.chain, self.seat = state.position, state.rules, state.chain, seat
        hide_cards(&self.position, self.seat)

    @staticmethod
    def from_table(hand, melds, upcard, *, phase, dead, giver=None, rules=STANDARD):
        """The view of a player who is to move at a real table. They are seat 0, and their melds come first."""
        cdef Position position = read_seen_position(0, hand, melds, upcard, dead, phase, 0, giver, rules)
        return View(new_state(&position, rules, None), 0)

    @staticmethod
    def from_json(text):
        return _formats.read_view(text, _restore)

    def to_json(self):
        return _formats.write_view(self)

    @property
    def hand(self):
        return new_cards(self.position.hands[self.seat])

    @property
    def hand_sizes(self):
        return tuple([cards_in_hand(&self.position, seat) for seat in range(self.position.players)])

    @property
    def stock_size(self):
        return self.position.stock_size

    @property
    def gone(self):
        """The cards that can no longer come: the dead ones, and those on the other seats' tables."""
        return new_cards(self.position.dead | (tabled_cards(&self.position) ^ self.position.tables[self.seat].cards))

    def legal_moves(self):
        """As for the state, but empty unless this seat is to move."""
        return self.list_legal_moves() if self.position.to_move == self.seat else []

    def sample(self, seed):
        """A state with this view, in which the unseen cards are dealt afresh and fairly."""
        cdef Position position = self.position
        cdef Generator generator = seed_or_entropy(seed)
        deal_unseen(&position, self.seat, &generator)
        return new_state(&position, self.rules, self.chain)

    cdef bytes key(self):
        """Of the gifts, only this seat's own says anything about the position, and only until it is seen again."""
        cdef Position position = self.position
        cdef int seat
        for seat in range(MAX_PLAYERS):
            if seat != self.seat or not (position.phase == EXCHANGE or unseen_gift(&self.position, seat)):
                position.gifts[seat] = NO_CARD
        return (<char*>&position)[:sizeof(Position)] + bytes([self.seat])

    def __repr__(self):
        return _formats.describe(self, [f"seat={self.seat}", f"hand='{self.hand}'"], self.stock_size)


def _restore(seat, hand, melds, upcard, dead, phase, to_move, giver, rules, history):
    cdef Position position = read_seen_position(seat, hand, melds, upcard, dead, phase, to_move, giver, rules)
    chain = read_history(&position, [(mover, Move.parse(text)) for mover, text in history])
    cdef View view = View(new_state(&position, rules, chain), seat)
    cdef int own = view.seat, donor = previous_seat(&position, own), other
    cdef Cards in_hand = position.hands[own], unseen = unseen_cards(&position, own)
    cdef Cards given = bit(position.gifts[own]) if position.gifts[own] >= 0 else 0
    for other in range(position.players):
        check_gift(&position, other, position.gifts[other] == view.position.gifts[other])
    if position.phase == EXCHANGE:
        check_gift(&position, own, position.gifts[own] == NO_CARD or given & in_hand != 0)
    else:
        check_gift(&position, own, not given & in_hand)
        check_gift(&position, own, not given & unseen or cards_in_hand(&position, next_seat(&position, own)) > 0)
        check_gift(&position, donor, position.gifts[donor] < 0 or not bit(position.gifts[donor]) & unseen)
    return view
