"""`View`: what one seat may know. It holds no hidden card, so nothing that is given one can cheat."""

cimport cython

from common.chance cimport Generator

from .cards cimport cards_of
from .hidden cimport deal_unseen, hide_from
from .moves cimport list_moves
from .situation cimport Situation, core_key
from .state cimport State, new_state

from _cardkit.arguments import seed_or_entropy, whole_number
from milesolver._rules import THOUSAND_MILER

cdef object KEY = core_key()


@cython.final
@cython.no_gc
cdef class View(Situation):
    """One seat's hand, and all that is public."""

    @staticmethod
    def from_table(hand, cars, *, discards, played=None, goal=None, extended_by=None, rules=THOUSAND_MILER):
        """The view of a player at a real table, who has drawn and is to move. Their own car comes first.

        `played` is the mileage, hazards and remedies on the table. Without it, cards that account for each car are
        set aside.
        """
        from milesolver._views import view_from_table
        return view_from_table(hand, cars, discards, played, goal, extended_by, rules)

    @staticmethod
    def from_json(text):
        return _from_json(text)

    def to_json(self):
        from milesolver._formats import view_to_json
        return view_to_json(self)

    cdef bytes position(self):
        return Situation.position(self) + bytes([self.seat])

    @property
    def hand(self):
        return cards_of(self.game.hands[self.seat])

    @property
    def hand_sizes(self):
        return tuple([size for size in self.game.hand_sizes[:self.game.rules.players]])

    @property
    def stock_size(self):
        return self.game.stock_size

    def legal_moves(self):
        """As the state's, or none if another seat is to move."""
        return list_moves(&self.game) if self.seat == self.game.to_move else []

    def sample(self, seed):
        """A state that this seat could be in, with the unseen cards dealt fairly."""
        cdef Generator generator = seed_or_entropy(seed)
        cdef State state = new_state(self.rules, self.past)
        state.game = self.game
        deal_unseen(&state.game, self.seat, NULL, &generator)
        return state

    def __repr__(self):
        turn = "over" if self.to_move is None else f"seat {self.to_move} to {self.phase}"
        return f"<View of seat {self.seat}: {turn}; holding {', '.join(map(str, self.hand)) or 'nothing'}>"

    def __reduce__(self):
        return _from_json, (self.to_json(),)


def _from_json(text):
    from milesolver._formats import view_from_json
    return view_from_json(text)


def view_of(State state not None, seat):
    cdef View view = View.__new__(View, KEY)
    view.seat = whole_number("seat", seat, 0, state.game.rules.players - 1)
    view.game, view.rules, view.past = state.game, state.rules, state.past
    hide_from(&view.game, view.seat)
    return view
