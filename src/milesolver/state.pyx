"""`State`, a hand with every card known, and `View`, the hand as one seat sees it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport uint64_t

from common.bits cimport count_bits, lowest_index, without_lowest
from common.chance cimport Generator
from common.returns cimport NOBODY
from common.watch cimport Watch, must_stop, start_watch

from .cards cimport card_at, cards_of
from .cars cimport wrap_car
from .kernel.rules.actions cimport Actions
from .kernel.rules.deck cimport FIRST_SAFETY, HAND_SIZE, KINDS, Cards, among, copies
from .kernel.rules.game cimport OVER, Position, apply_action, legal_actions, sheet_of, side_return
from .kernel.rules.hidden cimport deal_unseen, hide_cards, unseen
from .kernel.rules.options cimport side_of
from .kernel.rules.trail cimport read_trail
from .knowledge cimport Knowledge
from .moves cimport Move, legal_action, list_moves, read_move
from .positions cimport set_deal, set_opening, set_position, set_seen_position, set_series, set_table, turn_phase

from collections import Counter

from _cardkit._core.replay import play_packed
from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.chance import seed_from_cards
from _cardkit.errors import PositionError
from _cardkit.history import past as _past
from _cardkit.history import stored
from _cardkit.history.origin import BUILT, UNKNOWN, Origin
from _cardkit.old_names import moved_names
from _cardkit.parallel.deadline import Deadline
from milesolver._core.cards import to_cards
from milesolver._kinds import Phase
from milesolver._rules import THOUSAND_MILER, checked_rules
from milesolver._score import Score
from milesolver._text.notation import listed

cdef enum:
    MAX_PERFT_DEPTH = 200  # each level is a call

cdef tuple PHASES = tuple(Phase)
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields

POSITION_BYTES = sizeof(Position)
__getattr__ = moved_names(__name__)


cdef object _game():
    from milesolver._game import GAME
    return GAME


cdef object _origin_of(Situation situation):
    """Handed to `_cardkit.history.past`, and never returned, so that no hidden card can be had from a view."""
    return situation.origin or UNKNOWN if situation.source is None else Origin(source=situation.source)


@cython.no_gc
@cython.freelist(8)  # a state is just too large for Python's quick allocator
cdef class Situation:
    """What a state and a view have in common: all that lies face up."""

    def __cinit__(self, key=None):
        if key is not BLANK:
            raise TypeError("use State.deal, State.from_position, View.from_table or their like, not the class itself")

    def __dealloc__(self):
        # A long chain is freed in a loop. Python would recurse, and 3.13 goes deeper than a small stack allows.
        link, self.source = <object>self.source, None
        while Py_REFCNT(link) == 1 and link is not None:
            link = (<Situation>link).source
        link, self.past = self.past, None
        while Py_REFCNT(link) == 1 and type(link) is tuple:
            link = (<tuple>link)[0]

    cdef bytes key(self):
        return (<char*>&self.position)[:<char*>&self.position.drawn - <char*>&self.position]

    @property
    def phase(self):
        """The `Phase` of the turn, which settles the kinds of move that are allowed."""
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
        """The miles that complete the trip. An extension raises it to 1000."""
        return self.position.goal

    @property
    def extended_by(self):
        """The side that extended the trip, or None."""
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
        """The card that the mover has just drawn, or None. Only the mover's own view shows it."""
        return card_at(self.position.drawn)

    @property
    def taken(self):
        """For each seat, the cards that everyone knows it to hold: it took them, and has shown none like them since."""
        return tuple([cards_of(hand) for hand in self.position.taken[:self.position.rules.players]])

    @property
    def is_over(self):
        """Whether the hand has ended."""
        return self.position.phase == OVER

    @property
    def winner(self):
        """The side that completed the trip, or that won as the nearest to it; or None."""
        return None if self.position.winner == NOBODY else self.position.winner

    @property
    def scores(self):
        """Each side's `Score` so far. It decides the returns only under rules with `scoring`."""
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
    def events(self):
        """Each `Event` so far; for a view, as its seat saw it. Those of an earlier view are a prefix of a later one's.

        They are worked out when asked for. A position that was built has none from before, and one that was stored
        without events has only its moves.
        """
        return _past.events_of(_game(), self, _origin_of)

    @property
    def history(self):
        """The `(seat, move)` pairs since the hand was dealt or built."""
        cdef list steps = []
        cdef tuple past = self.past
        while past is not None:
            steps.append(past[1:])
            past = past[0]
        steps.reverse()
        return tuple(steps)

    @property
    def _attack(self):
        """The seat that attacked and its hazard, in phase respond."""
        return None if self.position.attacker == NOBODY else (self.position.attacker, card_at(self.position.hazard))

    @property
    def _turns(self):
        return self.position.turns

    @property
    def _reshuffled(self):
        """The cards that the last reshuffle put in the stock."""
        return tuple([card_at(card) for card in range(KINDS) for _ in range(self.position.reshuffled[card])])

    def _with_origin(self, origin):
        cdef Situation twin = _twin_of(self)
        twin.source, twin.origin = None, origin
        return twin

    def _with_series(self, series):
        cdef Situation twin = _twin_of(self)
        set_series(&twin.position, None if series is None else _game().checked_series(series, self.rules))
        twin.series, twin.source, twin.origin = series, self.source, self.origin
        return twin

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.key() == (<Situation>other).key() and self.rules == (<Situation>other).rules

    def __hash__(self):
        return hash(self.key())

    def _repr_svg_(self):
        from milesolver._pictures import svg

        return svg(self)

    def __reduce__(self):
        return _past.reduced(_game(), self, _origin_of)

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


