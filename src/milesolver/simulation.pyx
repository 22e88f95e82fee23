"""What the bots, `advise` and `equity` ask of the core. Everything here starts from what one seat can see."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memchr, memcpy, memmove

from common.bits cimport lowest_index, without_lowest
from common.chance cimport Generator, child_seed, shuffle

from .cards cimport cards_of, read_card
from .cars cimport read_rules
from .kernel.bots.critic cimport WHOLE, return_unit
from .kernel.bots.inference cimport LONGEST_PAST, Belief, PastMove, deal_likely, form_belief
from .kernel.bots.levels cimport level_action
from .kernel.bots.lookahead cimport TO_THE_END, Weights, look_ahead
from .kernel.bots.policy cimport ONE, Outlook, action_worth, survey
from .kernel.bots.prospects cimport dead_cards, sensible_actions
from .kernel.rules.actions cimport Actions
from .kernel.rules.deck cimport DECK_SIZE, HAND_SIZE, Cards, keeping
from .kernel.rules.game cimport OVER, Position, apply_action, deal_deck, fill_deck
from .kernel.rules.options cimport MAX_SEATS, Options, side_of
from .moves cimport action_of, legal_action, move_of
from .state cimport View

from _cardkit.errors import PositionError

WHOLE_RETURN = WHOLE


cdef const Position* _to_move(View view) except NULL:
    if view.seat != view.position.to_move:
        raise PositionError(f"seat {view.seat} is not to move")
    return &view.position


def useless_cards(View view not None):
    """The cards in this hand that can never be played, whatever happens."""
    return cards_of(keeping(view.position.hands[view.seat], dead_cards(&view.position, view.seat)))


@cython.final
cdef class Evaluator:
    """The policy, the inference and the critic, with one set of weights."""

    def __cinit__(self, bytes numbers not None):
        if len(numbers) != sizeof(Weights):
            raise ValueError(f"an evaluator's weights are {sizeof(Weights)} bytes, not {len(numbers)}")
        memcpy(&self.weights, <const char*>numbers, sizeof(Weights))

    def choose(self, View view not None, int level, generator):
        """The move of the bot at this place in `Level`, which draws on a `_cardkit.chance.Generator`."""
        cdef Generator state = generator.state
        cdef int action = level_action(_to_move(view), &self.weights.policy, level, &state)
        generator.state = state
        return move_of(&view.position, action)

    def worths(self, View view not None):
        """How much the policy likes each move that it considers, as a logarithm of odds."""
        cdef const Position* position = _to_move(view)
        cdef Cards dead = dead_cards(position, view.seat)
        cdef Actions actions = sensible_actions(position, dead)
        cdef Outlook outlook
        cdef dict found = {}
        cdef int action, worth
        survey(position, &self.weights.policy, dead, &outlook)
        while actions:
            action, actions = lowest_index(actions), without_lowest(actions)
            worth = action_worth(position, &self.weights.policy, &outlook, action)
            found[move_of(position, action)] = worth / <double>ONE
        return found

    def play_opening(self, rules, int seat, hand, uint64_t seed, uint64_t start, uint64_t stop):
        """Plays samples out as `Sampler.play_on` does, for a seat that is dealt these six cards."""
        cdef bytearray rows = bytearray((stop - start) * 3 * sizeof(int32_t))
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
                _write_outcome(row + 3 * (sample - start), &position, &self.weights, seat)
        return rows


@cython.final
cdef class Sampler:
    """Deals the cards that a view hides, as its history suggests, and plays on. Answers are `Simulate` rows."""

    cdef Evaluator evaluator
    cdef View view
    cdef Belief beliefs[MAX_SEATS]

    def __cinit__(self, Evaluator evaluator not None, View view not None):
        cdef PastMove moves[LONGEST_PAST]
        cdef tuple past = view.past
        cdef int seat, length = 0
        self.evaluator, self.view = evaluator, view
        while past is not None and length < LONGEST_PAST:
            past, seat, move = past
            moves[length] = PastMove(seat, action_of(&view.position.rules, side_of(&view.position.rules, seat), move))
            length += 1
        for seat in range(view.position.rules.players):
            if seat != view.seat:
                form_belief(&view.position, seat, moves, length, &evaluator.weights.inference, &self.beliefs[seat])

    cdef inline void _deal(self, Position* world, Generator generator) noexcept nogil:
        world[0] = self.view.position
        deal_likely(world, self.view.seat, self.beliefs, &generator)

    def try_moves(self, moves, uint64_t seed, uint64_t start, uint64_t stop, *, int turns, bint anchored=False):
        """Each move's return, as the critic sees it after so many `turns`, or at the end of the hand for 0.

        When `anchored`, the first move is also played to the end, and the critic's miss there is added to each of its
        estimates. Values then rest on real outcomes, and the gaps between them stay sharp.
        """
        cdef bytes actions = bytes([legal_action(_to_move(self.view), move) for move in moves])
        cdef const uint8_t* action = actions
        cdef int index, miss, count = len(actions), seat = self.view.seat
        cdef bytearray rows = bytearray((stop - start) * count * sizeof(int32_t))
        cdef int32_t* row = <int32_t*><char*>rows
        cdef const Weights* weights = &self.evaluator.weights
        cdef Position world, line
        cdef uint64_t sample
        with nogil:
            for sample in range(start, stop):
                self._deal(&world, child_seed(seed, sample))
                miss = 0
                for index in range(count):
                    line = world
                    apply_action(&line, action[index])
                    row[index] = look_ahead(&line, weights, seat, turns)
                    if anchored and line.phase != OVER:
                        if index == 0:
                            miss = look_ahead(&line, weights, seat, TO_THE_END) - row[0]
                        row[index] += miss
                row += count
        return rows

    def play_on(self, uint64_t seed, uint64_t start, uint64_t stop):
        """The seat's return at the end of the hand, and whether that is a win, and whether a loss."""
        cdef bytearray rows = bytearray((stop - start) * 3 * sizeof(int32_t))
        cdef int32_t* row = <int32_t*><char*>rows
        cdef Position world
        cdef uint64_t sample
        with nogil:
            for sample in range(start, stop):
                self._deal(&world, child_seed(seed, sample))
                _write_outcome(row + 3 * (sample - start), &world, &self.evaluator.weights, self.view.seat)
        return rows


cdef void _write_outcome(int32_t* row, Position* position, const Weights* weights, int seat) noexcept nogil:
    cdef int unit = return_unit(position)
    row[0] = look_ahead(position, weights, seat, TO_THE_END)
    row[1], row[2] = unit * (row[0] > 0), unit * (row[0] < 0)
