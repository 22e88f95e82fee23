"""The networks that the bots judge by, the moves that they choose by them, and moves tried in sampled deals."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int16_t, int32_t, int64_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from common.bits cimport count_bits
from common.chance cimport Generator, child_seed
from common.cpu cimport vector_bits
from common.levels cimport BEGINNER, GREEDY
from common.network cimport Layers
from common.outcomes cimport outcome_counts
from common.returns cimport NOBODY

from .cards cimport CardSet
from .kernel.bots.clues cimport ClueRows, Evidence, Observed, gather_evidence, observe_move
from .kernel.bots.features cimport Outlook, ValueRows, look
from .kernel.bots.inference cimport History, add_turn, deal_likely
from .kernel.bots.memo cimport Memo
from .kernel.bots.network cimport CERTAIN, FIRST_UNITS, Chances, Head, open_network
from .kernel.bots.policy cimport WIN, Shortlist, chances_after, choose_play, look_ahead, rank_moves, worth_of
from .kernel.rules.deck cimport DECK_SIZE
from .kernel.rules.game cimport EXCHANGE, MAX_PLAYERS, Play, Position, first_turner, make_move, turn_card, upcard_mask
from .kernel.rules.hidden cimport deal_unseen
from .kernel.vectors cimport vectors_of
from .moves cimport Move, legal_move, new_move
from .positions cimport blank_position
from .state cimport View

from _cardkit.errors import PositionError

cdef enum:
    CACHE_LINE = 64
    GRAIN = 32  # chances are rounded to this, so that sums of their squares stay exact

UNIT = WIN // GRAIN


cdef Play choose_by_level(
    const Position* position, const Network* network, int level, Generator* generator, Play* room
) noexcept nogil:
    """The kernel's `choose_play`, for other modules: it is too large to compile into each."""
    return choose_play(position, network, level, generator, room)


cdef size_t _size(int rows) noexcept:
    return sizeof(Head) + rows * FIRST_UNITS * sizeof(int16_t)


cdef int _check_mover(View view) except -1:
    if view.position.to_move != view.seat:
        raise ValueError("this seat is not to move")
    return 0


@cython.final
cdef class Evaluator:
    """A set of weights. It never changes, so threads may share it."""

    def __cinit__(self, bytes weights not None):
        """Takes the `Head` and rows of the value network and then the hand network, in this machine's byte order."""
        cdef size_t size = _size(sizeof(ValueRows)) + _size(sizeof(ClueRows))
        if <size_t>len(weights) != size:
            raise ValueError(f"the weights must take {size} bytes, not {len(weights)}")
        self.memory = PyMem_Calloc(size + 2 * sizeof(Layers) + CACHE_LINE, 1)
        if self.memory == NULL:
            raise MemoryError
        cdef char* start = <char*>self.memory + (CACHE_LINE - <uintptr_t>self.memory % CACHE_LINE)
        cdef Layers* layers = <Layers*>(start + size)
        memcpy(start, <const char*>weights, size)
        self.values = open_network(<Head*>start, layers, vectors_of(vector_bits()))
        self.hands = open_network(<Head*>(start + _size(sizeof(ValueRows))), layers + 1, self.values.vectors)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    def choose(self, View view not None, int level=GREEDY, uint64_t seed=0):
        """The move of `beginner`, `casual` or `greedy`, which are levels 1 to 3."""
        cdef Generator generator = seed
        _check_mover(view)
        if not BEGINNER <= level <= GREEDY:
            raise ValueError(f"level must be from {BEGINNER} to {GREEDY}, not {level}")
        return new_move(choose_play(&view.position, &self.values, level, &generator, NULL))

    def shortlist(self, View view not None):
        """The moves that `greedy` thinks best, in order, with their expected returns; or none, if it sees no choice."""
        cdef Shortlist best
        cdef int i
        _check_mover(view)
        rank_moves(&view.position, &self.values, &best)
        return {new_move(best.options[i].play): best.options[i].worth / <double>WIN for i in range(best.count)}

    def worths(self, View view not None):
        """The expected return of each legal move."""
        cdef list moves = view.legal_moves()
        cdef Outlook outlook
        cdef Chances chances
        cdef dict worths = {}
        if moves:
            look(&outlook, &view.position, self.values.vectors)
        for move in moves:
            chances = chances_after(&outlook, &self.values, (<Move>move).play)
            worths[move] = worth_of(&view.position, chances) / <double>WIN
        return worths


