"""What the other seats probably hold, from what they have done and left undone.

A hand is not a fair sample of the unseen cards: a seat that discards had nothing good to play, and safeties and spare
remedies pile up. So each kind's odds of being dealt to a seat are a product of learned factors, one for each clue.
"""

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memset

from common.bits cimport lowest_index, without_lowest
from common.chance cimport Generator, below, next_word, shuffle

from ..rules.actions cimport (
    COUP_FOURRE, DISCARDS, EXTEND, PASS, card_of, is_attack, playable_by, playable_on, target_of,
)
from ..rules.car cimport LIMITED, PackedCar
from ..rules.deck cimport (
    END_OF_LIMIT, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAND_SIZE, KINDS, MILEAGE, MILES_100, MILES_200, NO_CARD,
    ROLL, SAFETIES, STOP, Cards, among, copies, count_in, miles_of, only, safety_against, with_card,
)
from ..rules.game cimport Position
from ..rules.hidden cimport Loose, deal_known, unseen
from ..rules.options cimport laid_at_once, side_of
from ..rules.trail cimport Trail
from ..vectors cimport LEVELS
from .policy cimport condition_of, road_level
from .prospects cimport dead_cards, leading_rival, miles_left

cdef enum:
    # How many of the seat's turns ago it last did this with the kind, or 0:
    SPURNED  # could have played it, and discarded or let a coup fourre go
    PUT_OFF  # could have played it, and played something else
    UNDERCUT  # could have played it, and played less mileage
    DISCARDED, PLAYED
    # Of the kind:
    IDLE_TURNS, USE
    # Of the seat, and the same for every kind:
    TURNS_SEEN, DISCARDS_SEEN, LAST_DISCARD, OWN_CAR, RIVAL_CAR, OWN_ROAD, CARDS_SPENT
    CLUES

cdef enum:
    MEMORY = 14  # turns of each seat
    LONGEST_PAST = 256  # actions, which is enough for that with six seats
    COPIES = 3  # the first, the second, and any later copy have odds of their own
    TRADES = 64  # that make a new guess at the cards played
    DOUBLING = 256  # in the weights

cdef struct Inference:
    int16_t weights[CLUES][LEVELS][KINDS][COPIES]

cdef struct PastMove:
    uint8_t seat
    uint8_t action

cdef struct Belief:  # about one seat
    bint informed  # else any unseen card is as likely as any other
    uint8_t clues[CLUES][KINDS]
    uint32_t odds[KINDS][COPIES]


cdef inline void _take_back(Position* position, PastMove move) noexcept nogil:
    """Put the cars back as they were before a move. What a safety cured is not recalled."""
    cdef int side = side_of(&position.rules, move.seat), card = card_of(move.action)
    cdef PackedCar* car = &position.cars[side]
    if move.action == EXTEND:
        position.goal = position.rules.goal
    elif move.action >= DISCARDS:
        return
    elif is_attack(move.action):
        position.cars[target_of(&position.rules, side, move.action)].troubles &= ~only(card - FIRST_HAZARD)
    elif card >= FIRST_SAFETY:
        car.safeties &= ~only(card - FIRST_SAFETY)
        car.miles -= min(position.rules.safety_miles, car.miles)
    elif card >= FIRST_REMEDY:
        car.troubles = (car.troubles if card == END_OF_LIMIT else car.troubles & LIMITED) | only(card - FIRST_REMEDY)
    else:
        car.miles -= min(miles_of(card), car.miles)
        car.two_hundreds -= card == MILES_200 and car.two_hundreds > 0


cdef inline Cards _playable(const Position* position, int side) noexcept nogil:
    return playable_by(&position.rules, position.goal, &position.cars[side]) & ~SAFETIES | playable_on(
        &position.rules, position.goal, &position.cars[leading_rival(position, side)]
    )


cdef inline void _date(uint8_t* clue, Cards kinds, int turns_ago) noexcept nogil:
    """The past is read backwards, so the first date given to a kind is the latest."""
    while kinds:
        clue[lowest_index(kinds)] = clue[lowest_index(kinds)] or turns_ago
        kinds = without_lowest(kinds)


