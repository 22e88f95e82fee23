"""`State`, a hand with every card known, and `View`, the hand as one seat sees it."""

cimport cython
from libc.stdint cimport uint64_t

from common.bits cimport count_bits, lowest_index, without_lowest
from common.chance cimport Generator
from common.returns cimport NOBODY
from common.watch cimport Watch, must_stop, start_watch

from .cards cimport card_at, cards_of
from .cars cimport Car, read_rules, wrap_car
from .kernel.actions cimport Actions
from .kernel.car cimport Options, side_of
from .kernel.deck cimport FIRST_SAFETY, KINDS, Cards, among, copies
from .kernel.game cimport OVER, Position, apply_action, deal_cards, legal_actions, sheet_of, side_return
from .kernel.hidden cimport deal_unseen, hide_cards
from .moves cimport Move, legal_action, list_moves, read_move
from .positions cimport set_opening, set_position, set_seen_position, set_table

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.errors import PositionError
from _cardkit.parallel.deadline import Deadline
from milesolver import _formats
from milesolver._kinds import Phase
from milesolver._rules import THOUSAND_MILER
from milesolver._score import Score

cdef enum:
    MAX_PERFT_DEPTH = 200  # each level keeps a position on the stack

cdef tuple PHASES = tuple(Phase)
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields

POSITION_BYTES = sizeof(Position)


@cython.no_gc
cdef class Situation:
    """What a state and a view have in common: all that lies face up."""

    def __cinit__(self, key=None):
        if key is not BLANK:
            raise TypeError("use State.deal, State.from_position, View.from_table or their like, not the class itself")

    cdef bytes key(self):
        return (<char*>&self.position)[:<char*>&self.position.drawn - <char*>&self.position]

    @property
    def phase(self):
        return PHASES[self.position.phase]

    @property
    def to_move(self):
        """The seat to move, or None when the hand is over."""
        return None if self.position.to_move == NOBODY else self.position.to_move

    @property
    def cars(self):
        """The car of each side. A seat's side is `seat % len(cars)`."""
        cdef int side
        return tuple([wrap_car(&self.position.cars[side]) for side in range(self.position.rules.sides)])

    @property
    def goal(self):
        return self.position.goal

    @property
    def extended_by(self):
        """The side that extended the trip, if one has."""
        return None if self.position.extended_by == NOBODY else self.position.extended_by

    @property
    def discards(self):
        """The discard pile, oldest first."""
        return tuple([card_at(card) for card in self.position.discards[:self.position.discard_count]])

    @property
    def played(self):
        """The cards that have left play, other than the safeties on the cars."""
        cdef Cards laid = 0
        cdef int side, card
        cdef list cards = []
        for side in range(self.position.rules.sides):
            laid |= self.position.cars[side].safeties << FIRST_SAFETY
        for card in range(KINDS):
            if not among(card, laid):
                cards += [card_at(card)] * (copies(card, self.position.rules.short_deck) - self.position.unplayed[card])
        return tuple(cards)

    @property
    def drawn(self):
        """The card that the mover has just drawn, if it is known."""
        return card_at(self.position.drawn)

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
        return None if self.position.attacker == NOBODY else (self.position.attacker, card_at(self.position.hazard))

    @property
    def _turns(self):
        return self.position.turns

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.key() == (<Situation>other).key() and self.rules == (<Situation>other).rules

    def __hash__(self):
        return hash(self.key())

    def __reduce__(self):
        return type(self).from_json, (self.to_json(),)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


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
        set_opening(&state.position, rules, hands, stock, seed)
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
        return _formats.read_state(text, _restore_state)

    def to_json(self):
        """The position and its history. This shows every card: send players `view(seat).to_json()`."""
        return _formats.write_state(self)

    @property
    def hands(self):
        """Each seat's cards, in card order."""
        return tuple([cards_of(hand) for hand in self.position.hands[:self.position.rules.players]])

    @property
    def stock(self):
        """The stock, in drawing order."""
        cdef int place
        return tuple([card_at(self.position.stock[place]) for place in reversed(range(self.position.stock_size))])

    @property
    def is_over(self):
        return self.position.phase == OVER

    @property
    def winner(self):
        """The side that completed the trip, if one has."""
        return None if self.position.winner == NOBODY else self.position.winner

    @property
    def scores(self):
        """Each side's score sheet so far."""
        cdef int side
        return tuple([Score(**sheet_of(&self.position, side)) for side in range(self.position.rules.sides)])

    @property
    def returns(self):
        """What the hand is worth to each seat: 0 until it is over."""
        cdef int seat
        cdef double value
        cdef list values = []
        for seat in range(self.position.rules.players):
            value = side_return(&self.position, side_of(&self.position.rules, seat)) if self.is_over else 0
            values.append(<object><int>value if value == <int>value else <object>value)
        return tuple(values)

    @property
    def _seed(self):
        return self.position.generator

    def legal_moves(self):
        """The mover's choices: plays in card order, then discards. Equal cards give one move."""
        return list_moves(&self.position)

    def play(self, move):
        """The state after a move, given as a `Move` or as text. An illegal move is refused with the reason."""
        cdef Move chosen = <Move>move if type(move) is Move else read_move(move)
        cdef int action = legal_action(&self.position, chosen)
        cdef State after = new_state(self.rules, (self.past, self.position.to_move, chosen))
        after.position = self.position
        apply_action(&after.position, action)
        return after

    def view(self, seat):
        """What that seat may know, and nothing else."""
        return _view_of(self, seat)

    def __repr__(self):
        turn = "over" if self.is_over else f"seat {self.to_move} to {self.phase}"
        miles = ", ".join([str(car.miles) for car in self.cars])
        return f"<State: {turn}; miles {miles} of {self.goal}; {self.position.stock_size} in stock>"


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
        cdef State state = new_state(rules, None)
        set_table(&state.position, rules, hand, cars, discards, played, goal, extended_by)
        return _view_of(state, 0)

    @staticmethod
    def from_json(text):
        return _formats.read_view(text, _restore_view)

    def to_json(self):
        return _formats.write_view(self)

    cdef bytes key(self):
        return Situation.key(self) + bytes([self.seat])

    @property
    def hand(self):
        return cards_of(self.position.hands[self.seat])

    @property
    def hand_sizes(self):
        return tuple([size for size in self.position.hand_sizes[:self.position.rules.players]])

    @property
    def stock_size(self):
        return self.position.stock_size

    def legal_moves(self):
        """As the state's, or none if another seat is to move."""
        return list_moves(&self.position) if self.seat == self.position.to_move else []

    def sample(self, seed):
        """A state that this seat could be in, with the unseen cards dealt fairly."""
        cdef Generator generator = seed_or_entropy(seed)
        cdef State state = new_state(self.rules, self.past)
        state.position = self.position
        deal_unseen(&state.position, self.seat, NULL, &generator)
        return state

    def __repr__(self):
        turn = "over" if self.to_move is None else f"seat {self.to_move} to {self.phase}"
        return f"<View of seat {self.seat}: {turn}; holding {', '.join(map(str, self.hand)) or 'nothing'}>"