@cython.final
@cython.no_gc
cdef class State(Situation):
    """A hand with every card known. It never changes: `play` returns the next state, with its draws made.

    Make one with `deal`, `from_cards`, `from_position` or `from_json`. States are equal when their rules and positions
    are, whatever their `history` and `drawn`.

    >>> state = State.from_position(hands=["100, 75", "roll"], cars=[Car(300, "rolling"), Car()], stock="200, 25")
    >>> state.play("play 75").cars[0]
    Car(miles=375, status='rolling')
    """

    @staticmethod
    def deal(seed=None, rules=THOUSAND_MILER, *, hands=None):
        """Return a shuffled deal, after the first player's draw.

        A seed, from 0 to 2**64 - 1, gives the same cards everywhere and in every release. None draws on the system's
        entropy. `hands` gives each seat its six cards, or None; the rest are shuffled.
        """
        return deal_from(0, seed, rules, hands)

    @staticmethod
    def from_cards(hands, stock, rules=THOUSAND_MILER, *, seed=None):
        """Return an opening, from six cards a hand and the rest of the deck in drawing order.

        `seed` starts the generator for reshuffles, and is otherwise made from the cards. Raises `PositionError` unless
        the whole deck is named.
        """
        hands, stock, seed = _seeded(hands, stock, seed)
        return open_with(0, hands, stock, rules, seed)

    @staticmethod
    def from_position(
        *, hands, cars, stock, discards=(), to_move=0, goal=None, extended_by=None, rules=THOUSAND_MILER, seed=None,
        phase="play",
    ):
        """Return a position in phase `play`, after the draw. Cards that are named nowhere have been played.

        The mover holds 1 to 7 cards and the others up to 6, and the cards played must cover the cars' miles, 200s and
        hazards; otherwise it raises `PositionError`. For an extended trip give `extended_by`; `goal=1000` alone will do
        if only one car has made 700. `seed` is as for `from_cards`. Where the top discard may be taken, a `phase` of
        "draw" is before that choice.
        """
        hands, stock, seed = _seeded(hands, stock, seed)
        fields = dict(hands=hands, cars=cars, stock=stock, discards=discards, to_move=to_move, seed=seed)
        fields.update(goal=goal, extended_by=extended_by, phase=turn_phase(phase), drawn=None, attack=None, turns=0)
        return restore_state(rules, fields, ())._with_origin(BUILT)

    @staticmethod
    def from_json(text):
        """Return the state that `to_json` stored. Raises `PositionError` if the text describes none."""
        return stored.read_state(_game(), text)

    @staticmethod
    def _unpack(rules, bytes deck not None, bytes moves not None, first, seed, series):
        """Pickles name this."""
        if max(deck, default=0) >= KINDS:
            raise PositionError("the pickled deck has a number that is no card")
        cards, dealt = [card_at(card) for card in deck], HAND_SIZE * checked_rules(rules).players
        hands = [cards[place:place + HAND_SIZE] for place in range(0, dealt, HAND_SIZE)]
        return play_packed(open_with(first, hands, cards[dealt:], rules, seed)._with_series(series), moves)

    def to_json(self):
        """Return the state as JSON text. It shows every card, so send a player their view's JSON instead."""
        return stored.write_state(_game(), self)

    @property
    def start(self):
        """The state that the hand was dealt or built as. None for a sample, or one stored without events."""
        return _past.start_of(self, _origin_of)

    @property
    def previous(self):
        """The state before the last move, or None if there was none or it is not known."""
        return _past.previous_of(self, _origin_of)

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
    def _seed(self):
        return self.position.generator

    def legal_moves(self):
        """Return the mover's choices. Equal cards give one move.

        The order is: plays on the mover's own car, hazards on each other side in the order of play, and then discards,
        each group in card order. `coup_fourre` comes before `pass`, `finish` before `extend`, and `draw` before `take`.
        """
        return list_moves(&self.position)

    def play(self, move):
        """Return the state after a move, given as a `Move` or its text.

        Raises `IllegalMoveError`, with the reason, if the rules do not allow it.
        """
        cdef Move chosen = <Move>move if type(move) is Move else read_move(move)
        cdef int action = legal_action(&self.position, chosen)
        cdef State after = new_state(self.rules, self.series, (self.past, self.position.to_move, chosen))
        after.position = self.position
        after.source = self.source if type(self.source) is State else self
        apply_action(&after.position, action)
        return after

    def view(self, seat=None):
        """Return the `View` of what that seat may know, and nothing else. With no seat, it is the mover's."""
        if seat is None:
            if self.position.phase == OVER:
                raise PositionError("the hand is over and nobody is to move, so name a seat")
            seat = self.position.to_move
        return _view_of(self, seat)

    def __repr__(self):
        turn = "over" if self.is_over else f"seat {self.to_move} to {self.phase}"
        miles = ", ".join([str(car.miles) for car in self.cars])
        return f"<State: {turn}; miles {miles} of {self.goal}; {self.position.stock_size} in stock>"


