"""`State`, a deal with every card known, and `View`, the deal as one seat sees it."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport Py_TPFLAGS_BASETYPE, Py_TYPE
from cpython.ref cimport Py_REFCNT
from libc.stdint cimport uint8_t, uint64_t

from common.bits cimport lowest_index, without_lowest
from common.chance cimport Generator
from common.returns cimport NOBODY
from common.watch cimport Watch, must_stop, start_watch

from .cards cimport card_or_none, new_cards, new_melds, read_cards, table_text
from .kernel.rules.deck cimport DECK, DECK_SIZE, NO_CARD, Cards, completers
from .kernel.rules.game cimport (
    EXCHANGE, GIVE, MAX_MOVES, MAX_PLAYERS, OVER, UNSEEN, Play, Position, cards_in_hand, deal_cards, list_moves,
    make_move, seat_return, tabled_cards, upcard_mask,
)
from .kernel.rules.hidden cimport deal_unseen, hide_cards, unseen_cards, unseen_gift
from .kernel.rules.tables cimport MAX_TABLES, Table
from .moves cimport Move, legal_move, new_move
from .positions cimport blank_position, deal_around, read_history, read_opening, read_position, read_seen_position


from _cardkit._core.replay import play_packed
from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.errors import PositionError
from _cardkit.history import past as _past
from _cardkit.history import stored
from _cardkit.history.origin import BUILT, UNKNOWN, Origin
from _cardkit.old_names import moved_names
from _cardkit.parallel.deadline import Deadline
from cooncan._kinds import Phase
from cooncan._rules import STANDARD

cdef tuple PHASES = tuple(Phase)
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields
cdef int MAX_DEPTH = 500  # longer than any deal


__getattr__ = moved_names(__name__)


cdef object _game():
    from cooncan._game import GAME
    return GAME


cdef object _origin_of(Situation situation):
    """Handed to `_cardkit.history.past`, and never returned, so that no hidden card can be had from a view."""
    return situation.origin or UNKNOWN if situation.source is None else Origin(source=situation.source)


cdef inline bytes _bytes_of(const Position* position):
    return (<const char*>position)[:<const char*>&position.rules - <const char*>position]


cdef inline object _seat_or_none(int seat):
    return None if seat == NOBODY else seat


@cython.no_gc
cdef class Situation:
    """What a state and a view have in common: all that lies face up."""

    def __cinit__(self):
        if Py_TYPE(self).tp_flags & Py_TPFLAGS_BASETYPE:  # only the two final classes fill in a position
            raise TypeError("make a State or a View, not their base class")

    def __dealloc__(self):
        # A long chain is freed in a loop. Python would recurse, and 3.13 goes deeper than a small stack allows.
        link, self.source = <object>self.source, None
        while Py_REFCNT(link) == 1 and link is not None:
            link = (<Situation>link).source

    @property
    def phase(self):
        """The `Phase` of the turn, which settles the kinds of move that are allowed."""
        return PHASES[self.position.phase]

    @property
    def to_move(self):
        """The seat to move, or None when the deal is over."""
        return _seat_or_none(self.position.to_move)

    @property
    def giver(self):
        """In phase `offered`, the seat that passed or discarded the upcard. Otherwise None."""
        return _seat_or_none(self.position.giver)

    @property
    def melds(self):
        """Each seat's table: a tuple of `CardSet`s, in the order of their lowest cards."""
        return tuple([new_melds(self.position.tables[seat]) for seat in range(self.position.rules.players)])

    @property
    def upcard(self):
        """The card that is face up in play, or None if there is none."""
        return card_or_none(self.position.upcard)

    @property
    def dead(self):
        """The cards that every seat has refused, which are out of play."""
        return new_cards(self.position.dead)

    @property
    def is_over(self):
        """Whether the deal has ended, in a win or a tableau."""
        return self.position.phase == OVER

    @property
    def winner(self):
        """The seat that went out, or None if none has."""
        return _seat_or_none(self.position.winner)

    @property
    def returns(self):
        """By seat: 1 for the winner, with the others sharing -1. All 0 in a tableau, and until the deal is over."""
        return tuple([seat_return(&self.position, seat) for seat in range(self.position.rules.players)])

    @property
    def events(self):
        """Each `Event` so far; for a view, as its seat saw it. Those of an earlier view are a prefix of a later one's.

        They are worked out when asked for. A position that was built has none from before, and one that was stored
        without events has only its moves.
        """
        return _past.events_of(_game(), self, _origin_of)

    @property
    def history(self):
        """The `(seat, move)` pairs since the deal was made or built. A gift that a view cannot see has no card."""
        cdef list pairs = []
        cdef int giver, gift
        past = self.past
        while past is not None:
            past, seat, move = past
            pairs.append((seat, move))
        for giver in reversed(range(self.position.rules.players)):
            gift = self.position.gifts[giver]
            if gift != NO_CARD:
                pairs.append((giver, new_move(Play(Table(0, 0), GIVE, NO_CARD if gift == UNSEEN else gift, NOBODY))))
        return tuple(reversed(pairs))

    cdef list list_legal_moves(self):
        # MAX_MOVES would not fit on a small stack. Unless the upcard can be taken, a table is just one pass.
        cdef Play[MAX_TABLES + MAX_PLAYERS] few
        cdef Play* moves = few
        cdef int i, seat = max(self.position.to_move, 0)
        if upcard_mask(&self.position) & completers(self.position.hands[seat] | self.position.tables[seat].cards):
            moves = <Play*>PyMem_Malloc(MAX_MOVES * sizeof(Play))
            if moves == NULL:
                raise MemoryError
        try:
            return [new_move(moves[i]) for i in range(list_moves(&self.position, moves))]
        finally:
            if moves != few:
                PyMem_Free(moves)

    cdef bytes key(self):
        """Equal for equal positions."""
        return _bytes_of(&self.position)

    def _with_origin(self, origin):
        cdef Situation twin = new_state(&self.position, self.rules, self.past)
        if type(self) is View:
            twin = View(twin, self.seat)
        twin.source, twin.origin = None, origin
        return twin

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.key() == (<Situation>other).key() and (self.rules is other.rules or self.rules == other.rules)

    def __hash__(self):
        return hash(self.key())

    def _repr_svg_(self):
        from cooncan._pictures import svg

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
    """A position with every card known. It never changes: `play` returns the next state.

    Make one with `deal`, `from_cards`, `from_position` or `from_json`. States are equal when their rules and positions
    are, whatever their history.

    >>> state = State.deal(2).play("pass")
    >>> state.phase, state.to_move, state.legal_moves()[-1]
    ('offered', 1, Move.parse('decline'))
    """

    def __cinit__(self, *arguments, **options):
        if len(arguments) != 1 or arguments[0] is not BLANK:
            raise TypeError("make a State with State.deal, from_cards, from_position or from_json")

    @staticmethod
    def deal(seed=None, rules=STANDARD, *, hands=None):
        """Return a shuffled deal.

        A seed, from 0 to 2**64 - 1, gives the same cards everywhere and in every release. None draws on the system's
        entropy. `hands` gives each seat its cards, or None; the rest are shuffled.
        """
        cdef Position position = blank_position(rules)
        if hands is None:
            deal_cards(&position, seed_or_entropy(seed))
        else:
            deal_around(&position, hands, seed_or_entropy(seed))
        return _new_deal(&position, rules)

    @staticmethod
    def from_cards(hands, stock, rules=STANDARD, *, dead=None):
        """Return the opening of a deal, with `hands` by seat and `stock` in drawing order.

        Raises `PositionError` unless the hands, the stock and any `dead` cards name all 40 cards once.
        """
        cdef Position position = read_opening(hands, stock, dead, rules)
        return _new_deal(&position, rules)

    @staticmethod
    def from_position(*, hands, melds, upcard, stock, dead, phase, to_move, giver=None, rules=STANDARD):
        """Return a position, with `hands` and `melds` by seat and `stock` in drawing order.

        `giver` is the seat before the mover unless it is given. Raises `PositionError` unless all 40 cards are named
        once, and lie as the phase allows. The one position that it cannot build is the middle of an exchange, which
        depends on the cards given so far: build its start, and play those moves.
        """
        cdef Position position = read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules)
        if position.phase == EXCHANGE and position.to_move != 0:
            raise PositionError(
                "from_position cannot build the middle of an exchange, since it is not told the cards given so far; "
                "build its start, with to_move=0, and play each earlier seat's give"
            )
        read_history(&position, ())
        return new_state(&position, rules, None)._with_origin(BUILT)

    @staticmethod
    def from_json(text):
        """Return the state that `to_json` stored. Raises `PositionError` if the text describes none."""
        return stored.read_state(_game(), text)

    @staticmethod
    def _unpack(rules, bytes deck not None, bytes moves not None):
        """Pickles name this."""
        cdef int size = blank_position(rules).rules.hand_size, dealt = size * rules.players
        hands = [list(deck[first:first + size]) for first in range(0, dealt, size)]
        dead = new_cards(DECK ^ read_cards(list(deck)))
        return play_packed(State.from_cards(hands, list(deck[dealt:]), rules, dead=dead), moves)

    def to_json(self):
        """Return the state as JSON text. It shows every card, so send a player their view's JSON instead."""
        return stored.write_state(_game(), self)

    @property
    def start(self):
        """The state that the deal was dealt or built as. None for a sample, or one stored without events."""
        return _past.start_of(self, _origin_of)

    @property
    def previous(self):
        """The state before the last move, or None if there was none or it is not known."""
        return _past.previous_of(self, _origin_of)

    @property
    def hands(self):
        """The cards in each seat's hand."""
        return tuple([new_cards(self.position.hands[seat]) for seat in range(self.position.rules.players)])

    @property
    def stock(self):
        """The cards still to be turned, in drawing order."""
        return tuple([card_or_none(self.position.stock[i]) for i in reversed(range(self.position.stock_size))])

    def legal_moves(self):
        """Return the mover's choices, in the order of `MoveKind`, and then by table, target and card."""
        return self.list_legal_moves()

    def play(self, move):
        """Return the state after a move, given as a `Move` or its text.

        Raises `IllegalMoveError`, with the reason, if the rules do not allow it.
        """
        cdef Move checked = legal_move(&self.position, move)
        cdef State after = new_state(&self.position, self.rules, None)
        after.source = self.source if type(self.source) is State else self
        if checked.play.kind != GIVE:
            after.past = self.past, self.position.to_move, checked
        make_move(&after.position, checked.play)
        return after

    def view(self, seat=None):
        """Return the `View` of what that seat may know, and nothing else. With no seat, it is the mover's."""
        if seat is None:
            if self.position.phase == OVER:
                raise PositionError("the deal is over and nobody is to move, so name a seat")
            seat = self.position.to_move
        return View(self, seat)

    cdef bytes key(self):
        cdef Position position = self.position
        cdef int seat
        for seat in range(MAX_PLAYERS if position.phase != EXCHANGE else 0):
            position.gifts[seat] = NO_CARD
        return _bytes_of(&position)

    def __repr__(self):
        return _described(self, [f"hands={[str(hand) for hand in self.hands]}"], len(self.stock))