_from_json = State.from_json  # the name in the first release's pickles


cdef View _view_of(State state, seat):
    cdef View view = View.__new__(View, BLANK)
    view.seat = whole_number("seat", seat, 0, state.position.rules.players - 1)
    view.position, view.rules, view.past = state.position, state.rules, state.past
    hide_cards(&view.position, view.seat)
    return view


cdef State new_state(object rules, tuple past):
    """A state whose game the caller must fill."""
    cdef State state = State.__new__(State, BLANK)
    state.rules, state.past = rules, past
    return state


def deal_from(first, seed, rules):
    """`State.deal`, with the first turn at seat `first`."""
    cdef Options options
    cdef State state = new_state(rules, None)
    read_rules(rules, &options)
    deal_cards(&state.position, &options, seed_or_entropy(seed), whole_number("first", first, 0, options.players - 1))
    return state


def restore(rules, dict fields not None, history):
    """A checked state in any phase, from the fields that `positions.set_position` reads and `(seat, move)` pairs."""
    cdef State state = new_state(rules, None)
    set_position(&state.position, rules, fields)
    return _with_history(state, history)


def _restore_state(rules, dict fields not None):
    return restore(rules, _with_cars(fields), fields["history"])


def _restore_view(rules, dict fields not None):
    cdef State state = new_state(rules, None)
    set_seen_position(&state.position, rules, _with_cars(fields))
    return _view_of(_with_history(state, fields["history"]), fields["seat"])


cdef dict _with_cars(dict fields):
    return fields | {"cars": [Car(**car) for car in fields["cars"]]}


cdef State _with_history(State state, object history):
    for seat, move in history:
        seat = whole_number("a seat in the history", seat, 0, state.position.rules.players - 1, error=PositionError)
        state.past = (state.past, seat, read_move(move))
    return state


def perft(State state not None, depth):
    """The number of move sequences of exactly that length."""
    cdef int plies = whole_number("depth", depth, 0, MAX_PERFT_DEPTH)
    cdef uint64_t count = 1
    deadline = Deadline(None)
    cdef Watch watch = start_watch(deadline)
    if plies:
        with nogil:
            count = _count_lines(&state.position, plies, &watch)
    deadline.raise_cause()
    return count


cdef uint64_t _count_lines(const Position* position, int depth, Watch* watch) noexcept nogil:
    cdef Actions actions = legal_actions(position)
    cdef uint64_t count = 0
    cdef Position after
    if depth == 1:
        return count_bits(actions)
    while actions and not must_stop(watch):
        after = position[0]
        apply_action(&after, lowest_index(actions))
        count += _count_lines(&after, depth - 1, watch)
        actions = without_lowest(actions)
    return count
