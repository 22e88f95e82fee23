"""`State`: a deal with every card known."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport Py_TPFLAGS_BASETYPE, Py_TYPE
from libc.stdint cimport uint64_t

from common.bits cimport bit
from common.watch cimport Watch, must_stop, start_watch

from .cards cimport card_or_none, new_cards, new_melds
from .deck cimport NO_CARD, Cards
from .game cimport (EXCHANGE, GIVE, MAX_MOVES, MAX_PLAYERS, NO_SEAT, OVER, UNSEEN, Play, Position, deal_cards,
                    list_moves, make_move, next_seat, seat_return, tabled_cards, upcard_mask)
from .moves cimport Move, legal_move, new_move
from .positions cimport blank_position, read_history, read_opening, read_position
from .tables cimport Table

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.errors import PositionError
from _cardkit.limits import Lookout
from cooncan import _formats
from cooncan._kinds import Phase
from cooncan._rules import STANDARD

cdef tuple PHASES = tuple(Phase)
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields
cdef object view_type = None  # its module imports this one
cdef int MAX_DEPTH = 500  # longer than any deal


cdef inline object _seat_or_none(int seat):
    return None if seat == NO_SEAT else seat


@cython.no_gc
cdef class Situation:
    """What a state and a view have in common: all that lies face up."""

    def __cinit__(self):
        if Py_TYPE(self).tp_flags & Py_TPFLAGS_BASETYPE:  # only the two final classes fill in a position
            raise TypeError("make a State or a View, not their base class")

    @property
    def phase(self):
        return PHASES[self.position.phase]

    @property
    def to_move(self):
        """The seat to move, or None when the deal is over."""
        return _seat_or_none(self.position.to_move)

    @property
    def giver(self):
        """In phase `offered`, the seat that passed or discarded the upcard."""
        return _seat_or_none(self.position.giver)

    @property
    def melds(self):
        """Each seat's table."""
        return tuple([new_melds(self.position.tables[seat]) for seat in range(self.position.players)])

    @property
    def upcard(self):
        return card_or_none(self.position.upcard)

    @property
    def dead(self):
        return new_cards(self.position.dead)

    @property
    def history(self):
        """(seat, move) pairs since the deal was made or the position built."""
        cdef list pairs = []
        cdef int giver, gift
        chain = self.chain
        while chain is not None:
            chain, seat, move = chain
            pairs.append((seat, move))
        for giver in reversed(range(self.position.players)):
            gift = self.position.gifts[giver]
            if gift != NO_CARD:
                pairs.append((giver, new_move(Play(Table(0, 0), GIVE, NO_CARD if gift == UNSEEN else gift, NO_SEAT))))
        return tuple(reversed(pairs))

    cdef list list_legal_moves(self):
        cdef Play[MAX_MOVES] moves
        cdef int i
        return [new_move(moves[i]) for i in range(list_moves(&self.position, moves))]

    cdef bytes key(self):
        """Equal for equal values."""
        return (<char*>&self.position)[:sizeof(Position)]

    def __eq__(self, other):
        return self.key() == (<Situation>other).key() if type(other) is type(self) else NotImplemented

    def __hash__(self):
        return hash(self.key())

    def __reduce__(self):
        return type(self).from_json, (self.to_json(),)


