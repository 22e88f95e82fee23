"""Practice games for `benchmarks/milesolver/tune.py`: the gradient of the heuristic's return, by REINFORCE."""

from libc.math cimport exp
from libc.stdint cimport int16_t, uint8_t, uint64_t

from common.bits cimport lowest_index, without_lowest
from common.chance cimport Generator, below, child_seed, next_word
from common.returns cimport NOBODY

from .cars cimport read_rules
from .kernel.actions cimport COUP_FOURRE, Actions
from .kernel.car cimport HALTS, MAX_SIDES, Options
from .kernel.deck cimport FIRST_REMEDY, KINDS, Cards, count_in, kinds_in
from .kernel.game cimport OVER, Position, apply_action, deal_cards, mover_side, side_return
from .kernel.greedy cimport greedy_action
from .kernel.heuristic cimport (
    CARD_FACTS, COLUMNS, FACTS, LEVELS, POSITION_FACTS, Outlook, Weights, action_worth, column_of, survey,
)
from .kernel.prospects cimport dead_cards, sensible_actions

cdef enum:
    MOST_CHOICES = 400  # of one game; any after these teach nothing
    MOST_OPTIONS = 19  # seven plays, seven discards, and five hazards on a second side
    ONE = 256  # a worth greater by this much makes a move e times as likely
    CLUES = 11 + 2 * 19 + 3  # the critic's: the position's facts, two hands, two sets of safeties, a rival's remedy

SHAPE = (FACTS, LEVELS, COLUMNS)
CRITIC_SHAPE = (CLUES, LEVELS)
SCALE = ONE

cdef struct Option:
    uint8_t facts[CARD_FACTS]
    int action
    float logit
    float chance

cdef struct Choice:
    Outlook outlook
    Option options[MOST_OPTIONS]
    uint8_t clues[CLUES]
    float banked  # the return if the hand ended here
    int count
    int taken
    int side


def practise(
    rules, const int16_t[:, :, ::1] weights not None, const float[:, ::1] critic not None,
    float[:, :, ::1] gradient not None, float[:, ::1] critic_gradient not None,
    *, uint64_t seed, int games, bint against_greedy, float trace, float curiosity,
):
    """Play games, add to both gradients, and return the heuristic's mean return (in thousands, if it is points).

    `critic` guesses the return from clues to the position. A move is credited with the critic's later surprises,
    each counting `trace` times the one before. `curiosity` is the reward for keeping choices open.
    """
    if not (
        (weights.shape[0], weights.shape[1], weights.shape[2]) == SHAPE
        == (gradient.shape[0], gradient.shape[1], gradient.shape[2])
        and (critic.shape[0], critic.shape[1]) == CRITIC_SHAPE == (critic_gradient.shape[0], critic_gradient.shape[1])
    ):
        raise ValueError(f"weights have the shape {SHAPE}, and the critic {CRITIC_SHAPE}")
    cdef const Weights* table = <const Weights*>&weights[0, 0, 0]
    cdef Options options
    cdef Position position
    cdef Generator generator
    cdef bytearray memory = bytearray(MOST_CHOICES * sizeof(Choice))
    cdef Choice* choices = <Choice*><char*>memory
    cdef Choice* choice
    cdef float outcome[MAX_SIDES]
    cdef float guess, surprise, total = 0
    cdef int index, count, side, learner, fact
    read_rules(rules, &options)
    for index in range(games):
        generator = child_seed(seed, index)
        deal_cards(&position, &options, next_word(&generator), 0)
        learner = below(&generator, options.sides)
        count = _play(&position, table, learner if against_greedy else NOBODY, choices, &generator)
        for side in range(options.sides):
            outcome[side] = _reward(&position, side)
        total += outcome[learner]
        while count:
            count -= 1
            choice, guess = &choices[count], choices[count].banked
            for fact in range(CLUES):
                guess += critic[fact, choice.clues[fact]]
            surprise = outcome[choice.side] - guess
            outcome[choice.side] = guess + trace * surprise
            for fact in range(CLUES):
                critic_gradient[fact, choice.clues[fact]] += surprise
            _credit(choice, surprise, curiosity, gradient)
    return total / max(games, 1)