cdef inline void _read_past(
    const Position* view, int seat, const PastMove* past, int length, Belief* belief
) noexcept nogil:
    cdef Position then = view[0]
    cdef int index, action, card, turns = 0, discards = 0, last_discard = 0
    cdef bint passed = False
    cdef Cards playable
    for index in range(length):
        action, card = past[index].action, card_of(past[index].action)
        _take_back(&then, past[index])
        if is_attack(action):
            _date(belief.clues[SPURNED], only(safety_against(card)) if passed else 0, turns + 1)
            passed = False
        if past[index].seat != seat or action >= COUP_FOURRE:
            passed |= past[index].seat == seat and action == PASS
            continue
        turns += 1
        playable = _playable(&then, side_of(&view.rules, seat))
        if action >= DISCARDS:
            _date(belief.clues[SPURNED], playable, turns)
            _date(belief.clues[DISCARDED], only(card), turns)
            discards += turns <= 8
            last_discard = last_discard or 1 + card - (FIRST_HAZARD - FIRST_SAFETY) * (card >= FIRST_HAZARD)
        else:
            _date(belief.clues[PUT_OFF], playable & ~only(card), turns)
            _date(belief.clues[UNDERCUT], playable & MILEAGE & ~(2 * only(card) - 1), turns)
            _date(belief.clues[PLAYED], only(card), turns)
        for card in range(KINDS):
            belief.clues[IDLE_TURNS][card] += not among(card, playable)
        if turns == MEMORY:
            break
    memset(belief.clues[TURNS_SEEN], turns, KINDS)
    memset(belief.clues[DISCARDS_SEEN], discards + (turns > 0), KINDS)
    memset(belief.clues[LAST_DISCARD], last_discard, KINDS)


