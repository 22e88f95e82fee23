"""Positions that users describe, checked and packed. `legal_moves` is here because it takes one."""

from libc.string cimport memset

from .actions cimport DISCARDS
from .car cimport EXTENDED_GOAL, NOBODY, Options, side_of
from .cards cimport name_of, read_card, read_cards
from .cars cimport Car, check_car, check_copies, read_cars, read_goal, read_rules
from .deck cimport (
    FIRST_HAZARD, FIRST_REMEDY, HAND_SIZE, HAZARDS, KINDS, SAFETIES, among, copies, count_in, kinds_in, miles_of,
)
from .game cimport (
    EXTENDING, OVER, PLAYING, RESPONDING, Game, clear_game, give, is_drawn, mover_side, open_game,
)
from .moves cimport Move, legal_action, list_moves, move_of

from _cardkit.arguments import checked_seed, whole_number
from _cardkit.errors import IllegalMoveError, PositionError, counted
from milesolver._kinds import Phase
from milesolver._notation import listed
from milesolver._rules import THOUSAND_MILER


def legal_moves(hand, car, opponents, rules=THOUSAND_MILER, *, goal=None):
    """Every play and discard of a hand of 1 to 7 cards. The mover is side 0, and its opponents sides 1 and 2."""
    cdef Game game
    _set_turn(&game, hand, car, opponents, rules, goal)
    return list_moves(&game)


def refusals(hand, car, opponents, rules=THOUSAND_MILER, *, goal=None):
    """The other half of `legal_moves`: each play of a card in hand that is not allowed, with the reason."""
    cdef Game game
    cdef Move move
    cdef int action
    _set_turn(&game, hand, car, opponents, rules, goal)
    reasons = {}
    for action in range(DISCARDS if game.rules.sides == 3 else KINDS):
        move = move_of(&game, action)
        if count_in(game.hands[0], move._card):
            try:
                legal_action(&game, move)
            except IllegalMoveError as error:
                reasons[move] = str(error)
    return reasons


cdef int _set_turn(Game* game, hand, car, opponents, rules, goal) except -1:
    """Only what a turn's moves depend on."""
    cdef int counts[KINDS]
    cdef int side
    _clear(game, rules, counts)
    game.goal = read_goal(&game.rules, goal)
    cars = [car, opponents] if isinstance(opponents, Car) else [car, *listed("opponents", opponents)]
    read_cars(cars, game.cars, game.rules.sides, game.rules.sides)
    for side in range(game.rules.sides):
        check_car(&game.cars[side], side, &game.rules, game.goal, False)
    _set_hand(game, 0, hand, counts)
    return check_copies(counts, game.cars, game.rules.sides, game.rules.short_deck)


cdef int set_opening(Game* game, object rules, object hands, object stock, object seed) except -1:
    cdef int counts[KINDS]
    cdef int card
    cdef bytes deck = b""
    _clear(game, rules, counts)
    cdef Options options = game.rules
    for seat, hand in enumerate(_by_seat(game, hands)):
        cards = _count(read_cards(hand), counts)
        if len(cards) != HAND_SIZE:
            raise PositionError(f"seat {seat} has {counted(len(cards), 'card')}; each is dealt {HAND_SIZE}")
        deck += cards
    deck += _count(read_cards(stock), counts)
    check_copies(counts, game.cars, options.sides, options.short_deck)
    for card in range(KINDS):
        if counts[card] < copies(card, options.short_deck):
            raise PositionError(
                f"the whole deck must be named: it has {copies(card, options.short_deck)} of {name_of(card)}, "
                f"not {counts[card]}"
            )
    open_game(game, &options, deck, len(deck), checked_seed(seed), 0)
    return 0


cdef int set_position(Game* game, object rules, dict fields) except -1:
    """Any position in any phase, from the fields of a stored state."""
    cdef int counts[KINDS]
    _clear(game, rules, counts)
    game.phase = list(Phase).index(fields["phase"])
    if game.phase == OVER and fields["to_move"] is None:
        game.to_move = NOBODY
    else:
        game.to_move = _index("to_move", fields["to_move"], game.rules.players)
    seed = checked_seed(fields["seed"])
    game.generator = seed if game.rules.reshuffle else 0
    most_turns = game.rules.max_turns - (game.phase == PLAYING) if game.rules.reshuffle else 0
    game.turns = _index("turns", fields["turns"], most_turns + 1)

    read_cars(fields["cars"], game.cars, game.rules.sides, game.rules.sides)
    _set_goal(game, fields["goal"], fields["extended_by"])
    _check_cars(game)
    _set_cards(game, fields["hands"], read_cards(fields["stock"]), read_cards(fields["discards"]), counts)
    _set_attack(game, fields["attack"])
    if fields["drawn"] is not None:
        game.drawn = read_card(fields["drawn"])
        if game.phase != PLAYING or not count_in(game.hands[game.to_move], game.drawn):
            raise PositionError(f"the drawn card, {name_of(game.drawn)}, is not in the hand of a seat in phase play")
    return _check_ending(game) if game.phase == OVER else 0


cdef int _index(str name, object value, int count) except -1:
    return whole_number(name, value, 0, count - 1, error=PositionError)


cdef int _clear(Game* game, object rules, int* counts) except -1:
    cdef Options options
    read_rules(rules, &options)
    clear_game(game, &options)
    memset(counts, 0, KINDS * sizeof(int))
    return 0


cdef bytes _count(bytes cards, int* counts):
    cdef unsigned char card
    for card in cards:
        counts[card] += 1
    return cards


