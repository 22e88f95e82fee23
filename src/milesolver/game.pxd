"""A whole position, and how an action changes it. Nothing here allocates, or checks that an action is legal."""

from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from common.bits cimport bit
from common.chance cimport Generator, shuffle

from .actions cimport COUP_FOURRE, DISCARDS, EXTEND, FINISH, PASS, Actions, card_of, target_of, turn_actions
from .car cimport (
    EXTENDED_GOAL, MAX_SEATS, MAX_SIDES, NOBODY, STOPPED, Options, PackedCar, drive, mend, protect, seat_after, side_of,
)
from .deck cimport (
    DECK_SIZE, FIRST_HAZARD, FIRST_REMEDY, FIRST_SAFETY, HAND_SIZE, KINDS, MILES_25, MILES_50, MILES_75, MILES_100,
    MILES_200, NO_CARD, SAFETIES, Hand, among, copies, kinds_in, only, safety_against, with_card, without_card,
)
from .scoring cimport Sheet, score_side, total

cdef enum:
    PLAYING, RESPONDING, EXTENDING, OVER

# Whatever does not apply is 0, NOBODY or NO_CARD, so equal positions are equal bytes up to `drawn`.
cdef struct Game:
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


cdef inline int mover_side(const Game* game) noexcept nogil:
    return side_of(&game.rules, game.to_move)


cdef inline Actions legal_actions(const Game* game) noexcept nogil:
    if game.phase == PLAYING:
        return turn_actions(&game.rules, game.goal, game.cars, mover_side(game), kinds_in(game.hands[game.to_move]))
    if game.phase == RESPONDING:
        if among(safety_against(game.hazard), kinds_in(game.hands[game.to_move])):
            return bit(COUP_FOURRE) | bit(PASS)
        return bit(PASS)
    return bit(FINISH) | bit(EXTEND) if game.phase == EXTENDING else 0


cdef inline Sheet sheet_of(const Game* game, int side) noexcept nogil:
    """A side's score so far. An extension pays nobody until the hand is over."""
    cdef int extended_by = game.extended_by if game.phase == OVER else NOBODY
    return score_side(game.cars, game.rules.sides, side, game.winner, game.stock_size == 0, extended_by)


cdef inline double side_return(const Game* game, int side) noexcept nogil:
    """What a finished hand is worth to each seat of a side."""
    cdef int other, own = 0, others = 0
    if not game.rules.scoring:
        return 0 if game.winner == NOBODY else 1 if game.winner == side else -1.0 / (game.rules.sides - 1)
    for other in range(game.rules.sides):
        if other == side:
            own = total(sheet_of(game, other))
        else:
            others += total(sheet_of(game, other))
    return own - <double>others / (game.rules.sides - 1)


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


cdef inline bint is_drawn(const Game* game) noexcept nogil:
    """The ruling that ends a game with reshuffles, which could otherwise go on for ever."""
    cdef int side
    if game.turns >= game.rules.max_turns:
        return True
    for side in range(game.rules.sides):
        if adds_up(
            game.goal - game.cars[side].miles, game.unplayed, game.rules.max_two_hundreds - game.cars[side].two_hundreds
        ):
            return False
    return True


cdef inline void give(Game* game, int seat, int card) noexcept nogil:
    game.hands[seat] = with_card(game.hands[seat], card)
    game.hand_sizes[seat] += 1


cdef inline void _release(Game* game, int seat, int card) noexcept nogil:
    game.hands[seat] = without_card(game.hands[seat], card)
    game.hand_sizes[seat] -= 1
    game.hidden[card] -= 1


cdef inline void _lay_safety(Game* game, int seat, int safety, bint is_coup) noexcept nogil:
    cdef PackedCar* car = &game.cars[side_of(&game.rules, seat)]
    _release(game, seat, safety)
    game.unplayed[safety] -= 1
    car.coups += is_coup
    protect(car, safety, game.rules.roll_after_remedy and not game.rules.safety_restarts and not is_coup)


cdef inline void _stack(Game* game, const uint8_t* cards, int count) noexcept nogil:
    """Make a stock of cards in drawing order."""
    cdef int place
    for place in range(count):
        game.stock[count - 1 - place] = cards[place]
    game.stock_size = count


cdef inline void _reshuffle(Game* game) noexcept nogil:
    shuffle(game.discards, game.discard_count, &game.generator)
    _stack(game, game.discards, game.discard_count)
    memcpy(game.hidden, game.unplayed, KINDS)
    memset(game.discards, 0, game.discard_count)
    game.discard_count = 0


cdef inline int _draw(Game* game, int seat) noexcept nogil:
    """Draw a card if there is one, laying and replacing automatic safeties."""
    cdef int card
    while True:
        if game.stock_size == 0:
            if not (game.rules.reshuffle and game.discard_count):
                return NO_CARD
            _reshuffle(game)
        game.stock_size -= 1
        card = game.stock[game.stock_size]
        game.stock[game.stock_size] = 0
        give(game, seat, card)
        if not (game.rules.auto_safeties and among(card, SAFETIES)):
            return card
        _lay_safety(game, seat, card, False)


cdef inline void _end(Game* game, int winner) noexcept nogil:
    game.phase = OVER
    game.to_move = NOBODY
    game.winner = winner