@cython.final
cdef class Sampler:
    """The deals that one seat may be in. Threads may share it.

    Hands are slow to guess, so a sample is played twice, the second time with its stock reversed. It is judged with
    the `lambda_` of `look_ahead`.
    """

    cdef Evaluator evaluator
    cdef Position position
    cdef int seat
    cdef Evidence[MAX_PLAYERS] evidence
    cdef History[MAX_PLAYERS] history
    cdef list memos  # that no thread is using

    def __cinit__(self, Evaluator evaluator not None, seen, details):
        """Takes a view and its earlier views; or a hand just dealt, and its (seat, rules)."""
        cdef Observed[MAX_PLAYERS] observed
        cdef View earlier
        cdef Move move
        cdef int seat
        self.evaluator, self.memos = evaluator, []
        for seat in range(MAX_PLAYERS):
            observed[seat] = Observed(0, 0, 0, 0, 0)
        if type(seen) is View:
            self.position, self.seat = (<View>seen).position, (<View>seen).seat
            for earlier, move in details:
                if earlier is None or move is None or earlier.position.to_move < 0:
                    raise ValueError("a history is made of views and the moves that were made in them")
                observe_move(&observed[earlier.position.to_move], move.play, upcard_mask(&earlier.position))
                add_turn(&self.history[earlier.position.to_move], &earlier.position, move.play)
        else:
            self._hold(seen, details[0], details[1])
        for seat in range(self.position.rules.players):
            gather_evidence(&self.evidence[seat], &self.position, seat, observed[seat])

    cdef int _hold(self, CardSet hand, int seat, rules) except -1:
        self.position, self.seat = blank_position(rules), seat
        if hand is None or not 0 <= seat < self.position.rules.players:
            raise ValueError(f"there is no hand for seat {seat}")
        if count_bits(hand.mask) != self.position.rules.hand_size:
            raise PositionError(f"a hand just dealt has {self.position.rules.hand_size} cards, not {len(hand)}")
        self.position.hands[seat] = hand.mask
        self.position.stock_size = DECK_SIZE - self.position.rules.players * self.position.rules.hand_size
        return 0

    cdef bytearray _borrow_memo(self):
        try:
            return self.memos.pop()
        except IndexError:
            return bytearray(sizeof(Memo))

    cdef Position _deal(self, uint64_t seed, Memo* memo) noexcept nogil:
        cdef Position world = self.position
        cdef Generator generator = seed
        deal_likely(
            &world, self.seat, self.evidence, self.history, &self.evaluator.hands, &self.evaluator.values, memo,
            &generator,
        )
        if world.phase == EXCHANGE and first_turner(&world) != NOBODY:
            turn_card(&world, first_turner(&world))
        return world

    cdef Chances _follow(self, const Position* world, const Play* play, int lambda_, Memo* memo) noexcept nogil:
        """The seat's chances after `play`, if there is one."""
        cdef Position line
        cdef Chances chances
        cdef int win = GRAIN, lose = GRAIN, reverse, i
        for reverse in range(2):
            line = world[0]
            for i in range(world.stock_size * reverse):
                line.stock[i] = world.stock[world.stock_size - 1 - i]
            if play:
                make_move(&line, play[0])
            chances = look_ahead(&line, &self.evaluator.values, memo, self.seat, lambda_)
            win, lose = win + chances.win, lose + chances.lose
        win //= 2 * GRAIN
        return Chances(win, min(lose // (2 * GRAIN), CERTAIN // GRAIN - win))

    def deal_rows(self, uint64_t[:, ::1] rows, uint64_t seed, uint64_t start, bint informed):
        """Writes samples from `start` on as positions: those that `try_moves` plays in, or else uniform ones."""
        cdef Position* worlds = <Position*>&rows[0, 0]
        cdef Generator generator
        cdef Py_ssize_t row
        if rows.shape[1] * sizeof(uint64_t) != sizeof(Position):
            raise ValueError("these are no rows of positions")
        cdef bytearray room = self._borrow_memo() if informed else bytearray()
        cdef Memo* memo = <Memo*><char*>room
        with nogil:
            for row in range(rows.shape[0]):
                generator = child_seed(seed, start + row)
                worlds[row] = self._deal(generator, memo) if informed else self.position
                if not informed:
                    deal_unseen(worlds + row, self.seat, &generator)
        if informed:
            self.memos.append(room)

    def try_moves(self, int lambda_, list moves not None, uint64_t seed, uint64_t start, uint64_t stop, outcomes=None):
        """A `Simulate`: each move's return, in samples `start` to `stop`."""
        cdef Position world
        cdef Chances chances
        cdef uint64_t sample
        cdef int count = len(moves), i
        cdef bint waits = count == 1 and moves[0] is None
        if self.position.to_move != self.seat and not waits:
            raise ValueError("this seat is not to move")
        cdef bytearray rows = bytearray((stop - start) * count * sizeof(int32_t))
        cdef int64_t* counts = outcome_counts(outcomes, count)
        cdef int32_t* cell = <int32_t*><char*>rows
        cdef bytearray room = self._borrow_memo()
        cdef Memo* memo = <Memo*><char*>room
        cdef Play* plays = <Play*>PyMem_Calloc(count, sizeof(Play))
        if plays == NULL:
            raise MemoryError
        try:
            for i in range(0 if waits else count):
                plays[i] = legal_move(&self.position, moves[i]).play
            with nogil:
                for sample in range(start, stop):
                    world = self._deal(child_seed(seed, sample), memo)
                    for i in range(count):
                        chances = self._follow(&world, NULL if waits else plays + i, lambda_, memo)
                        cell[i] = worth_of(&world, chances)
                        if counts:
                            counts[3 * i] += chances.win
                            counts[3 * i + 1] += CERTAIN // GRAIN - chances.win - chances.lose
                            counts[3 * i + 2] += chances.lose
                    cell += count
            self.memos.append(room)
            return rows
        finally:
            PyMem_Free(plays)