@cython.final
@cython.no_gc
cdef class View(Situation):
    """A hand as one seat sees it: its own cards, and all that lies face up. Bots and advice get nothing else.

    Make one with `State.view`, `from_events`, `from_table` or `from_json`.

    >>> view = State.deal(3, mille_bornes(2)).view(1)
    >>> len(view.hand), view.hand_sizes, view.stock_size
    (6, (7, 6), 88)
    """

    @staticmethod
    def from_events(events, *, seat, rules=THOUSAND_MILER):
        """Return the view of a seat that has seen these events, given as `Event`s or their texts.

        Those that follow from the rules or show nothing may be left out. An impossible one is refused with its number,
        from 1, and the reason: `IllegalMoveError` for a move, and otherwise `PositionError`.

        >>> seen = ["1 deal 25, 50, 100, roll, gas, stop", "0 play roll", "1 draw 200"]
        >>> view = View.from_events(seen, seat=1)
        >>> view.cars[0].status, view.stock_size
        ('rolling', 92)
        """
        return _past.view_from(_game(), events, seat, rules)

    @staticmethod
    def from_table(
        hand, cars, *, discards, played=None, stock_size=None, goal=None, extended_by=None, rules=THOUSAND_MILER,
        phase="play",
    ):
        """Return the view of a player at a real table, who has drawn and is to move. Their own car comes first.

        `played` is the mileage, hazards and remedies on the table. Without it, likely cards are set aside, to explain
        the cars and to leave `stock_size` cards in the stock; advice guesses them afresh for each sample. With neither,
        only the cars are explained. If the stock may be empty, that would be a guess at the other hands, so it raises
        `PositionError`. With a `phase` of "draw", the player has yet to choose between the stock and the last discard.
        """
        cdef State state = new_state(rules, None, None)
        guessed = set_table(&state.position, rules, hand, cars, discards, played, stock_size, goal, extended_by, phase)
        cdef View view = _view_of(state, 0)
        view._guessed = guessed
        return view

    @staticmethod
    def from_json(text):
        """Return the view that `to_json` stored. Raises `PositionError` if the text describes none."""
        return stored.read_view(_game(), text)

    def to_json(self):
        """Return the view as JSON text, which is safe to send to its player."""
        return stored.write_view(_game(), self)

    def to_dict(self):
        """Return every attribute and the legal moves as plain values, for showing. To store a view, use `to_json`."""
        from milesolver._text.dicts import view_dict

        return view_dict(self)

    def _earlier_views(self):
        pairs = _past.earlier_views(_game(), self, _origin_of)
        return [(then if then.series is self.series else then._with_series(self.series), move) for then, move in pairs]

    def with_series(self, series):
        """Return the same view in a game that stood as this `Series` before the hand; for None, as a hand by itself.

        Raises `PositionError` if the series has other rules, or is over.

        >>> view = State.deal(3, mille_bornes(2)).view()
        >>> view.with_series(Series(totals=(4400, 4250))).series.totals
        (4400, 4250)
        """
        return self._with_series(series)

    cdef bytes key(self):
        return Situation.key(self) + bytes([self.seat])

    cdef Knowledge knowledge(self):
        """What reshuffles have shown of the other hands, or None."""
        if not self.position.rules.reshuffle or not any(self.position.reshuffled[:KINDS]):
            return None
        with cython.critical_section(self):
            known = self.known
        if known is None:
            known = _game().knowledge_of(self) or False
            with cython.critical_section(self):
                self.known = known
        return known or None

    @property
    def unseen(self):
        """The cards that this seat cannot see, in card order: those in the other hands and the stock."""
        cdef int card
        return tuple([card_at(card) for card in range(KINDS) for _ in range(unseen(&self.position, self.seat, card))])

    @property
    def hand(self):
        """This seat's cards, in card order."""
        return cards_of(self.position.hands[self.seat])

    @property
    def hand_sizes(self):
        """How many cards each seat holds."""
        return tuple([size for size in self.position.hand_sizes[:self.position.rules.players]])

    @property
    def stock_size(self):
        """How many cards are left to draw."""
        return self.position.stock_size

    def legal_moves(self):
        """Return the moves that `State.legal_moves` would, or none if another seat is to move."""
        return list_moves(&self.position) if self.seat == self.position.to_move else []

    def sample(self, seed):
        """Return a state with this view, in which the unseen cards are dealt uniformly from `seed`.

        It fits all that this seat's events show, reshuffles included. The sample's earlier events are only those that
        this seat saw.
        """
        cdef Generator generator = seed_or_entropy(seed)
        cdef State state = new_state(self.rules, self.series, self.past)
        state.position, state.source = self.position, self
        cdef Knowledge known = self.knowledge(), reading = None
        if known is not None:
            reading = known.copy()
            read_trail(&known.trail, &reading.trail, &generator)
        deal_unseen(&state.position, self.seat, NULL if known is None else &reading.trail, &generator)
        return state

    def samples(self, count, seed=None, *, informed=True):
        """Return `count` states with this view, as a `batch.States`.

        When `informed`, they are the deals that `advise` tries with this `seed`, which favour hands that fit what their
        owners have done. Otherwise they are uniform, as `sample`'s are.

        >>> len(State.deal(3).view().samples(1000, seed=1))
        1000
        """
        return _game().states_class()._sampled(self, count, seed, informed)

    def __repr__(self):
        turn = "over" if self.to_move is None else f"seat {self.to_move} to {self.phase}"
        return f"<View of seat {self.seat}: {turn}; holding {', '.join(map(str, self.hand)) or 'nothing'}>"


