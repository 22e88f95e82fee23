"""Self-play for `benchmarks/`, and the sparse first layer of the networks that it trains. Not in the wheel.

A lesson is a pair of fact lists, each padded with -1.
"""

from libc.stdint cimport int16_t, uint64_t

from common.bits cimport bit, count_bits, nth_index
from common.chance cimport Generator, below, child_seed, shuffle
from common.network cimport SECOND_UNITS
from common.levels cimport CASUAL, GREEDY

from .kernel.bots.clues cimport ClueRows, Evidence, Observed, describe_hand, gather_evidence, observe_move
from .kernel.bots.features cimport Outlook, ValueRows, describe, look
from .kernel.bots.network cimport CERTAIN, FIRST_UNITS, MAX_FACTS, Chances, Facts, Network
from .kernel.bots.policy cimport WIN, Shortlist, look_ahead, outcome, rank_moves, worth_of
from .kernel.rules.deck cimport Cards
from .kernel.rules.game cimport EXCHANGE, MAX_PLAYERS, OUT, OVER, Play, Position, deal_cards, make_move, upcard_mask
from .moves cimport legal_move
from .positions cimport blank_position
from .simulation cimport Evaluator, choose_by_level
from .state cimport State

cdef enum:
    MOST_CHOICES = 128  # of one deal; any after these teach nothing

ROWS = sizeof(ValueRows), sizeof(ClueRows)
UNITS = FIRST_UNITS, SECOND_UNITS
FACTS = MAX_FACTS

cdef struct Choice:
    int seat
    Chances best, played  # as the network has them
    Chances rival  # what came of the other move, by the seat's next choice


cdef void _write(int16_t* row, const Facts* facts) noexcept nogil:
    cdef int i
    for i in range(MAX_FACTS):
        row[i] = facts.rows[i] if i < facts.count else -1


cdef Choice _choose(
    Position* position, const Network* network, Shortlist* best, Generator* generator, int16_t* lesson
) noexcept nogil:
    """Plays the best move, and tries another in a copy of the deal. Now and then they change places."""
    cdef int played = 0, rival = 0
    cdef Position copy = position[0]
    cdef Outlook outlook
    cdef Facts facts
    if best.count > 1:
        rival = 1 + below(generator, 1 + below(generator, best.count - 1))
    if not below(generator, 32):
        played, rival = rival, played
    look(&outlook, position, network.vectors)
    describe(&outlook, best.options[played].play, &facts)
    _write(lesson, &facts)
    describe(&outlook, best.options[rival].play, &facts)
    _write(lesson + MAX_FACTS, &facts)
    cdef int seat = position.to_move
    make_move(position, best.options[played].play)
    make_move(&copy, best.options[rival].play)
    cdef Chances ahead = look_ahead(&copy, network, NULL, seat, 0)
    return Choice(seat, best.options[0].chances, best.options[played].chances, ahead)


cdef void _set_targets(
    const Position* end, const Choice* choices, int count, float lambda_, float* targets
) noexcept nogil:
    """Each move's chances at its seat's next choice. Both get the later surprises, so their difference has none."""
    cdef Chances later
    cdef float win, lose
    cdef int seat, i
    for seat in range(end.rules.players):
        later, win, lose = outcome(end, seat), 0, 0
        for i in reversed(range(count)):
            if choices[i].seat != seat:
                continue
            targets[4 * i], targets[4 * i + 1] = (later.win + win) / CERTAIN, (later.lose + lose) / CERTAIN
            targets[4 * i + 2] = (choices[i].rival.win + win) / CERTAIN
            targets[4 * i + 3] = (choices[i].rival.lose + lose) / CERTAIN
            win = lambda_ * (later.win + win - choices[i].played.win)
            lose = lambda_ * (later.lose + lose - choices[i].played.lose)
            later = choices[i].best


def value_lessons(
    Evaluator evaluator not None, rules, uint64_t seed, float lambda_,
    int16_t[:, :, ::1] lessons not None, float[:, :, ::1] targets not None,
):
    """Fill `lessons` with pairs of moves from one choice, and `targets` with each move's chances to win and lose."""
    cdef Position position = blank_position(rules)
    cdef Generator generator = seed
    cdef Choice[MOST_CHOICES] choices
    cdef int16_t[2 * MAX_FACTS] spare
    cdef float[4 * MOST_CHOICES] found
    cdef Shortlist best
    cdef int wanted = lessons.shape[0], done = 0, deal = 0, count, i
    shapes = lessons.shape[1], lessons.shape[2], targets.shape[0], targets.shape[1], targets.shape[2]
    if shapes != (2, FACTS, wanted, 2, 2):
        raise ValueError("the arrays have the wrong shapes")
    with nogil:
        while done < wanted:
            deal_cards(&position, child_seed(seed, deal))
            deal, count = deal + 1, 0
            while position.phase != OVER:
                rank_moves(&position, &evaluator.values, &best)
                if not best.count or best.options[0].play.kind == OUT or count == MOST_CHOICES:
                    make_move(&position, best.options[0].play)
                    continue
                choices[count] = _choose(
                    &position, &evaluator.values, &best, &generator,
                    &lessons[done + count, 0, 0] if done + count < wanted else &spare[0],
                )
                count += 1
            _set_targets(&position, choices, count, lambda_, found)
            for i in range(4 * min(count, wanted - done)):
                (&targets[done, 0, 0])[i] = found[i]
            done += count


