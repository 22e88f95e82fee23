"""A whole position, and how an action changes it. Nothing here allocates, or checks that an action is legal."""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, lowest_index
from common.chance cimport Generator, shuffle
from common.returns cimport NOBODY, winner_takes_all

from .actions cimport (
    COUP_FOURRE, DISCARDS, DRAW_STOCK, EXTEND, FINISH, PASS, TAKE_DISCARD, Actions, card_of, target_of, turn_actions,
)
from .car cimport STOPPED, PackedCar, drive, mend, protect
from .deck cimport (
    DECK_SIZE, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAND_SIZE, KINDS, MILES_100, MILES_200, MILES_25, MILES_50,
    MILES_75, NO_CARD, Cards, Hand, among, copies, count_in, kinds_in, miles_of, only, safety_against, with_card,
    without_card,
)
from .options cimport EXTENDED_GOAL, MAX_SEATS, MAX_SIDES, Options, laid_at_once, laid_miles, next_seat, side_of
from .scoring cimport Sheet, score_side, total

cdef enum:
    PLAYING, RESPONDING, EXTENDING, OVER, DRAWING

# Whatever does not apply is 0, NOBODY or NO_CARD. With no padding, equal positions are equal bytes up to `drawn`.
cdef struct Position:
    Hand hands[MAX_SEATS]
    PackedCar cars[MAX_SIDES]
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
    uint8_t reshuffled[KINDS]  # how many of each card the last reshuffle put in the stock
    int32_t target  # of the series that the hand is part of, or 0
    int32_t totals[MAX_SIDES]  # in that series, before this hand
    Options rules
    Hand taken[MAX_SEATS]  # from the discards, with none like it shown since, so that everyone knows it to be held


cdef enum:  # steps between one action and the next
    SETTLED, DEAL, DRAW, LAY, RESHUFFLE, TAKE

cdef enum:  # why a seat is owed cards
    DEALT, LAID_IN_OPENING, MADE_COUP, ITS_TURN, CHOSE_DISCARD

cdef enum:
    UNSEEN = -2  # a card that another seat drew

# The second half of an action, or of the deal: the cards that are drawn before the next seat can act.
cdef struct Pending:
    int seat  # that is being served, or NOBODY once all is settled
    int cause
    int owed  # cards
    int last  # the card that it has just drawn, or NO_CARD
    int leader  # the seat whose turn comes after these draws; under ITS_TURN, the first that was offered it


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
    if position.phase == DRAWING:
        return bit(DRAW_STOCK) | bit(TAKE_DISCARD)
    return bit(FINISH) | bit(EXTEND) if position.phase == EXTENDING else 0


cdef inline bint has_arrived(const Position* position, int side) noexcept nogil:
    return position.cars[side].miles >= position.goal


cdef inline int top_discard(const Position* position) noexcept nogil:
    return position.discards[position.discard_count - 1] if position.discard_count else <int>NO_CARD


cdef inline Sheet sheet_of(const Position* position, int side) noexcept nogil:
    """A side's score so far. An extension pays nobody until the hand is over."""
    cdef int extended_by = position.extended_by if position.phase == OVER else NOBODY
    cdef int arrived = position.winner
    if arrived != NOBODY and not has_arrived(position, arrived):  # it won as the nearest
        arrived = NOBODY
    return score_side(position.cars, position.rules.sides, side, arrived, position.stock_size == 0, extended_by)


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


cdef inline bint reaches(const Options* rules, int miles, const uint8_t* counts, int two_hundreds) noexcept nogil:
    """`adds_up`; or whether they make at least so much, where the goal may be passed."""
    cdef int card
    if rules.exact:
        return adds_up(miles, counts, two_hundreds)
    for card in range(MILES_200):
        miles -= miles_of(card) * counts[card]
    return miles <= 200 * min(counts[MILES_200], two_hundreds)