@cython.final
@cython.no_gc
cdef class View(Situation):
    """View(state, seat)\n--\n
    A deal as one seat sees it: its own hand, and all that lies face up. Bots and advice get nothing else.

    Make one with `State.view`, `from_events`, `from_table` or `from_json`.

    >>> view = State.deal(3).view(1)
    >>> view.hand, view.hand_sizes, view.stock_size
    (CardSet('AC 3C QC KD 2H 3H AS 2S 3S 5S'), (10, 10), 19)
    """

    def __cinit__(self, State state not None, seat):
        if type(seat) is not int or not 0 <= seat < state.position.rules.players:
            seat = whole_number("seat", seat, 0, state.position.rules.players - 1)
        self.position, self.rules, self.past, self.seat = state.position, state.rules, state.past, seat
        self.source = state
        hide_cards(&self.position, self.seat)

    @staticmethod
    def from_events(events, *, seat, rules=STANDARD):
        """Return the view of a seat that has seen these events, given as `Event`s or their texts.

        Those that follow from the rules or show nothing may be left out. An impossible one is refused with its number,
        from 1, and the reason: `IllegalMoveError` for a move, and otherwise `PositionError`.

        >>> seen = ["1 deal AC 2C 3C 5D 5H 7H JS QS KD KH", "0 turn 5S", "0 pass"]
        >>> print(View.from_events(seen, seat=1).legal_moves()[-1])
        decline
        """
        return _past.view_from(_game(), events, seat, rules)

    @staticmethod
    def from_table(hand, melds, upcard, *, phase, dead, giver=None, rules=STANDARD):
        """Return the view of the player who is to move at a real table.

        They are seat 0, and `melds` lists every seat's table, theirs first. `giver` is the last seat unless it is
        given. Raises `PositionError` if the cards cannot lie that way.

        >>> View.from_table("6H", ["AC 2C 3C 4C 5C 6C 7C JC QC", None], "6D", phase="offered", dead="KS").gone
        CardSet('KS')
        """
        cdef Position position = read_seen_position(0, hand, melds, upcard, dead, phase, 0, giver, rules)
        return View(new_state(&position, rules, None), 0)

    @staticmethod
    def from_json(text):
        """Return the view that `to_json` stored. Raises `PositionError` if the text describes none."""
        return stored.read_view(_game(), text)

    def to_json(self):
        """Return the view as JSON text, which is safe to send to its player."""
        return stored.write_view(_game(), self)

    def to_dict(self):
        """Return every attribute and the legal moves as plain values, for showing. To store a view, use `to_json`."""
        from cooncan._text.dicts import view_dict

        return view_dict(self)

    @property
    def hand(self):
        """The cards in this seat's hand."""
        return new_cards(self.position.hands[self.seat])

    @property
    def hand_sizes(self):
        """How many cards each seat has in hand."""
        return tuple([cards_in_hand(&self.position, seat) for seat in range(self.position.rules.players)])

    @property
    def stock_size(self):
        """How many cards are still to be turned."""
        return self.position.stock_size

    @property
    def unseen(self):
        """The cards that this seat cannot see: those in the other hands and the stock."""
        return new_cards(unseen_cards(&self.position, self.seat))

    @property
    def gone(self):
        """The cards that can no longer come: the dead ones, and those on the other seats' tables."""
        return new_cards(self.position.dead | (tabled_cards(&self.position) ^ self.position.tables[self.seat].cards))

    def legal_moves(self):
        """Return the moves that `State.legal_moves` would, or none if another seat is to move."""
        return self.list_legal_moves() if self.position.to_move == self.seat else []

    def sample(self, seed):
        """Return a state with this view, in which the unseen cards are dealt uniformly from `seed`.

        This seat's own gift stays where it went. The sample's earlier events are only those that this seat saw.
        """
        cdef Position position = self.position
        cdef Generator generator = seed_or_entropy(seed)
        deal_unseen(&position, self.seat, &generator)
        cdef State state = new_state(&position, self.rules, self.past)
        state.source = self
        return state

    def samples(self, count, seed=None, *, informed=True):
        """Return `count` states with this view, as a `batch.States`.

        When `informed`, they are the deals that `advise` tries with this `seed`, which favour hands that fit what their
        owners have done. Otherwise they are uniform, as `sample`'s are.

        >>> len(State.deal(3).view().samples(1000, seed=1))
        1000
        """
        return _game().states_class()._sampled(self, count, seed, informed)

    def _earlier_views(self):
        return _past.earlier_views(_game(), self, _origin_of)

    cdef bytes key(self):
        """Returns the bytes to compare. Only this seat's own gift counts, and only until it is seen again."""
        cdef Position position = self.position
        cdef int seat
        for seat in range(MAX_PLAYERS):
            if seat != self.seat or not (position.phase == EXCHANGE or unseen_gift(&self.position, seat)):
                position.gifts[seat] = NO_CARD
        return _bytes_of(&position) + bytes([self.seat])

    def __repr__(self):
        return _described(self, [f"seat={self.seat}", f"hand='{self.hand}'"], self.stock_size)


