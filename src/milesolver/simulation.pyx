"""What the bots, `advise` and `equity` ask of the core. Everything here starts from what one seat can see."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t, uintptr_t
from libc.string cimport memchr, memcpy, memmove

from common.chance cimport Generator, child_seed, next_word, shuffle
from common.cpu cimport vector_bits
from common.network cimport Layers
from common.outcomes cimport outcome_counts

from .cards cimport cards_of, read_card
from .cars cimport read_rules
from .kernel.bots.critic cimport WHOLE, open_critic
from .kernel.bots.game_chances cimport (
    CELLS, ChanceTable, Outcome, bands_of, count_hand, fill_table, game_value, shape_table,
)
from .kernel.bots.inference cimport LONGEST_PAST, Belief, PastMove, deal_likely, form_belief, guess_again
from .kernel.bots.levels cimport level_action
from .kernel.bots.lookahead cimport TO_THE_END, Networks, Weights, look_ahead
from .kernel.bots.policy cimport Policy, weigh_actions
from .kernel.bots.prospects cimport dead_cards, distinct_actions, sensible_actions
from .kernel.rules.actions cimport ACTION_COUNT, Actions
from .kernel.rules.deck cimport DECK_SIZE, HAND_SIZE, KINDS, Cards, keeping
from .kernel.rules.game cimport OVER, Position, apply_action, deal_cards, deal_deck, fill_deck
from .kernel.rules.hidden cimport deal_unseen
from .kernel.rules.options cimport MAX_SEATS, Options, side_of
from .kernel.rules.trail cimport Trail, read_trail
from .kernel.vectors cimport ONE, Menu, Vectors, vectors_of
from .knowledge cimport Knowledge
from .moves cimport action_of, legal_action, move_of
from .state cimport State, View

from _cardkit.errors import PositionError

cdef enum:
    CACHE_LINE = 64
    SELF_PLAY_HANDS = 2048
    # Where the critic gives the values, these samples are also played to the end, for the chances:
    FIRST_SAMPLES = 256
    ONE_IN = 8  # of the rest

WHOLE_RETURN = WHOLE


cdef const Position* _to_move(View view) except NULL:
    if view.seat != view.position.to_move:
        raise PositionError(f"seat {view.seat} is not to move")
    return &view.position


def useless_cards(View view not None):
    """The cards in this hand that can never be played, whatever happens."""
    return cards_of(keeping(view.position.hands[view.seat], dead_cards(&view.position, view.seat)))


def distinct_moves(View view not None):
    """The legal moves, less any that another is sure to be as good as."""
    cdef const Position* position = _to_move(view)
    cdef Actions actions = distinct_actions(position, dead_cards(position, view.seat))
    return [move_of(position, action) for action in range(ACTION_COUNT) if actions >> <int>action & 1]


@cython.final
cdef class Evaluator:
    """The policy, the inference and the critic, with one set of weights."""

    def __cinit__(self, bytes numbers not None):
        if len(numbers) != sizeof(Weights):
            raise ValueError(f"an evaluator's weights are {sizeof(Weights)} bytes, not {len(numbers)}")
        self.memory = bytearray(sizeof(Weights) + sizeof(Layers) + CACHE_LINE)
        cdef char* start = self.memory
        cdef Weights* weights = <Weights*>(start + (CACHE_LINE - <uintptr_t>start % CACHE_LINE))
        cdef const Vectors* vectors = vectors_of(vector_bits())
        memcpy(weights, <const char*>numbers, sizeof(Weights))
        self.weights, self.networks.policy = weights, Policy(&weights.policy, vectors)
        self.networks.critic = open_critic(&weights.critic, <Layers*>(weights + 1), vectors)

    def choose(self, View view not None, int level, generator):
        """The move of the bot at this place in `Level`, which draws on a `_cardkit.chance.Generator`."""
        cdef Generator state = generator.state
        cdef int action = level_action(_to_move(view), &self.networks.policy, level, &state)
        generator.state = state
        return move_of(&view.position, action)

    def worths(self, View view not None):
        """How much the policy likes each move that it considers, as a logarithm of odds."""
        cdef const Position* position = _to_move(view)
        cdef Cards dead = dead_cards(position, view.seat)
        cdef Menu menu
        weigh_actions(position, &self.networks.policy, dead, sensible_actions(position, dead), &menu)
        return {move_of(position, choice.action): choice.worth / <double>ONE for choice in menu.choices[:menu.count]}

    def play_opening(self, rules, int seat, hand, moves, uint64_t seed, uint64_t start, uint64_t stop, outcomes):
        """`Sampler.try_moves` with no move, for a seat that is dealt these six cards."""
        cdef bytearray rows = bytearray((stop - start) * sizeof(int32_t))
        cdef int64_t* counts = outcome_counts(outcomes, 1)
        cdef int32_t* row = <int32_t*><char*>rows
        cdef bytes held = bytes([read_card(card) for card in hand])
        cdef const uint8_t* cards = held
        cdef uint8_t rest[DECK_SIZE]
        cdef uint8_t deck[DECK_SIZE]
        cdef uint8_t* found
        cdef Options options
        cdef Position position
        cdef Generator generator
        cdef uint64_t sample
        read_rules(rules, &options)
        cdef int whole = fill_deck(rest, options.short_deck), size = whole, place = HAND_SIZE * seat
        for card in held:
            if (found := <uint8_t*>memchr(rest, card, size)) != NULL:
                size -= 1
                found[0] = rest[size]
        if len(held) != HAND_SIZE or size + HAND_SIZE != whole or not 0 <= seat < options.players:
            raise PositionError(f"seat {seat} cannot be dealt this hand")
        with nogil:
            for sample in range(start, stop):
                generator = child_seed(seed, sample)
                memcpy(deck, rest, size)
                shuffle(deck, size, &generator)
                memmove(deck + place + HAND_SIZE, deck + place, size - place)
                memcpy(deck + place, cards, HAND_SIZE)
                deal_deck(&position, &options, deck, whole, generator, 0)
                row[sample - start] = look_ahead(&position, &self.networks, seat, TO_THE_END)
                _count_outcome(counts, row[sample - start])
        return rows


@cython.final
cdef class GameChances:
    """The table of `kernel/bots/game_chances.pxd`, from hands that the policy plays against itself under some rules."""

    def __cinit__(self, Evaluator evaluator not None, rules):
        cdef bytearray counted = bytearray(CELLS * sizeof(int)), listed = bytearray(CELLS * sizeof(Outcome))
        cdef int* counts = <int*><char*>counted
        cdef Outcome* outcomes = <Outcome*><char*>listed
        cdef Generator generator = 0
        cdef Options options
        cdef Position position
        cdef int cell, kinds = 0
        read_rules(rules, &options)
        shape_table(&self.table, options.sides)
        with nogil:
            for _ in range(SELF_PLAY_HANDS):
                deal_cards(&position, &options, next_word(&generator), 0)
                look_ahead(&position, &evaluator.networks, 0, TO_THE_END)
                count_hand(&self.table, &position, counts, &generator)
            for cell in range(1, CELLS):  # a hand with no gain, in cell 0, changes nothing
                bands_of(&self.table, cell, outcomes[kinds].gains)
                outcomes[kinds].cell, outcomes[kinds].count = cell, counts[cell]
                kinds += counts[cell] > 0
            fill_table(&self.table, outcomes, kinds)

    def value(self, State state not None, int seat):
        """A seat's chance of winning the game less that of losing it, after this finished hand."""
        if not state.position.target or state.position.rules.sides != self.table.sides:
            raise ValueError("this hand is not of a series that the table is for")
        return game_value(&state.position, &self.table, seat % self.table.sides) / <double>WHOLE


