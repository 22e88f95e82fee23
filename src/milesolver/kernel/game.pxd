"""A whole position, and how an action changes it. Nothing here allocates, or checks that an action is legal."""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from common.bits cimport bit
from common.chance cimport Generator, shuffle
from common.returns cimport NOBODY, winner_takes_all

from .actions cimport COUP_FOURRE, DISCARDS, EXTEND, FINISH, PASS, Actions, card_of, target_of, turn_actions
from .car cimport (
    EXTENDED_GOAL, MAX_SEATS, MAX_SIDES, STOPPED, Options, PackedCar, drive, laid_at_once, mend, next_seat, protect,
    side_of,
)
from .deck cimport (
    DECK_SIZE, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAND_SIZE, KINDS, MILES_100, MILES_200, MILES_25, MILES_50,
    MILES_75, NO_CARD, Hand, among, copies, kinds_in, only, safety_against, with_card, without_card,
)
from .scoring cimport Sheet, score_side, total

cdef enum:
    PLAYING, RESPONDING, EXTENDING, OVER

# Whatever does not apply is 0, NOBODY or NO_CARD, so equal positions are equal bytes up to `drawn`.
cdef struct Position:
    Hand hands[MAX_SEATS]
    PackedCar cars[MAX_SIDES]
    Options rules
    Generator generator  # for reshuffles
    int32_t turns  # counted only under `reshuffle`, where they are limited
    uint16_t goal
    uint8_t phase
    int8_t to_move
    int8_t winner
    int8_t extended_by
    int8_t attacker  # the seat and the card that phase respond answers
    int8_t hazard
    uint8_t stock_size
    uint8_t discard_count
    uint8_t hand_sizes[MAX_SEATS]
    uint8_t hidden[KINDS]  # how many of each card are in the hands and the stock
    uint8_t unplayed[KINDS]  # those, and the discards
    uint8_t stock[DECK_SIZE]  # the top card is last
    uint8_t discards[DECK_SIZE]
    int8_t drawn


cdef inline int mover_side(const Position* position) noexcept nogil:
    return side_of(&position.rules, position.to_move)


cdef inline Actions legal_actions(const Position* position) noexcept nogil:
    if position.phase == PLAYING:
        return turn_actions(
            &position.rules, position.goal, position.cars, mover_side(position),
            kinds_in(position.hands[position.to_move]),
        )
    if position.phase == RESPONDING:
        if among(safety_against(position.hazard), kinds_in(position.hands[position.to_move])):
            return bit(COUP_FOURRE) | bit(PASS)
        return bit(PASS)
    return bit(FINISH) | bit(EXTEND) if position.phase == EXTENDING else 0


cdef inline Sheet sheet_of(const Position* position, int side) noexcept nogil:
    """A side's score so far. An extension pays nobody until the hand is over."""
    cdef int extended_by = position.extended_by if position.phase == OVER else NOBODY
    return score_side(position.cars, position.rules.sides, side, position.winner, position.stock_size == 0, extended_by)


cdef inline double side_return(const Position* position, int side) noexcept nogil:
    """What a finished hand is worth to each seat of a side."""
    cdef int other, own = 0, others = 0
    if not position.rules.scoring:
        return winner_takes_all(position.winner, side, position.rules.sides - 1)
    for other in range(position.rules.sides):
        if other == side:
            own = total(sheet_of(position, other))
        else:
            others += total(sheet_of(position, other))
    return own - <double>others / (position.rules.sides - 1)