cdef State new_state(const Position* position, object rules, object past):
    cdef State state = State.__new__(State, BLANK)
    state.position, state.rules, state.past = position[0], rules, past
    return state


cdef State _new_deal(const Position* position, object rules):
    """An opening, with a deck that would deal it."""
    cdef State state = new_state(position, rules, None)
    cdef uint8_t[DECK_SIZE] deck
    cdef int i, size = 0
    cdef Cards cards
    for i in range(position.rules.players + 1):
        cards = position.hands[i] if i < position.rules.players else upcard_mask(position)
        while cards:
            deck[size], size, cards = lowest_index(cards), size + 1, without_lowest(cards)
    for i in reversed(range(position.stock_size)):
        deck[size], size = position.stock[i], size + 1
    state.origin = Origin(is_start=True, deck=deck[:size])
    return state


cdef str _described(Situation situation, list private, int stock_size):
    tables = [table_text(situation.position.tables[seat]) for seat in range(situation.position.rules.players)]
    parts = [f"phase={situation.phase!r}", f"to_move={situation.to_move}", f"upcard={situation.upcard}", *private]
    parts += [f"melds={tables}", f"stock_size={stock_size}"]
    if situation.rules != STANDARD:
        parts.append(f"rules={situation.rules!r}")
    return f"<{type(situation).__name__} {' '.join(parts)}>"


