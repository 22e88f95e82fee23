"""Self-play for `benchmarks/milesolver/tune.py`, which teaches the three parts of the evaluator from the same games.

The critic learns the return by TD(lambda). The policy moves towards what the critic thinks of each move a few turns
on. The inference moves its odds from the hands that it would deal to the hands that were really held.
"""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from common.bits cimport without_lowest
from common.chance cimport Generator, below, child_seed, next_word, shuffle
from common.network cimport SECOND_UNITS

from .cars cimport read_rules
from .kernel.bots.critic cimport INPUTS, LINK_BITS, UNIT_BITS, WHOLE, Inputs, banked, estimate
from .kernel.bots.game_chances cimport ChanceTable, game_value
from .kernel.bots.inference cimport CLUES, COPIES, DOUBLING, LONGEST_PAST, Belief, PastMove, deal_likely, form_belief
from .kernel.bots.levels cimport Faults, faulty_action, level_action
from .kernel.bots.lookahead cimport TO_THE_END, Networks, Weights, look_ahead
from .kernel.bots.policy cimport add_rows, table_row, weigh_actions
from .kernel.bots.prospects cimport dead_cards, sensible_actions
from .kernel.rules.actions cimport Actions
from .kernel.rules.deck cimport KINDS, Cards, count_in
from .kernel.rules.game cimport (
    EXTENDING, OVER, PLAYING, RESPONDING, Position, apply_action, deal_cards, mover_side, side_return,
)
from .kernel.rules.hidden cimport hide_cards
from .kernel.rules.options cimport MAX_SEATS, MAX_SIDES, Options
from .kernel.vectors cimport (
    CARD_FACTS, COLUMNS, LEVELS, MOST_CHOICES, ONE, POSITION_FACTS, ROWS, UNITS, WIDE, Choice, Menu,
)
from .moves cimport legal_action
from .simulation cimport Evaluator, GameChances
from .state cimport State

cdef enum:
    LESSONS = 8192  # for the critic, in one round
    LONGEST_GAME = 1000  # moves
    # One position in so many teaches each part. Neighbours are so alike that using them all would add little.
    # The choice to extend is rare, so it always teaches.
    CRITIC_GAP = 3
    POLICY_GAP = 10
    INFERENCE_GAP = 24

# The shape of each array in `Weights`, and the number that stands for 1.0 there.
PARTS = {
    "policy": ((POSITION_FACTS + CARD_FACTS, LEVELS, COLUMNS), ONE),
    "policy rows": ((ROWS, UNITS), ONE),
    "policy outputs": ((COLUMNS, UNITS), ONE),
    "inference": ((CLUES, LEVELS, KINDS, COPIES), DOUBLING),
    "rows": ((INPUTS, WIDE), 1 << UNIT_BITS),
    "links": ((SECOND_UNITS, WIDE), 1 << LINK_BITS),
    "biases": ((SECOND_UNITS,), 1 << UNIT_BITS),
    "outputs": ((SECOND_UNITS,), 1 << LINK_BITS),
}

cdef struct Learner:  # laid out as `Weights` is: gradients for the policy and the inference, and then the critic itself
    float policy[(POSITION_FACTS + CARD_FACTS) * LEVELS][COLUMNS]
    float policy_rows[ROWS][UNITS]
    float policy_outputs[COLUMNS][UNITS]
    float inference[CLUES][LEVELS][KINDS][COPIES]
    float rows[INPUTS][WIDE]
    float links[SECOND_UNITS][WIDE]
    float biases[SECOND_UNITS]
    float outputs[SECOND_UNITS]

cdef struct Lesson:
    Inputs inputs
    float target

cdef struct Turn:
    int16_t side
    int16_t guess
    int16_t lesson  # or -1