cdef inline bint adds_up(int miles, const uint8_t* counts, int two_hundreds) noexcept nogil:
    """Whether some of these mileage cards make exactly `miles`, with at most so many 200s.

    Leaving out the 75s, each card divides the next, so taking the largest first never misses a way.
    """
    cdef int left, seventy_fives
    for seventy_fives in range(min(counts[MILES_75], miles // 75) + 1):
        left = miles - 75 * seventy_fives
        left -= 200 * min(left // 200, counts[MILES_200], two_hundreds)
        left -= 100 * min(left // 100, counts[MILES_100])
        left -= 50 * min(left // 50, counts[MILES_50])
        if left <= 25 * counts[MILES_25]:
            return True
    return False


cdef inline bint is_drawn(const Position* position) noexcept nogil:
    """The ruling that ends a game with reshuffles, which could otherwise go on for ever."""
    cdef int side
    if position.turns >= position.rules.max_turns:
        return True
    for side in range(position.rules.sides):
        if adds_up(
            position.goal - position.cars[side].miles, position.unplayed,
            position.rules.max_two_hundreds - position.cars[side].two_hundreds
        ):
            return False
    return True


cdef inline void give(Position* position, int seat, int card) noexcept nogil:
    position.hands[seat] = with_card(position.hands[seat], card)
    position.hand_sizes[seat] += 1


cdef inline void _release(Position* position, int seat, int card) noexcept nogil:
    position.hands[seat] = without_card(position.hands[seat], card)
    position.hand_sizes[seat] -= 1
    position.hidden[card] -= 1


cdef inline void _lay_safety(Position* position, int seat, int safety, bint is_coup) noexcept nogil:
    cdef PackedCar* car = &position.cars[side_of(&position.rules, seat)]
    _release(position, seat, safety)
    position.unplayed[safety] -= 1
    car.coups += is_coup
    protect(car, safety, position.rules.roll_after_remedy and not position.rules.safety_restarts and not is_coup)


cdef inline void _stack(Position* position, const uint8_t* cards, int count) noexcept nogil:
    """Make a stock of cards in drawing order."""
    cdef int place
    for place in range(count):
        position.stock[count - 1 - place] = cards[place]
    position.stock_size = count


cdef inline void _reshuffle(Position* position) noexcept nogil:
    shuffle(position.discards, position.discard_count, &position.generator)
    _stack(position, position.discards, position.discard_count)
    memcpy(position.hidden, position.unplayed, KINDS)
    memset(position.discards, 0, position.discard_count)
    position.discard_count = 0


cdef inline int _draw(Position* position, int seat) noexcept nogil:
    """Draw a card if there is one, laying and replacing automatic safeties."""
    cdef int card
    while True:
        if position.stock_size == 0:
            if not (position.rules.reshuffle and position.discard_count):
                return NO_CARD
            _reshuffle(position)
        position.stock_size -= 1
        card = position.stock[position.stock_size]
        position.stock[position.stock_size] = 0
        give(position, seat, card)
        if not among(card, laid_at_once(&position.rules)):
            return card
        _lay_safety(position, seat, card, False)


cdef inline void _end(Position* position, int winner) noexcept nogil:
    position.phase = OVER
    position.to_move = NOBODY
    position.winner = winner


cdef inline void _begin_turn(Position* position, int seat) noexcept nogil:
    """Give the turn to `seat`, or to the first after it that has a card."""
    if not (position.rules.reshuffle and is_drawn(position)):
        for _ in range(position.rules.players):
            position.drawn = _draw(position, seat)
            if position.hands[seat]:
                position.phase = PLAYING
                position.to_move = seat
                return
            seat = next_seat(&position.rules, seat)
    _end(position, NOBODY)


cdef inline void _ask_next(Position* position, int side) noexcept nogil:
    """Ask the next seat of the side attacked for a coup fourre, or play on when the attacker is reached."""
    cdef int seat = next_seat(&position.rules, position.to_move)
    while seat != position.attacker and side_of(&position.rules, seat) != side:
        seat = next_seat(&position.rules, seat)
    if seat == position.attacker:
        position.attacker, position.hazard = NOBODY, NO_CARD
        _begin_turn(position, next_seat(&position.rules, seat))
    else:
        position.phase = RESPONDING
        position.to_move = seat


cdef inline void _take_turn(Position* position, int action) noexcept nogil:
    cdef int seat = position.to_move, side = mover_side(position), card = card_of(action), target
    position.turns += position.rules.reshuffle
    if FIRST_SAFETY <= action < FIRST_HAZARD:
        _lay_safety(position, seat, card, False)
        _begin_turn(position, seat)
        return

    _release(position, seat, card)
    position.unplayed[card] -= action < DISCARDS
    if action >= DISCARDS:
        position.discards[position.discard_count] = card
        position.discard_count += 1
    elif action >= FIRST_HAZARD:
        target = target_of(&position.rules, side, action)
        position.cars[target].troubles |= only(card - FIRST_HAZARD)
        if not position.rules.auto_safeties:
            position.attacker, position.hazard = seat, card
            _ask_next(position, target)
            return
    elif action >= FIRST_REMEDY:
        mend(&position.cars[side], only(card - FIRST_REMEDY), position.rules.roll_after_remedy)
    else:
        drive(&position.cars[side], card)
        if position.cars[side].miles == position.goal:
            if position.rules.extension and position.extended_by == NOBODY:
                position.phase = EXTENDING
            else:
                _end(position, side)
            return
    _begin_turn(position, next_seat(&position.rules, seat))


cdef inline void apply_action(Position* position, int action) noexcept nogil:
    cdef int seat = position.to_move
    position.drawn = NO_CARD
    if action < COUP_FOURRE:
        _take_turn(position, action)
    elif action == PASS:
        _ask_next(position, mover_side(position))
    elif action == COUP_FOURRE:
        _lay_safety(position, seat, safety_against(position.hazard), True)
        position.attacker, position.hazard = NOBODY, NO_CARD
        _draw(position, seat)
        _begin_turn(position, seat)
    elif action == FINISH:
        _end(position, mover_side(position))
    else:
        position.goal = EXTENDED_GOAL
        position.extended_by = mover_side(position)
        _begin_turn(position, next_seat(&position.rules, seat))


cdef inline void clear_position(Position* position, const Options* rules) noexcept nogil:
    """An empty table: stopped cars and no cards."""
    cdef int side
    memset(position, 0, sizeof(Position))
    position.rules = rules[0]
    position.goal = rules.goal
    position.winner = position.extended_by = position.attacker = NOBODY
    position.hazard = position.drawn = NO_CARD
    for side in range(rules.sides):
        position.cars[side].troubles = STOPPED


cdef inline int fill_deck(uint8_t* deck, bint short_deck) noexcept nogil:
    """Write the deck in card order, and return its size."""
    cdef int card, size = 0
    for card in range(KINDS):
        memset(deck + size, card, copies(card, short_deck))
        size += copies(card, short_deck)
    return size


cdef inline int dealt_to(int place) noexcept nogil:
    """The seat that gets this card of the deal: six cards to each, from seat 0."""
    return place // HAND_SIZE


cdef inline void deal_deck(
    Position* position, const Options* rules, const uint8_t* deck, int size, Generator generator, int first
) noexcept nogil:
    """Deal a deck as it lies, replace any automatic safeties seat by seat, and give seat `first` its turn."""
    cdef int place, seat, safety, dealt = HAND_SIZE * rules.players
    clear_position(position, rules)
    position.generator = generator if rules.reshuffle else 0
    for place in range(KINDS):
        position.hidden[place] = position.unplayed[place] = copies(place, rules.short_deck)
    for place in range(dealt):
        give(position, dealt_to(place), deck[place])
    _stack(position, deck + dealt, size - dealt)
    for seat in range(rules.players if laid_at_once(rules) else 0):
        for safety in range(FIRST_SAFETY, FIRST_HAZARD):
            if among(safety, kinds_in(position.hands[seat])):
                _lay_safety(position, seat, safety, False)
                _draw(position, seat)
    _begin_turn(position, first)


cdef inline void deal_cards(Position* position, const Options* rules, Generator generator, int first) noexcept nogil:
    """Shuffle and deal. Reshuffles carry on with the same generator."""
    cdef uint8_t deck[DECK_SIZE]
    cdef int size = fill_deck(deck, rules.short_deck)
    shuffle(deck, size, &generator)
    deal_deck(position, rules, deck, size, generator, first)