def restore_state(hands, melds, upcard, stock, dead, phase, to_move, giver, rules, history):
    """A checked state in any phase, with `(seat, move)` pairs that are not replayed."""
    cdef Position position = read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules)
    past = read_history(&position, history)
    return new_state(&position, rules, past)


def restore_view(seat, hand, melds, upcard, dead, phase, to_move, giver, rules, history):
    """A checked view, made as `restore_state` makes a state."""
    cdef Position position = read_seen_position(seat, hand, melds, upcard, dead, phase, to_move, giver, rules)
    past = read_history(&position, history)
    return View(new_state(&position, rules, past), seat)._with_origin(None)


cdef struct Ply:  # one step of the line that `perft` is on
    Position position
    Play* untried
    Play* end


cdef uint64_t _count_lines(Ply* line, int depth, Watch* watch) noexcept nogil:
    """The first ply brings the position and room for moves. A loop, since recursion would outgrow a small stack."""
    cdef Ply* ply = line
    cdef uint64_t lines = 0
    while not must_stop(watch):
        ply.end = ply.untried + list_moves(&ply.position, ply.untried)
        if ply == line + depth - 1:
            lines += ply.end - ply.untried
            ply.untried = ply.end
        while ply.untried == ply.end:
            if ply == line:
                return lines
            ply -= 1
        ply[1].position, ply[1].untried = ply.position, ply.end
        make_move(&ply[1].position, ply.untried[0])
        ply.untried += 1
        ply += 1
    return lines


def perft(State state not None, depth):
    """Return how many sequences of exactly `depth` legal moves there are, for checking another engine.

    `depth` is at most 500.
    """
    cdef int plies = whole_number("depth", depth, 0, MAX_DEPTH)
    cdef uint64_t lines
    if not plies:
        return 1
    deadline = Deadline(None)
    cdef Watch watch = start_watch(deadline)
    cdef Ply* line = <Ply*>PyMem_Malloc(plies * (sizeof(Ply) + MAX_MOVES * sizeof(Play)))
    if line == NULL:
        raise MemoryError
    line.position, line.untried = state.position, <Play*>(line + plies)
    with nogil:
        lines = _count_lines(line, plies, &watch)
    PyMem_Free(line)
    deadline.raise_cause()
    return lines