@cython.final
cdef class Round:
    """Some games by fixed weights.

    `lambda_` is lambda, `curiosity` the reward for keeping choices open, and `turns` how far a move is followed.
    """

    cdef object numbers, memory
    cdef const Weights* weights
    cdef const Networks* networks
    cdef Learner* learner
    cdef Lesson* lessons
    cdef Generator generator
    cdef float lambda_, curiosity
    cdef int turns, count

    def __cinit__(
        self, Evaluator evaluator not None, float[::1] learner not None, *, uint64_t seed, float lambda_,
        float curiosity, int turns,
    ):
        if learner.shape[0] * sizeof(float) != sizeof(Learner):
            raise ValueError("the learner must have a number for each weight")
        self.numbers, self.learner = (evaluator, learner), <Learner*>&learner[0]
        self.weights, self.networks = evaluator.weights, &evaluator.networks
        self.memory = bytearray(LESSONS * sizeof(Lesson))
        self.lessons = <Lesson*><char*>self.memory
        self.generator, self.lambda_, self.curiosity, self.turns = seed, lambda_, curiosity, turns

    def run(self, rules, float rate):
        """Add to the two gradients, and train the critic at this rate. Returns the critic's mean squared error."""
        cdef Options options
        cdef float squares = 0
        cdef int index
        read_rules(rules, &options)
        with nogil:
            while self.count < LESSONS:
                self._play(&options)
            for index in range(LESSONS):  # in strides, so that one game's lessons are far apart
                squares += _train_critic(self.learner, &self.lessons[index * 1237 % LESSONS], rate) ** 2
        return squares / LESSONS

    cdef void _play(self, const Options* rules) noexcept nogil:
        cdef Position position
        cdef Inputs inputs
        cdef Turn turns[LONGEST_GAME]
        cdef PastMove past[LONGEST_GAME]  # filled from the end, so that the newest is first
        cdef float outcomes[MAX_SIDES]
        cdef Turn* turn = turns
        cdef int side, action, length = 0
        deal_cards(&position, rules, next_word(&self.generator), 0)
        while position.phase != OVER and length < LONGEST_GAME:
            if position.phase == PLAYING:
                turn[0] = Turn(mover_side(&position), estimate(&position, &self.networks.critic, &inputs), -1)
                if self.count < LESSONS and not below(&self.generator, CRITIC_GAP):
                    turn.lesson, self.lessons[self.count] = self.count, Lesson(inputs, -banked(&position, turn.side))
                    self.count += 1
                turn += 1
            if position.phase == EXTENDING or position.phase != RESPONDING and not below(&self.generator, POLICY_GAP):
                self._teach_policy(&position)
            if not below(&self.generator, INFERENCE_GAP):
                self._teach_inference(&position, past + LONGEST_GAME - length, min(length, LONGEST_PAST))
            action = faulty_action(&position, &self.networks.policy, Faults(3 * ONE, 1, 1, False), &self.generator)
            length += 1
            past[LONGEST_GAME - length] = PastMove(position.to_move, action)
            apply_action(&position, action)
        for side in range(rules.sides):
            outcomes[side] = banked(&position, side)
        while turn != turns:
            turn -= 1
            if turn.lesson >= 0:
                self.lessons[turn.lesson].target = (self.lessons[turn.lesson].target + outcomes[turn.side]) / WHOLE
            outcomes[turn.side] = turn.guess + self.lambda_ * (outcomes[turn.side] - turn.guess)

    cdef void _teach_policy(self, const Position* position) noexcept nogil:
        """The gradient of the return and the entropy of a softmax over the worths."""
        cdef Cards dead = dead_cards(position, position.to_move)
        cdef Actions actions = sensible_actions(position, dead)
        cdef double[MOST_CHOICES] odds, gains
        cdef double logit, total = 0, mean_gain = 0
        cdef int index
        cdef Menu menu
        cdef Position line
        if not without_lowest(actions):
            return
        weigh_actions(position, &self.networks.policy, dead, actions, &menu)
        for index in range(menu.count):
            logit, line = menu.choices[index].worth / <double>ONE, position[0]
            odds[index] = exp(logit)
            apply_action(&line, menu.choices[index].action)
            gains[index] = look_ahead(&line, self.networks, position.to_move, self.turns) / <double>WHOLE
            gains[index] -= self.curiosity * logit
            total += odds[index]
            mean_gain += odds[index] * gains[index]
        for index in range(menu.count):
            self._push(&menu, &menu.choices[index], odds[index] / total * (gains[index] - mean_gain / total))

    cdef void _push(self, const Menu* menu, const Choice* choice, float push) noexcept nogil:
        """Add so much of the gradient of a move's worth."""
        cdef float blame[UNITS]
        cdef int16_t units[UNITS]
        cdef int fact, index, unit, row, column = choice.column
        memset(units, 0, sizeof(units))
        add_rows(&self.weights.policy, menu.rows, menu.row_count, units)
        add_rows(&self.weights.policy, choice.rows, menu.choice_rows, units)
        for fact in range(POSITION_FACTS):
            self.learner.policy[menu.rows[fact]][column] += push
        for fact in range(menu.choice_rows - 1):
            self.learner.policy[table_row(choice, fact)][column] += push
        for unit in range(UNITS):
            self.learner.policy_outputs[column][unit] += push * max(units[unit], 0) / ONE
            blame[unit] = push * self.weights.policy.outputs[column][unit] / ONE if units[unit] > 0 else 0
        for index in range(menu.row_count + menu.choice_rows):
            row = menu.rows[index] if index < menu.row_count else choice.rows[index - menu.row_count]
            for unit in range(UNITS):
                self.learner.policy_rows[row][unit] += blame[unit]

    cdef void _teach_inference(self, const Position* position, const PastMove* past, int length) noexcept nogil:
        cdef Belief beliefs[MAX_SEATS]
        cdef Position guess = position[0]
        cdef int other, card, copy, clue, held, dealt, seat = below(&self.generator, position.rules.players)
        if not below(&self.generator, 6):  # as for a position that was typed in
            length = min(length, <int>below(&self.generator, 2) * <int>below(&self.generator, 12))
        hide_cards(&guess, seat)
        for other in range(position.rules.players):
            if other != seat:
                form_belief(&guess, other, past, length, &self.weights.inference, &beliefs[other])
        deal_likely(&guess, seat, NULL, beliefs, &self.generator)
        for other in range(position.rules.players):
            for card in range(KINDS if other != seat and beliefs[other].informed else 0):
                held, dealt = count_in(position.hands[other], card), count_in(guess.hands[other], card)
                for copy in range(min(held, dealt), max(held, dealt)):
                    for clue in range(CLUES):
                        self.learner.inference[clue][beliefs[other].clues[clue][card]][card][min(copy, COPIES - 1)] += (
                            1 if held > dealt else -1
                        )