cdef list _by_seat(const Game* game, object hands):
    cdef list items = listed("hands", hands)
    if len(items) != game.rules.players:
        raise PositionError(f"got {counted(len(items), 'hand')}, but these rules have {game.rules.players} players")
    return items


cdef int _set_hand(Game* game, int seat, object hand, int* counts) except -1:
    cdef bytes cards = _count(read_cards(hand), counts)
    cdef unsigned char card
    if game.phase == PLAYING and seat == game.to_move:
        if not 1 <= len(cards) <= HAND_SIZE + 1:
            raise PositionError(f"the hand to move has {len(cards)} cards; it must have 1 to {HAND_SIZE + 1}")
    elif len(cards) > HAND_SIZE:
        raise PositionError(f"seat {seat} has {len(cards)} cards; between turns a hand has at most {HAND_SIZE}")
    for card in cards:
        _check_loose(game, card, "a hand")
        give(game, seat, card)
    return 0


cdef int _check_loose(const Game* game, int card, str place) except -1:
    if game.rules.auto_safeties and among(card, SAFETIES):
        raise PositionError(
            f"{name_of(card)} cannot be in {place}: these rules lay safeties automatically, unlike Mille Bornes"
        )
    return 0


cdef int _set_cards(Game* game, object hands, bytes stock, bytes discards, int* counts) except -1:
    cdef int card, place, side, driven = 0, played = 0
    for seat, hand in enumerate(_by_seat(game, hands)):
        _set_hand(game, seat, hand, counts)
    _count(stock, counts)
    for card in range(KINDS):
        game.hidden[card] = counts[card]
    _count(discards, counts)
    check_copies(counts, game.cars, game.rules.sides, game.rules.short_deck)
    for card in range(KINDS):
        game.unplayed[card] = counts[card]

    game.stock_size, game.discard_count = len(stock), len(discards)
    for place in range(game.stock_size):
        game.stock[game.stock_size - 1 - place] = stock[place]
    for place in range(game.discard_count):
        game.discards[place] = discards[place]
        _check_loose(game, discards[place], "the discards")

    for side in range(game.rules.sides):
        driven += game.cars[side].miles
    for card in range(FIRST_REMEDY):
        played += miles_of(card) * (copies(card, False) - counts[card])
    if driven > played:
        raise PositionError(f"the cars have {driven} miles, but the mileage cards played come to {played}")
    return 0


cdef int _set_goal(Game* game, object goal, object extended_by) except -1:
    cdef int side
    game.goal = read_goal(&game.rules, goal)
    if extended_by is None:
        if game.goal == game.rules.goal:
            return 0
        callers = [side for side in range(game.rules.sides) if game.cars[side].miles >= game.rules.goal]
        if len(callers) != 1:
            raise PositionError(f"the goal is {game.goal}, so say which side extended the trip (extended_by)")
        extended_by = callers[0]

    game.extended_by = _index("extended_by", extended_by, game.rules.sides)
    if not game.rules.extension:
        raise PositionError(f"side {game.extended_by} cannot have extended the trip: these rules have no extension")
    if goal is not None and game.goal != EXTENDED_GOAL:
        raise PositionError(f"an extended trip has a goal of {EXTENDED_GOAL}, not {game.goal}")
    if game.cars[game.extended_by].miles < game.rules.goal:
        raise PositionError(f"side {game.extended_by} cannot have extended the trip short of {game.rules.goal} miles")
    game.goal = EXTENDED_GOAL
    return 0


cdef int _check_cars(Game* game) except -1:
    """Only the winner, or the side that may extend, is at the goal."""
    cdef int side, arrived = NOBODY
    if game.phase == EXTENDING:
        arrived = mover_side(game)
        if not game.rules.extension or game.extended_by != NOBODY or game.cars[arrived].miles != game.goal:
            raise PositionError("phase extend needs the mover's car at a goal that can still be extended")
    elif game.phase == OVER:
        for side in range(game.rules.sides):
            if game.cars[side].miles == game.goal:
                arrived = game.winner = side
    for side in range(game.rules.sides):
        check_car(&game.cars[side], side, &game.rules, game.goal, side == arrived)
    return 0


cdef int _set_attack(Game* game, object attack) except -1:
    if (attack is not None) != (game.phase == RESPONDING):
        raise PositionError("there is an attack to answer in phase respond, and in no other")
    if attack is None:
        return 0
    if game.rules.auto_safeties:
        raise PositionError("there is no phase respond when safeties are laid automatically")
    game.attacker, game.hazard = _index("the attacker", attack[0], game.rules.players), read_card(attack[1])
    if side_of(&game.rules, game.attacker) == mover_side(game):
        raise PositionError(f"seat {game.to_move} cannot answer an attack by its own side")
    if not among(game.hazard, HAZARDS & game.cars[mover_side(game)].troubles << FIRST_HAZARD):
        raise PositionError(f"the car attacked does not have the hazard {name_of(game.hazard)}")
    return 0


cdef int _check_ending(const Game* game) except -1:
    cdef int seat
    cdef bint cards_left = game.stock_size or game.rules.reshuffle and game.discard_count
    if game.to_move != NOBODY:
        raise PositionError(f"the hand is over, so seat {game.to_move} cannot be to move")
    for seat in range(game.rules.players):
        cards_left = cards_left or kinds_in(game.hands[seat])
    if game.winner == NOBODY and cards_left and not (game.rules.reshuffle and is_drawn(game)):
        raise PositionError("the hand cannot be over: no car is at the goal, and play could go on")
    return 0