cdef inline void _read_table(const Position* view, int seat, Belief* belief) noexcept nogil:
    cdef int card, threats, spent = 0, side = side_of(&view.rules, seat)
    cdef const PackedCar* rival = &view.cars[leading_rival(view, side)]
    cdef Cards dead = dead_cards(view, seat), playable = _playable(view, side)
    for card in range(KINDS):
        threats = view.hidden[card - FIRST_REMEDY + FIRST_HAZARD] if FIRST_REMEDY <= card < FIRST_SAFETY else 0
        belief.clues[USE][card] = among(card, dead) + 2 * among(card, playable) + 4 * min(threats, 3)
        spent += (copies(card, view.rules.short_deck) - view.hidden[card]) * (not among(card, SAFETIES))
    memset(belief.clues[OWN_CAR], condition_of(&view.cars[side]) + 6 * (view.to_move == seat), KINDS)
    memset(belief.clues[RIVAL_CAR], condition_of(rival) + 6 * (rival.miles == 0), KINDS)
    memset(belief.clues[OWN_ROAD], road_level(miles_left(view, side)), KINDS)
    memset(belief.clues[CARDS_SPENT], min(spent // 6, 15), KINDS)
    # With no history, the table is evidence only where it could have come from real play.
    belief.informed = belief.clues[TURNS_SEEN][0] or view.hand_sizes[seat] >= HAND_SIZE and spent >= view.rules.players


cdef inline void form_belief(
    const Position* view, int seat, const PastMove* past, int length, const Inference* inference, Belief* belief
) noexcept nogil:
    """The odds for a seat whose hand is hidden in `view`. `past` is the latest moves of all seats, newest first."""
    cdef int card, copy, clue, total
    memset(belief.clues, 0, sizeof(belief.clues))
    _read_past(view, seat, past, length, belief)
    _read_table(view, seat, belief)
    for card in range(KINDS):
        for copy in range(COPIES):
            total = 8 * DOUBLING
            for clue in range(CLUES if belief.informed else 0):
                total += inference.weights[clue][belief.clues[clue][card]][card][copy]
            total = max(0, min(total, 15 * DOUBLING))  # two to this power, in straight lines between whole powers
            belief.odds[card][copy] = (DOUBLING + total % DOUBLING) << total // DOUBLING
        if among(card, laid_at_once(&view.rules)):
            memset(belief.odds[card], 0, sizeof(belief.odds[card]))


cdef inline void deal_likely(
    Position* position, int seat, Trail* reading, const Belief* beliefs, Generator* generator
) noexcept nogil:
    """Turn a seat's view into a whole game, with the other hands drawn by the belief about each."""
    cdef uint32_t shares[KINDS]
    cdef Loose loose = deal_known(position, seat, reading, generator)
    cdef uint8_t* left = loose.counts
    cdef uint32_t total, pick
    cdef int other, card, copy, count = 0
    for other in range(position.rules.players):
        if other == seat:
            continue
        total = 0
        for card in range(KINDS):
            copy = min(count_in(position.hands[other], card), COPIES - 1)
            shares[card] = left[card] * beliefs[other].odds[card][copy]
            total += shares[card]
        for _ in range(loose.places[other]):
            card, pick = 0, below(generator, total)
            while pick >= shares[card]:
                card, pick = card + 1, pick - shares[card]
            position.hands[other] = with_card(position.hands[other], card)
            left[card] -= 1
            total -= shares[card]
            copy = min(count_in(position.hands[other], card), COPIES - 1)
            shares[card] = left[card] * beliefs[other].odds[card][copy]
            total += shares[card]
    for card in range(KINDS):
        memset(position.stock + count, card, left[card])
        count += left[card]
    shuffle(position.stock, count, generator)
    position.generator = next_word(generator) if position.rules.reshuffle else 0


cdef inline int _any_of(const uint8_t* counts, int first, int last, Generator* generator) noexcept nogil:
    """One of the cards counted, of the kinds from `first` to `last`; or NO_CARD."""
    cdef int card, pick = 0
    for card in range(first, last + 1):
        pick += counts[card]
    if not pick:
        return NO_CARD
    card, pick = first, below(generator, pick)
    while pick >= counts[card]:
        card, pick = card + 1, pick - counts[card]
    return card


cdef inline void _trade(uint8_t* played, uint8_t* loose, int freed, int taken) noexcept nogil:
    played[freed] -= 1
    loose[freed] += 1
    played[taken] += 1
    loose[taken] -= 1


cdef inline int _odds_of_play(int card) noexcept nogil:
    """About how much likelier a copy is to be on the table than unseen, in real hands: a hazard seldom waits long."""
    return 7 if card >= FIRST_HAZARD else 4 if card == ROLL else 1


cdef inline void guess_again(Position* position, int seat, const uint8_t* guessed, Generator* generator) noexcept nogil:
    """Trades the cards that a typed view only guessed to be played for unseen ones that would do as well.

    A hazard or a remedy goes for any other. Mileage goes two for two with the same sum, which keeps the cars' miles.
    """
    cdef uint8_t[KINDS] played, loose
    cdef int card, freed, taken, other, partner
    for card in range(KINDS):
        played[card], loose[card] = guessed[card], 0 if among(card, SAFETIES) else unseen(position, seat, card)
    for _ in range(TRADES):
        freed, taken = _any_of(played, FIRST_REMEDY, STOP, generator), _any_of(loose, FIRST_REMEDY, STOP, generator)
        if freed != NO_CARD and taken != NO_CARD and <int>below(generator, 8) < _odds_of_play(taken):
            _trade(played, loose, freed, taken)
        freed, taken = _any_of(played, 0, MILES_100, generator), _any_of(loose, 0, MILES_100, generator)
        if freed != NO_CARD and taken != NO_CARD:
            _trade(played, loose, freed, taken)
            other = _any_of(played, 0, MILES_100, generator)
            partner = other + freed - taken  # up to 100, a card's index goes with its miles
            if 0 <= partner <= MILES_100 and loose[partner]:
                _trade(played, loose, other, partner)
            else:
                _trade(played, loose, taken, freed)
    for card in range(KINDS):
        position.hidden[card] += guessed[card] - played[card]
        position.unplayed[card] += guessed[card] - played[card]