cdef float _train_critic(Learner* learner, const Lesson* lesson, float rate) noexcept nogil:
    """One step of gradient descent. Returns the error before it."""
    cdef float wide[WIDE]
    cdef float blame[WIDE]
    cdef float narrow[SECOND_UNITS]
    cdef float lanes[8]
    cdef float* row
    cdef float push, error = lesson.target
    cdef int index, unit, lane
    memset(wide, 0, sizeof(wide))
    memset(blame, 0, sizeof(blame))
    for index in range(lesson.inputs.count):
        row = learner.rows[lesson.inputs.rows[index]]
        for unit in range(WIDE):
            wide[unit] += row[unit]
    for unit in range(WIDE):
        wide[unit] = wide[unit] if wide[unit] > 0 else 0
    for index in range(SECOND_UNITS):
        memset(lanes, 0, sizeof(lanes))  # separate sums, so that the compiler may use vectors
        for unit in range(0, WIDE, 8):
            for lane in range(8):
                lanes[lane] += learner.links[index][unit + lane] * wide[unit + lane]
        narrow[index] = learner.biases[index]
        for lane in range(8):
            narrow[index] += lanes[lane]
        error -= learner.outputs[index] * narrow[index] if narrow[index] > 0 else 0
    for index in range(SECOND_UNITS):
        if narrow[index] > 0:
            push, row = rate * error * learner.outputs[index], learner.links[index]
            for unit in range(WIDE):
                blame[unit] += push * row[unit]
                row[unit] += push * wide[unit]
            learner.biases[index] += push
            learner.outputs[index] += rate * error * narrow[index]
    for unit in range(WIDE):  # a row is in few lessons, so it takes longer steps
        blame[unit] = 4 * blame[unit] if wide[unit] > 0 else 0
    for index in range(lesson.inputs.count):
        row = learner.rows[lesson.inputs.rows[index]]
        for unit in range(WIDE):
            row[unit] += blame[unit]
    return error


def margin(
    rules, Evaluator own not None, int level, Evaluator rival not None, int rival_level, *, uint64_t seed, int deals
):
    """One bot's mean return against another, in wins or thousands of points, with each deal played from each side."""
    cdef Options options
    cdef Position position
    cdef Generator generator = seed
    cdef double total = 0
    cdef int deal, side, action
    read_rules(rules, &options)
    with nogil:
        for deal in range(deals):
            for side in range(options.sides):
                deal_cards(&position, &options, child_seed(seed, deal), 0)
                while position.phase != OVER:
                    if mover_side(&position) == side:
                        action = level_action(&position, &own.networks.policy, level, &generator)
                    else:
                        action = level_action(&position, &rival.networks.policy, rival_level, &generator)
                    apply_action(&position, action)
                total += banked(&position, side)
    return total / (WHOLE * deals * options.sides)


def hindsight(Evaluator evaluator not None, State state not None, move, uint64_t seed, int samples, chances=None):
    """Each seat's mean return if `greedy` plays on after this move, with the real hands and the stock shuffled.

    With `GameChances`, returns are of the game.
    """
    cdef const ChanceTable* table = NULL if chances is None else &(<GameChances?>chances).table
    cdef int side, sides = state.position.rules.sides
    cdef int action = legal_action(&state.position, move)
    cdef Generator generator = seed
    cdef Position line
    totals = [0] * sides
    for _ in range(samples):
        line = state.position
        shuffle(line.stock, line.stock_size, &generator)
        line.generator = next_word(&generator)
        apply_action(&line, action)
        look_ahead(&line, &evaluator.networks, 0, TO_THE_END)
        for side in range(sides):
            totals[side] += game_value(&line, table, side) / <double>WHOLE if table else side_return(&line, side)
    return [totals[seat % sides] / samples for seat in range(state.position.rules.players)]