cdef inline bint is_drawn(const Position* position) noexcept nogil:
    """The ruling that ends a game with reshuffles, which could otherwise go on for ever."""
    cdef int side, safety, goal = position.goal
    if position.turns >= position.rules.max_turns:
        return True
    if not position.rules.exact:
        for safety in range(FIRST_SAFETY, FIRST_HAZARD):
            goal -= position.unplayed[safety] * max(position.rules.safety_miles, position.rules.coup_miles)
    for side in range(position.rules.sides):
        if reaches(
            &position.rules, goal - position.cars[side].miles, position.unplayed,
            position.rules.max_two_hundreds - position.cars[side].two_hundreds
        ):
            return False
    return True


cdef inline int nearest_side(const Position* position) noexcept nogil:
    """The winner when the cards run out with no trip made, or NOBODY."""
    cdef int side, most = -1, leader = NOBODY
    for side in range(position.rules.sides if position.rules.nearest_wins else 0):
        if position.cars[side].miles >= most:
            leader, most = side if position.cars[side].miles > most else NOBODY, position.cars[side].miles
    return leader


cdef inline void give(Position* position, int seat, int card) noexcept nogil:
    position.hands[seat] = with_card(position.hands[seat], card)
    position.hand_sizes[seat] += 1


cdef inline void _release(Position* position, int seat, int card) noexcept nogil:
    position.hands[seat] = without_card(position.hands[seat], card)
    position.hand_sizes[seat] -= 1
    position.hidden[card] -= 1
    if position.rules.draw_discard and count_in(position.taken[seat], card):
        position.taken[seat] = without_card(position.taken[seat], card)


cdef inline void _discard(Position* position, int card) noexcept nogil:
    position.discards[position.discard_count] = card
    position.discard_count += 1


cdef inline void _lay_safety(Position* position, int seat, int safety, bint is_coup) noexcept nogil:
    cdef PackedCar* car = &position.cars[side_of(&position.rules, seat)]
    _release(position, seat, safety)
    position.unplayed[safety] -= 1
    car.coups += is_coup
    car.miles += laid_miles(&position.rules, 1, is_coup)
    protect(car, safety, position.rules.roll_after_remedy and not position.rules.safety_restarts and not is_coup)


cdef inline void _stack(Position* position, const uint8_t* cards, int count) noexcept nogil:
    """Make a stock of cards in drawing order."""
    cdef int place
    for place in range(count):
        position.stock[count - 1 - place] = cards[place]
    position.stock_size = count


cdef inline void reshuffle(Position* position) noexcept nogil:
    cdef int card
    for card in range(KINDS):
        position.reshuffled[card] = position.unplayed[card] - position.hidden[card]
    shuffle(position.discards, position.discard_count, &position.generator)
    _stack(position, position.discards, position.discard_count)
    memcpy(position.hidden, position.unplayed, KINDS)
    memset(position.discards, 0, position.discard_count)
    position.discard_count = 0


cdef inline Pending _wait_for(Position* position, int phase, int seat) noexcept nogil:
    position.phase, position.to_move = phase, seat
    return Pending(NOBODY, ITS_TURN, 0, NO_CARD, NOBODY)


cdef inline Pending _end(Position* position, int winner) noexcept nogil:
    position.winner = winner
    return _wait_for(position, OVER, NOBODY)


cdef inline Pending _turn_of(Position* position, int seat) noexcept nogil:
    if position.rules.reshuffle:
        if is_drawn(position):
            return _end(position, NOBODY)
        if position.rules.draw_discard and position.discard_count:
            return _wait_for(position, DRAWING, seat)
    elif not (position.stock_size or position.rules.play_out):
        return _end(position, nearest_side(position))
    return Pending(seat, ITS_TURN, 1, NO_CARD, seat)


cdef inline Pending _move_on(Position* position, Pending served) noexcept nogil:
    """What follows once a seat has drawn all that it can. A seat with no card loses its turn."""
    cdef int following = next_seat(&position.rules, served.seat)
    if served.cause == ITS_TURN:
        if position.hand_sizes[served.seat]:
            position.drawn = NO_CARD if served.owed or served.last == UNSEEN else served.last
            return _wait_for(position, PLAYING, served.seat)
        if following == served.leader:
            return _end(position, nearest_side(position))
        return Pending(following, ITS_TURN, 1, NO_CARD, served.leader)
    if served.cause == DEALT and following:
        return Pending(following, DEALT, HAND_SIZE, NO_CARD, served.leader)
    if served.cause == DEALT or (served.cause == LAID_IN_OPENING and following):
        return Pending(following, LAID_IN_OPENING, 0, NO_CARD, served.leader)
    return _turn_of(position, served.leader)