@cython.final
@cython.no_gc
cdef class State(Situation):
    """A position with every card known. Make one with `deal`, `from_cards`, `from_position` or `from_json`."""

    def __cinit__(self, *arguments, **options):
        if len(arguments) != 1 or arguments[0] is not BLANK:
            raise TypeError("make a State with State.deal, from_cards, from_position or from_json")

    @staticmethod
    def deal(seed=None, rules=STANDARD):
        """A shuffled deal. A seed gives the same cards everywhere, in every release."""
        cdef Position position = blank_position(rules)
        deal_cards(&position, seed_or_entropy(seed))
        return new_state(&position, rules, None)

    @staticmethod
    def from_cards(hands, stock, rules=STANDARD, *, dead=None):
        """The opening of a deal, with the stock in drawing order. All 40 cards must be named."""
        cdef Position position = read_opening(hands, stock, dead, rules)
        return new_state(&position, rules, None)

    @staticmethod
    def from_position(*, hands, melds, upcard, stock, dead, phase, to_move, giver=None, rules=STANDARD):
        """Any position, with hands and melds by seat. All 40 cards must be named."""
        cdef Position position = read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules)
        return new_state(&position, rules, read_history(&position, ()))

    @staticmethod
    def from_json(text):
        return _formats.read_state(text, _restore)

    def to_json(self):
        """Every card is shown. To tell a player only what they may know, send their view's JSON."""
        return _formats.write_state(self)

    @property
    def hands(self):
        return tuple([new_cards(self.position.hands[seat]) for seat in range(self.position.players)])

    @property
    def stock(self):
        """In drawing order."""
        return tuple([card_or_none(self.position.stock[i]) for i in reversed(range(self.position.stock_size))])

    @property
    def is_over(self):
        return self.position.phase == OVER

    @property
    def winner(self):
        return _seat_or_none(self.position.winner)

    @property
    def returns(self):
        """By seat: 1 for the winner, with the others sharing -1. All 0 in a tableau, and until the deal is over."""
        return tuple([seat_return(&self.position, seat) for seat in range(self.position.players)])

    def legal_moves(self):
        """By kind (give, discard, hit, out, pass, force, decline), then melds, target and card."""
        return self.list_legal_moves()

    def play(self, move):
        """The state after a move, given as a `Move` or its text. An illegal one is refused with the reason."""
        cdef Move checked = legal_move(&self.position, move)
        cdef State after = new_state(&self.position, self.rules, None)
        if checked.play.kind != GIVE:
            after.chain = self.chain, self.position.to_move, checked
        make_move(&after.position, checked.play)
        return after

    def view(self, seat):
        """What that seat may know, and nothing else."""
        global view_type
        if view_type is None:
            from cooncan._core.view import View as view_type
        return view_type(self, seat)

    cdef bytes key(self):
        cdef Position position = self.position
        cdef int seat
        for seat in range(MAX_PLAYERS if position.phase != EXCHANGE else 0):
            position.gifts[seat] = NO_CARD
        return (<char*>&position)[:sizeof(Position)]

    def __repr__(self):
        return _formats.describe(self, [f"hands={[str(hand) for hand in self.hands]}"], len(self.stock))


cdef State new_state(const Position* position, object rules, object chain):
    cdef State state = State.__new__(State, BLANK)
    state.position, state.rules, state.chain = position[0], rules, chain
    return state


cdef int check_gift(const Position* position, int seat, bint possible) except -1:
    if not possible:
        gift = card_or_none(max(position.gifts[seat], NO_CARD)) or "a hidden card"
        raise PositionError(f"the history says that seat {seat} gave {gift}, which the position rules out")
    return 0


def _restore(hands, melds, upcard, stock, dead, phase, to_move, giver, rules, history):
    cdef Position position = read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules)
    cdef Cards face_up = tabled_cards(&position) | position.dead | upcard_mask(&position)
    cdef int seat, gift
    chain = read_history(&position, [(mover, Move.parse(text)) for mover, text in history])
    for seat in range(position.players):
        gift = position.gifts[seat]
        if position.phase == EXCHANGE and gift != NO_CARD:
            check_gift(&position, seat, gift != UNSEEN and bit(gift) & position.hands[seat] != 0)
        elif gift >= 0:
            check_gift(&position, seat, bit(gift) & (face_up | position.hands[next_seat(&position, seat)]) != 0)
    return new_state(&position, rules, chain)


cdef uint64_t _count_lines(const Position* position, int depth, Play* moves, Watch* watch) noexcept nogil:
    cdef int count = list_moves(position, moves), i
    cdef uint64_t lines = 0
    cdef Position after
    if must_stop(watch) or depth == 1:
        return count
    for i in range(count):
        after = position[0]
        make_move(&after, moves[i])
        lines += _count_lines(&after, depth - 1, moves + count, watch)
    return lines


def perft(State state not None, depth):
    """How many sequences of exactly `depth` legal moves there are."""
    cdef int plies = whole_number("depth", depth, 0, MAX_DEPTH)
    cdef uint64_t lines
    if not plies:
        return 1
    lookout = Lookout(None)
    cdef Watch watch = start_watch(lookout)
    cdef Play* moves = <Play*>PyMem_Malloc(plies * sizeof(Play) * MAX_MOVES)
    if moves == NULL:
        raise MemoryError
    with nogil:
        lines = _count_lines(&state.position, plies, moves, &watch)
    PyMem_Free(moves)
    lookout.raise_cause()
    return lines