@cython.final
cdef class Sampler:
    """Deals the cards that a view hides, as its history suggests, and plays on. With `chances`, it is for the game."""

    cdef Evaluator evaluator
    cdef View view
    cdef GameChances chances
    cdef Knowledge known
    cdef Belief beliefs[MAX_SEATS]
    cdef uint8_t guessed[KINDS]
    cdef bint guesses

    def __cinit__(self, Evaluator evaluator not None, View view not None, GameChances chances=None):
        cdef PastMove moves[LONGEST_PAST]
        cdef tuple past = view.past
        cdef int seat, length = 0
        self.evaluator, self.view, self.chances, self.known = evaluator, view, chances, view.knowledge()
        if chances is not None and chances.table.sides != view.position.rules.sides:
            raise ValueError("the table of chances is for other rules")
        self.guesses = bool(view._guessed) and self.known is None
        for card in view._guessed or ():
            self.guessed[read_card(card)] += 1
        while past is not None and length < LONGEST_PAST:
            past, seat, move = past
            moves[length] = PastMove(seat, action_of(&view.position.rules, side_of(&view.position.rules, seat), move))
            length += 1
        for seat in range(view.position.rules.players):
            if seat != view.seat:
                form_belief(&view.position, seat, moves, length, &evaluator.weights.inference, &self.beliefs[seat])

    cdef inline void _deal(self, Position* world, Trail* reading, Generator generator, bint informed) noexcept nogil:
        world[0] = self.view.position
        if reading:
            read_trail(&self.known.trail, reading, &generator)
        if informed:
            if self.guesses:
                guess_again(world, self.view.seat, self.guessed, &generator)
            deal_likely(world, self.view.seat, reading, self.beliefs, &generator)
        else:
            deal_unseen(world, self.view.seat, reading, &generator)

    def deal_rows(self, uint64_t[:, ::1] rows, uint64_t seed, uint64_t start, bint informed):
        """Writes samples from `start` on as positions: those that `try_moves` plays in, or else uniform ones."""
        cdef Position* worlds = <Position*>&rows[0, 0]
        cdef Knowledge room = None if self.known is None else self.known.copy()
        cdef Trail* reading = NULL if room is None else &room.trail
        cdef Py_ssize_t row
        if rows.shape[1] * sizeof(uint64_t) != sizeof(Position):
            raise ValueError("these are no rows of positions")
        with nogil:
            for row in range(rows.shape[0]):
                self._deal(worlds + row, reading, child_seed(seed, start + row), informed)

    def try_moves(self, moves, uint64_t seed, uint64_t start, uint64_t stop, outcomes=None, *, int turns):
        """A `Simulate`: each move's return as the critic sees it after so many `turns`, or at the hand's end for 0.

        When `outcomes` are counted, the first move is always played to the end, and the critic's miss there is added to
        each of its estimates. Values then rest on real results, and the gaps between them stay sharp.
        """
        cdef bytes actions = bytes([ACTION_COUNT if move is None else self._action(move) for move in moves])
        cdef const uint8_t* action = actions
        cdef int index, miss, result, count = len(actions), seat = self.view.seat
        cdef bytearray rows = bytearray((stop - start) * count * sizeof(int32_t))
        cdef int32_t* row = <int32_t*><char*>rows
        cdef int64_t* counts = outcome_counts(outcomes, count)
        cdef const Networks* networks = &self.evaluator.networks
        cdef const ChanceTable* table = NULL if self.chances is None else &self.chances.table
        cdef Knowledge room = None if self.known is None else self.known.copy()
        cdef Trail* reading = NULL if room is None else &room.trail
        cdef Position world, line
        cdef uint64_t sample
        cdef bint counted, ended
        with nogil:
            for sample in range(start, stop):
                self._deal(&world, reading, child_seed(seed, sample), True)
                miss, counted = 0, count == 1 or turns == TO_THE_END or sample < FIRST_SAMPLES or sample % ONE_IN == 0
                for index in range(count):
                    line = world
                    if action[index] != ACTION_COUNT:
                        apply_action(&line, action[index])
                    row[index] = look_ahead(&line, networks, seat, TO_THE_END if table else turns)
                    if table:
                        row[index] = game_value(&line, table, side_of(&line.rules, seat))
                    elif counts:
                        ended = line.phase == OVER or turns == TO_THE_END
                        if counted or index == 0:
                            result = row[index] if ended else look_ahead(&line, networks, seat, TO_THE_END)
                            miss = result - row[0] if index == 0 else miss
                            _count_outcome(counts + 3 * index if counted else NULL, result)
                        row[index] += 0 if ended else miss
                row += count
        return rows

    cdef int _action(self, move) except -1:
        return legal_action(_to_move(self.view), move)


cdef inline void _count_outcome(int64_t* counts, int result) noexcept nogil:
    if counts:
        counts[(result <= 0) + (result < 0)] += 1