cdef inline int safety_to_lay(const Position* position, const Pending* pending) noexcept nogil:
    """The automatic safety that the seat has just drawn, or else the next of those that it was dealt; or NO_CARD."""
    cdef Cards automatic = laid_at_once(&position.rules)
    if pending.cause != DEALT and pending.last >= 0 and among(pending.last, automatic):
        return pending.last
    if pending.cause == LAID_IN_OPENING and not pending.owed and kinds_in(position.hands[pending.seat]) & automatic:
        return lowest_index(kinds_in(position.hands[pending.seat]) & automatic)
    return NO_CARD


cdef inline int next_step(Position* position, Pending* pending) noexcept nogil:
    """The step that `pending.seat` is to take, after passing over any seats that have none."""
    while pending.seat != NOBODY:
        if safety_to_lay(position, pending) != NO_CARD:
            return LAY
        if pending.cause == CHOSE_DISCARD:
            return TAKE
        if pending.owed and position.stock_size:
            return DEAL if pending.cause == DEALT else DRAW
        if pending.owed and position.rules.reshuffle and position.discard_count:
            return RESHUFFLE
        pending[0] = _move_on(position, pending[0])
    return SETTLED


cdef inline void draw_card(Position* position, Pending* pending, int card) noexcept nogil:
    """The step DEAL or DRAW. `card` is the top of the stock, or UNSEEN."""
    position.stock_size -= 1
    position.stock[position.stock_size] = 0
    position.hand_sizes[pending.seat] += 1
    if card != UNSEEN:
        position.hands[pending.seat] = with_card(position.hands[pending.seat], card)
    pending.owed, pending.last = pending.owed - 1, card


cdef inline void lay_automatic(Position* position, Pending* pending) noexcept nogil:
    """The step LAY, after which the safety is replaced, unless its miles have won."""
    cdef int side = side_of(&position.rules, pending.seat)
    _lay_safety(position, pending.seat, safety_to_lay(position, pending), False)
    pending.owed, pending.last = pending.owed + 1, NO_CARD
    if has_arrived(position, side):
        pending[0] = _end(position, side)


cdef inline void take_discard(Position* position, Pending* pending) noexcept nogil:
    """The step TAKE."""
    cdef int card = top_discard(position)
    position.discard_count -= 1
    position.discards[position.discard_count] = 0
    position.hidden[card] += 1
    position.taken[pending.seat] = with_card(position.taken[pending.seat], card)
    give(position, pending.seat, card)
    pending.cause, pending.last = ITS_TURN, card


cdef inline void settle(Position* position, Pending pending) noexcept nogil:
    """Takes every step, with the stock as it lies."""
    cdef int step = next_step(position, &pending)
    while step != SETTLED:
        if step == LAY:
            lay_automatic(position, &pending)
        elif step == RESHUFFLE:
            reshuffle(position)
        elif step == TAKE:
            take_discard(position, &pending)
        else:
            draw_card(position, &pending, position.stock[position.stock_size - 1])
        step = next_step(position, &pending)


cdef inline Pending _ask_next(Position* position, int side) noexcept nogil:
    """Ask the next seat of the side attacked for a coup fourre, or play on when the attacker is reached."""
    cdef int seat = next_seat(&position.rules, position.to_move)
    while seat != position.attacker and side_of(&position.rules, seat) != side:
        seat = next_seat(&position.rules, seat)
    if seat != position.attacker:
        return _wait_for(position, RESPONDING, seat)
    position.attacker, position.hazard = NOBODY, NO_CARD
    return _turn_of(position, next_seat(&position.rules, seat))