cdef inline void _begin_turn(Game* game, int seat) noexcept nogil:
    """Give the turn to `seat`, or to the first after it that has a card."""
    if not (game.rules.reshuffle and is_drawn(game)):
        for _ in range(game.rules.players):
            game.drawn = _draw(game, seat)
            if game.hands[seat]:
                game.phase = PLAYING
                game.to_move = seat
                return
            seat = seat_after(&game.rules, seat)
    _end(game, NOBODY)


cdef inline void _ask_next(Game* game, int side) noexcept nogil:
    """Ask the next seat of the side attacked for a coup fourre, or play on when the attacker is reached."""
    cdef int seat = seat_after(&game.rules, game.to_move)
    while seat != game.attacker and side_of(&game.rules, seat) != side:
        seat = seat_after(&game.rules, seat)
    if seat == game.attacker:
        game.attacker, game.hazard = NOBODY, NO_CARD
        _begin_turn(game, seat_after(&game.rules, seat))
    else:
        game.phase = RESPONDING
        game.to_move = seat


cdef inline void _take_turn(Game* game, int action) noexcept nogil:
    cdef int seat = game.to_move, side = mover_side(game), card = card_of(action), target
    game.turns += game.rules.reshuffle
    if FIRST_SAFETY <= action < FIRST_HAZARD:
        _lay_safety(game, seat, card, False)
        _begin_turn(game, seat)
        return

    _release(game, seat, card)
    game.unplayed[card] -= action < DISCARDS
    if action >= DISCARDS:
        game.discards[game.discard_count] = card
        game.discard_count += 1
    elif action >= FIRST_HAZARD:
        target = target_of(&game.rules, side, action)
        game.cars[target].troubles |= only(card - FIRST_HAZARD)
        if not game.rules.auto_safeties:
            game.attacker, game.hazard = seat, card
            _ask_next(game, target)
            return
    elif action >= FIRST_REMEDY:
        mend(&game.cars[side], only(card - FIRST_REMEDY), game.rules.roll_after_remedy)
    else:
        drive(&game.cars[side], card)
        if game.cars[side].miles == game.goal:
            if game.rules.extension and game.extended_by == NOBODY:
                game.phase = EXTENDING
            else:
                _end(game, side)
            return
    _begin_turn(game, seat_after(&game.rules, seat))


cdef inline void apply_action(Game* game, int action) noexcept nogil:
    cdef int seat = game.to_move
    game.drawn = NO_CARD
    if action < COUP_FOURRE:
        _take_turn(game, action)
    elif action == PASS:
        _ask_next(game, mover_side(game))
    elif action == COUP_FOURRE:
        _lay_safety(game, seat, safety_against(game.hazard), True)
        game.attacker, game.hazard = NOBODY, NO_CARD
        _draw(game, seat)
        _begin_turn(game, seat)
    elif action == FINISH:
        _end(game, mover_side(game))
    else:
        game.goal = EXTENDED_GOAL
        game.extended_by = mover_side(game)
        _begin_turn(game, seat_after(&game.rules, seat))


cdef inline void clear_game(Game* game, const Options* rules) noexcept nogil:
    """An empty table: stopped cars and no cards."""
    cdef int side
    memset(game, 0, sizeof(Game))
    game.rules = rules[0]
    game.goal = rules.goal
    game.winner = game.extended_by = game.attacker = NOBODY
    game.hazard = game.drawn = NO_CARD
    for side in range(rules.sides):
        game.cars[side].troubles = STOPPED


cdef inline int fill_deck(uint8_t* deck, bint short_deck) noexcept nogil:
    """Write the deck in card order, and return its size."""
    cdef int card, size = 0
    for card in range(KINDS):
        memset(deck + size, card, copies(card, short_deck))
        size += copies(card, short_deck)
    return size


cdef inline void open_game(
    Game* game, const Options* rules, const uint8_t* deck, int size, Generator generator, int first
) noexcept nogil:
    """Deal a whole deck as it lies, six cards to each seat from seat 0, and give seat `first` its turn."""
    cdef int place, seat, safety, dealt = HAND_SIZE * rules.players
    clear_game(game, rules)
    game.generator = generator if rules.reshuffle else 0
    for place in range(KINDS):
        game.hidden[place] = game.unplayed[place] = copies(place, rules.short_deck)
    for place in range(dealt):
        give(game, place // HAND_SIZE, deck[place])
    _stack(game, deck + dealt, size - dealt)
    if rules.auto_safeties:
        for seat in range(rules.players):
            for safety in range(FIRST_SAFETY, FIRST_HAZARD):
                if among(safety, kinds_in(game.hands[seat])):
                    _lay_safety(game, seat, safety, False)
                    _draw(game, seat)
    _begin_turn(game, first)


cdef inline void deal_game(Game* game, const Options* rules, Generator generator, int first) noexcept nogil:
    """Shuffle and deal. Reshuffles carry on with the same generator."""
    cdef uint8_t deck[DECK_SIZE]
    cdef int size = fill_deck(deck, rules.short_deck)
    shuffle(deck, size, &generator)
    open_game(game, rules, deck, size, generator, first)