cdef tuple _seeded(hands, stock, seed):
    if seed is not None:
        return hands, stock, seed
    hands, stock = [to_cards(hand) for hand in listed("hands", hands)], to_cards(stock)
    return hands, stock, seed_from_cards(hands, stock)


cdef Situation _twin_of(Situation situation):
    """A copy, whose origin the caller must set."""
    cdef State twin = new_state(situation.rules, situation.series, situation.past)
    twin.position = situation.position
    if type(situation) is not View:
        return twin
    cdef View view = _view_of(twin, situation.seat)
    view._guessed = situation._guessed
    return view


cdef View _view_of(State state, seat):
    cdef View view = View.__new__(View, BLANK)
    if type(seat) is not int or not 0 <= seat < state.position.rules.players:
        seat = whole_number("seat", seat, 0, state.position.rules.players - 1)
    view.position, view.rules, view.past, view.source, view.seat = state.position, state.rules, state.past, state, seat
    view.series = state.series
    hide_cards(&view.position, view.seat)
    return view


cdef State new_state(object rules, object series, tuple past):
    """A state whose game the caller must fill."""
    cdef State state = State.__new__(State, BLANK)
    state.rules, state.series, state.past = rules, series, past
    return state


def deal_from(first, seed, rules, hands=None):
    """`State.deal`, with the first turn at seat `first`."""
    cdef State state = new_state(rules, None, None)
    deck = set_deal(&state.position, rules, hands, seed_or_entropy(seed), first)
    state.origin = Origin(is_start=True, deck=deck)
    return state