cdef inline Pending _take_turn(Position* position, int action) noexcept nogil:
    cdef int seat = position.to_move, side = mover_side(position), card = card_of(action), target
    position.turns += position.rules.reshuffle
    if FIRST_SAFETY <= action < FIRST_HAZARD:
        _lay_safety(position, seat, card, False)
        return _end(position, side) if has_arrived(position, side) else _turn_of(position, seat)

    _release(position, seat, card)
    position.unplayed[card] -= action < DISCARDS
    if action >= DISCARDS:
        _discard(position, card)
    elif action >= FIRST_HAZARD:
        target = target_of(&position.rules, side, action)
        position.cars[target].troubles |= only(card - FIRST_HAZARD)
        if not position.rules.auto_safeties:
            position.attacker, position.hazard = seat, card
            return _ask_next(position, target)
    elif action >= FIRST_REMEDY:
        mend(&position.cars[side], only(card - FIRST_REMEDY), position.rules.roll_after_remedy)
    else:
        drive(&position.cars[side], card)
        if has_arrived(position, side):
            if position.rules.extension and position.extended_by == NOBODY:
                return _wait_for(position, EXTENDING, seat)
            return _end(position, side)
    return _turn_of(position, next_seat(&position.rules, seat))


cdef inline Pending _make_coup(Position* position) noexcept nogil:
    cdef int seat = position.to_move, side = mover_side(position)
    _lay_safety(position, seat, safety_against(position.hazard), True)
    if position.rules.discard_cancelled:
        position.unplayed[position.hazard] += 1
        _discard(position, position.hazard)
    position.attacker, position.hazard = NOBODY, NO_CARD
    return _end(position, side) if has_arrived(position, side) else Pending(seat, MADE_COUP, 1, NO_CARD, seat)


cdef inline Pending start_action(Position* position, int action) noexcept nogil:
    """The first half of an action: all that the mover does, and no draw."""
    cdef int seat = position.to_move
    position.drawn = NO_CARD
    if action < COUP_FOURRE:
        return _take_turn(position, action)
    if action == PASS:
        return _ask_next(position, mover_side(position))
    if action == COUP_FOURRE:
        return _make_coup(position)
    if action == DRAW_STOCK:
        return Pending(seat, ITS_TURN, 1, NO_CARD, seat)
    if action == TAKE_DISCARD:
        return Pending(seat, CHOSE_DISCARD, 0, NO_CARD, seat)
    if action == FINISH:
        return _end(position, mover_side(position))
    position.goal = EXTENDED_GOAL
    position.extended_by = mover_side(position)
    return _turn_of(position, next_seat(&position.rules, seat))


cdef inline void apply_action(Position* position, int action) noexcept nogil:
    """Changes the position by both halves of an action."""
    cdef Pending pending = start_action(position, action)
    cdef int top = position.stock[max(position.stock_size - 1, 0)]
    if pending.seat == NOBODY:
        return
    if pending.cause != ITS_TURN or not position.stock_size or among(top, laid_at_once(&position.rules)):
        settle(position, pending)
    else:  # the usual turn, which is one plain draw, is quicker out of the loop
        draw_card(position, &pending, top)
        _move_on(position, pending)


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


cdef inline Pending start_deal(
    Position* position, const Options* rules, const uint8_t* deck, int size, Generator generator, int first
) noexcept nogil:
    """The first half of a deal. Each seat is then dealt its six, replaces any automatic safeties, and `first` draws."""
    cdef int card
    clear_position(position, rules)
    position.generator = generator if rules.reshuffle else 0
    for card in range(KINDS):
        position.hidden[card] = position.unplayed[card] = copies(card, rules.short_deck)
    _stack(position, deck, size)
    return Pending(0, DEALT, HAND_SIZE, NO_CARD, first)


cdef inline void deal_deck(
    Position* position, const Options* rules, const uint8_t* deck, int size, Generator generator, int first
) noexcept nogil:
    """Deals a deck as it lies, and gives seat `first` its turn."""
    settle(position, start_deal(position, rules, deck, size, generator, first))


cdef inline void deal_cards(Position* position, const Options* rules, Generator generator, int first) noexcept nogil:
    """Shuffle and deal. Reshuffles carry on with the same generator."""
    cdef uint8_t deck[DECK_SIZE]
    cdef int size = fill_deck(deck, rules.short_deck)
    shuffle(deck, size, &generator)
    deal_deck(position, rules, deck, size, generator, first)
