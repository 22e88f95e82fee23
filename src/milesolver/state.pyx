"""`State`: a whole position with its history, and `perft`."""

cimport cython
from libc.stdint cimport uint64_t

from common.bits cimport count_bits, lowest_index, without_lowest
from common.watch cimport Watch, must_stop, start_watch

from .actions cimport Actions
from .car cimport NOBODY, Options, side_of
from .cards cimport card_at, cards_of
from .cars cimport read_rules
from .game cimport OVER, Game, apply_action, deal_game, legal_actions, sheet_of, side_return
from .moves cimport Move, legal_action, list_moves, read_move
from .positions cimport set_opening, set_position
from .situation cimport Situation, core_key

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.errors import PositionError
from _cardkit.limits import Lookout
from milesolver._kinds import Phase
from milesolver._rules import THOUSAND_MILER
from milesolver._score import Score

cdef enum:
    MAX_PERFT_DEPTH = 200  # each level keeps a position on the stack

cdef object KEY = core_key()
cdef object view_of = None  # `view` imports this module, so it is loaded at its first use


@cython.final
@cython.no_gc
cdef class State(Situation):
    """A hand in progress, with every card known. It never changes: `play` returns the next state."""

    @staticmethod
    def deal(seed=None, rules=THOUSAND_MILER):
        """Shuffle and deal. A seed gives the same cards everywhere; None draws on the system's entropy."""
        return deal_from(0, seed, rules)

    @staticmethod
    def from_cards(hands, stock, rules=THOUSAND_MILER, *, seed=0):
        """An opening: six cards a hand, and the rest of the deck in drawing order. `seed` is for reshuffles."""
        cdef State state = new_state(rules, None)
        set_opening(&state.game, rules, hands, stock, seed)
        return state

    @staticmethod
    def from_position(
        *, hands, cars, stock, discards=(), to_move=0, goal=None, extended_by=None, rules=THOUSAND_MILER, seed=0
    ):
        """A position in phase play, after the draw. Cards that are named nowhere have been played."""
        fields = dict(hands=hands, cars=cars, stock=stock, discards=discards, to_move=to_move, seed=seed)
        fields.update(goal=goal, extended_by=extended_by, phase=Phase.PLAY, drawn=None, attack=None, turns=0)
        return restore(rules, fields, ())

    @staticmethod
    def from_json(text):
        return _from_json(text)

    def to_json(self):
        """The position and its history. This shows every card: send players `view(seat).to_json()`."""
        from milesolver._formats import state_to_json
        return state_to_json(self)

    @property
    def hands(self):
        """Each seat's cards, in card order."""
        return tuple([cards_of(hand) for hand in self.game.hands[:self.game.rules.players]])

    @property
    def stock(self):
        """The stock, in drawing order."""
        cdef int place
        return tuple([card_at(self.game.stock[place]) for place in reversed(range(self.game.stock_size))])

    @property
    def is_over(self):
        return self.game.phase == OVER

    @property
    def winner(self):
        """The side that completed the trip, if one has."""
        return None if self.game.winner == NOBODY else self.game.winner

    @property
    def scores(self):
        """Each side's score sheet so far."""
        cdef int side
        return tuple([Score(**sheet_of(&self.game, side)) for side in range(self.game.rules.sides)])

    @property
    def returns(self):
        """What the hand is worth to each seat: 0 until it is over."""
        cdef int seat
        cdef double value
        cdef list values = []
        for seat in range(self.game.rules.players):
            value = side_return(&self.game, side_of(&self.game.rules, seat)) if self.game.phase == OVER else 0
            values.append(<object><int>value if value == <int>value else <object>value)
        return tuple(values)

    @property
    def _seed(self):
        return self.game.generator

    def legal_moves(self):
        """The mover's choices: plays in card order, then discards. Equal cards give one move."""
        return list_moves(&self.game)

    def play(self, move):
        """The state after a move, given as a `Move` or as text. An illegal move is refused with the reason."""
        cdef Move chosen = <Move>move if type(move) is Move else read_move(move)
        cdef int action = legal_action(&self.game, chosen)
        cdef State after = new_state(self.rules, (self.past, self.game.to_move, chosen))
        after.game = self.game
        apply_action(&after.game, action)
        return after

    def view(self, seat):
        """What that seat may know, and nothing else."""
        global view_of
        if view_of is None:
            from milesolver._core import view
            view_of = view.view_of
        return view_of(self, seat)

    def __repr__(self):
        turn = "over" if self.is_over else f"seat {self.to_move} to {self.phase}"
        miles = ", ".join([str(car.miles) for car in self.cars])
        return f"<State: {turn}; miles {miles} of {self.goal}; {self.game.stock_size} in stock>"

    def __reduce__(self):
        return _from_json, (self.to_json(),)


cdef State new_state(object rules, tuple past):
    """A state whose game the caller must fill."""
    cdef State state = State.__new__(State, KEY)
    state.rules, state.past = rules, past
    return state


def _from_json(text):
    from milesolver._formats import state_from_json
    return state_from_json(text)


def deal_from(first, seed, rules):
    """`State.deal`, with the first turn at seat `first`."""
    cdef Options options
    cdef State state = new_state(rules, None)
    read_rules(rules, &options)
    deal_game(&state.game, &options, seed_or_entropy(seed), whole_number("first", first, 0, options.players - 1))
    return state


def restore(rules, dict fields not None, history):
    """A checked state in any phase, from the fields that `positions.set_position` reads and `(seat, move)` pairs."""
    cdef State state = new_state(rules, None)
    set_position(&state.game, rules, fields)
    for seat, move in history:
        seat = whole_number("a seat in the history", seat, 0, state.game.rules.players - 1, error=PositionError)
        state.past = (state.past, seat, read_move(move))
    return state


def perft(State state not None, depth):
    """The number of move sequences of exactly that length."""
    cdef int plies = whole_number("depth", depth, 0, MAX_PERFT_DEPTH)
    cdef uint64_t count = 1
    lookout = Lookout(None)
    cdef Watch watch = start_watch(lookout)
    if plies:
        with nogil:
            count = _count_lines(&state.game, plies, &watch)
    lookout.raise_cause()
    return count


cdef uint64_t _count_lines(const Game* game, int depth, Watch* watch) noexcept nogil:
    cdef Actions actions = legal_actions(game)
    cdef uint64_t count = 0
    cdef Game after
    if depth == 1:
        return count_bits(actions)
    while actions and not must_stop(watch):
        after = game[0]
        apply_action(&after, lowest_index(actions))
        count += _count_lines(&after, depth - 1, watch)
        actions = without_lowest(actions)
    return count