def open_with(first, hands, stock, rules, seed):
    """Opens as `State.from_cards` does, with the `first` turn at any seat."""
    cdef State state = new_state(rules, None, None)
    state.origin = Origin(is_start=True, deck=set_opening(&state.position, rules, hands, stock, seed, first))
    return state


def restore_state(rules, dict fields not None, history):
    """A checked state in any phase, from the fields that `positions.set_position` reads and `(seat, move)` pairs."""
    cdef State state = new_state(rules, None, None)
    set_position(&state.position, rules, fields)
    return _with_history(state, history)


def restore_view(rules, dict fields not None, history):
    """A checked view, made as `restore_state` makes a state."""
    cdef State state = new_state(rules, None, None)
    set_seen_position(&state.position, rules, fields)
    cdef View view = _view_of(_with_history(state, history), fields["seat"])._with_origin(None)
    view._guessed = to_cards(fields.get("guessed") or ())
    if Counter(view._guessed) - Counter(view.played):
        raise PositionError("the cards that are given as guessed must be among those played")
    return view


cdef State _with_history(State state, object history):
    for seat, move in history:
        seat = whole_number("a seat in the history", seat, 0, state.position.rules.players - 1, error=PositionError)
        state.past = (state.past, seat, read_move(move))
    return state


def perft(State state not None, depth):
    """Return how many sequences of exactly `depth` legal moves there are, for checking another engine.

    `depth` is at most 200.
    """
    cdef int plies = whole_number("depth", depth, 0, MAX_PERFT_DEPTH)
    cdef uint64_t count
    if not plies:
        return 1
    deadline = Deadline(None)
    cdef Watch watch = start_watch(deadline)
    cdef Position* line = <Position*>PyMem_Malloc(plies * sizeof(Position))
    if line == NULL:
        raise MemoryError
    line[0] = state.position
    with nogil:
        count = _count_lines(line, plies, &watch)
    PyMem_Free(line)
    deadline.raise_cause()
    return count


cdef uint64_t _count_lines(Position* line, int depth, Watch* watch) noexcept nogil:
    """Counts the lines from `line[0]`. Later positions go after it, since a small stack has no room for them."""
    cdef Actions actions = legal_actions(line)
    cdef uint64_t count = 0
    if depth == 1:
        return count_bits(actions)
    while actions and not must_stop(watch):
        line[1] = line[0]
        apply_action(line + 1, lowest_index(actions))
        count += _count_lines(line + 1, depth - 1, watch)
        actions = without_lowest(actions)
    return count