cdef Cards _swapped(const Position* position, Cards hand, Generator* generator) noexcept nogil:
    """The hand with one or two of its cards changed for the stock's."""
    cdef int count = count_bits(hand), size = position.stock_size
    cdef int pick = below(generator, count), place = below(generator, size), other = below(generator, count)
    cdef Cards swapped = hand ^ bit(nth_index(hand, pick)) ^ bit(position.stock[place])
    if other == pick or size < 2 or below(generator, 2):
        return swapped
    return swapped ^ bit(nth_index(hand, other)) ^ bit(position.stock[(place + 1) % size])


def hand_lessons(Evaluator evaluator not None, rules, uint64_t seed, int16_t[:, :, ::1] lessons not None):
    """Fill `lessons` with pairs of a real hand and a false one.

    Some players are careless, so that no hand is ruled out for a poor move, and some histories are withheld.
    """
    cdef Position position = blank_position(rules)
    cdef Generator generator = seed
    cdef Observed[MAX_PLAYERS] observed
    cdef Observed unknown = Observed(0, 0, 0, 0, 0)
    cdef Evidence evidence
    cdef Facts facts
    cdef Play play
    cdef int done = 0, deal = 0, seat, level
    if (lessons.shape[1], lessons.shape[2]) != (2, FACTS):
        raise ValueError("the array has the wrong shape")
    with nogil:
        while done < lessons.shape[0]:
            deal_cards(&position, child_seed(seed, deal))
            deal, level = deal + 1, GREEDY if below(&generator, 24) else CASUAL
            for seat in range(MAX_PLAYERS):
                observed[seat] = unknown
            while position.phase != OVER and position.stock_size and done < lessons.shape[0]:
                seat = (position.to_move + 1 + below(&generator, position.rules.players - 1)) % position.rules.players
                if position.phase != EXCHANGE and position.hands[seat]:
                    gather_evidence(&evidence, &position, seat, observed[seat] if below(&generator, 5) else unknown)
                    describe_hand(&evidence, position.hands[seat], &facts)
                    _write(&lessons[done, 0, 0], &facts)
                    describe_hand(&evidence, _swapped(&position, position.hands[seat], &generator), &facts)
                    _write(&lessons[done, 1, 0], &facts)
                    done += 1
                play = choose_by_level(&position, &evaluator.values, level, &generator, NULL)
                observe_move(&observed[position.to_move], play, upcard_mask(&position))
                make_move(&position, play)


def hindsight(Evaluator evaluator not None, State state not None, move, uint64_t seed, int samples):
    """Each seat's mean return if `greedy` plays on after this move, with the real hands and the stock shuffled."""
    cdef Play play = legal_move(&state.position, move).play
    cdef Generator generator = seed
    cdef Position line
    totals = [0] * state.position.rules.players
    for _ in range(samples):
        line = state.position
        shuffle(line.stock, line.stock_size, &generator)
        make_move(&line, play)
        look_ahead(&line, &evaluator.values, NULL, 0, 100)
        for seat in range(line.rules.players):
            totals[seat] += worth_of(&line, outcome(&line, seat))
    return [total / (WIN * samples) for total in totals]


def add_rows(const float[:, ::1] rows not None, const int16_t[:, ::1] facts not None, float[:, ::1] sums not None):
    """Add to each of `sums` the rows that its facts name."""
    _transfer(<float*>&rows[0, 0], rows.shape[0], rows.shape[1], facts, sums, False)


def add_to_rows(float[:, ::1] rows not None, const int16_t[:, ::1] facts not None, float[:, ::1] sums not None):
    """Add each of `sums` to the rows that its facts name."""
    _transfer(&rows[0, 0], rows.shape[0], rows.shape[1], facts, sums, True)


cdef int _transfer(
    float* rows, int count, int width, const int16_t[:, ::1] facts, float[:, ::1] sums, bint back
) except -1:
    cdef float* source
    cdef float* target
    cdef int i, fact, unit
    if width != FIRST_UNITS or sums.shape[1] != FIRST_UNITS or sums.shape[0] != facts.shape[0]:
        raise ValueError("the arrays have the wrong shapes")
    with nogil:
        for i in range(facts.shape[0]):
            for fact in range(facts.shape[1]):
                if facts[i, fact] >= count:
                    raise IndexError("a fact lies beyond the network's rows")
                if facts[i, fact] < 0:
                    break
                source, target = rows + FIRST_UNITS * facts[i, fact], &sums[i, 0]
                if back:
                    source, target = target, source
                for unit in range(FIRST_UNITS):
                    target[unit] += source[unit]
    return 0