cdef float _reward(const Position* position, int side) noexcept nogil:
    return side_return(position, side) / (1000 if position.rules.scoring else 1)


cdef void _note_clues(const Position* position, Choice* choice) noexcept nogil:
    """The critic only judges moves and never makes one, so it may see the rival's hand."""
    cdef int place, rival = choice.outlook.rival
    for place in range(POSITION_FACTS):
        choice.clues[place] = choice.outlook.facts[place]
    for place in range(KINDS):
        choice.clues[POSITION_FACTS + place] = count_in(position.hands[position.to_move], place)
        choice.clues[POSITION_FACTS + KINDS + place] = count_in(position.hands[rival], place)
    choice.clues[CLUES - 3] = position.cars[mover_side(position)].safeties
    choice.clues[CLUES - 2] = position.cars[rival].safeties
    choice.clues[CLUES - 1] = (
        kinds_in(position.hands[rival]) >> FIRST_REMEDY & position.cars[rival].troubles & HALTS != 0
    )
    choice.banked = _reward(position, mover_side(position))


cdef int _play(
    Position* position, const Weights* weights, int learner, Choice* choices, Generator* generator
) noexcept nogil:
    """Play a game out, and count the choices recorded. The heuristic plays for side `learner`, or for all if NOBODY."""
    cdef int count = 0
    cdef Cards dead
    cdef Actions actions
    while position.phase != OVER:
        if count == MOST_CHOICES or learner != NOBODY and mover_side(position) != learner:
            apply_action(position, greedy_action(position))
            continue
        dead = dead_cards(position, position.to_move)
        actions = sensible_actions(position, dead)
        if without_lowest(actions):
            survey(position, dead, &choices[count].outlook)
            _note_clues(position, &choices[count])
            apply_action(position, _choose(position, weights, actions, &choices[count], generator))
            count += 1
        else:
            apply_action(position, lowest_index(actions))
    return count


cdef int _choose(
    const Position* position, const Weights* weights, Actions actions, Choice* choice, Generator* generator
) noexcept nogil:
    """Draw a move by softmax."""
    cdef Option* option
    cdef double odds[MOST_OPTIONS]
    cdef double total = 0, draw = (next_word(generator) >> 11) / 2.0 ** 53
    cdef int index
    choice.count, choice.taken, choice.side = 0, 0, mover_side(position)
    while actions:
        option = &choice.options[choice.count]
        option.action = lowest_index(actions)
        option.logit = action_worth(position, weights, &choice.outlook, option.action) / <double>ONE
        option.facts = choice.outlook.card_facts
        odds[choice.count] = exp(option.logit)
        total += odds[choice.count]
        choice.count += 1
        actions = without_lowest(actions)
    for index in range(choice.count):
        choice.options[index].chance = odds[index] / total
        if draw >= 0:
            choice.taken = index
        draw -= choice.options[index].chance
    return choice.options[choice.taken].action


cdef void _credit(const Choice* choice, float surprise, float curiosity, float[:, :, ::1] gradient) noexcept nogil:
    cdef const Option* option
    cdef int index, fact, column
    cdef float push, mean_logit = 0
    for index in range(choice.count):
        mean_logit += choice.options[index].chance * choice.options[index].logit
    for index in range(choice.count):
        option = &choice.options[index]
        column, push = column_of(option.action), surprise * ((index == choice.taken) - option.chance)
        push += curiosity * option.chance * (mean_logit - option.logit)  # the gradient of the entropy
        for fact in range(POSITION_FACTS):
            gradient[fact, choice.outlook.facts[fact], column] += push
        if option.action < COUP_FOURRE:
            for fact in range(CARD_FACTS):
                gradient[POSITION_FACTS + fact, option.facts[fact], column] += push
