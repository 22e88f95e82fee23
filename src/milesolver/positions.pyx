"""Positions that users describe, checked and packed. `legal_moves` is here because it takes one."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from common.chance cimport Generator, shuffle
from common.returns cimport NOBODY

from .cards cimport name_of, read_card, read_cards
from .cars cimport Car, check_car, check_copies, read_cars, read_goal, read_rules, wrap_car
from .kernel.rules.actions cimport HAZARD_KINDS
from .kernel.rules.car cimport PackedCar
from .kernel.rules.deck cimport (
    DECK_SIZE, FIRST_HAZARD, FIRST_REMEDY, HAND_SIZE, HAZARDS, KINDS, among, copies, count_in, kinds_in, miles_of,
    with_card,
)
from .kernel.rules.faults cimport driven_miles
from .kernel.rules.game cimport (
    DRAWING, EXTENDING, OVER, PLAYING, RESPONDING, Position, clear_position, deal_deck, give, has_arrived, is_drawn,
    mover_side, nearest_side,
)
from .kernel.rules.options cimport EXTENDED_GOAL, MAX_SIDES, Options, laid_at_once, side_of
from .moves cimport Move, legal_action, list_moves, move_of

from _cardkit.arguments import checked_seed, whole_number
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.wording import counted, quoted
from milesolver._history import unseen as _unseen
from milesolver._core.cards import to_cards
from milesolver._core.cars import automatic_cards, full_deck
from milesolver._kinds import Phase
from milesolver._text.notation import listed
from milesolver._rules import THOUSAND_MILER, checked_rules


def legal_moves(hand, car, opponents, rules=THOUSAND_MILER, *, goal=None):
    """Return every play and discard of a hand of 1 to 7 cards, in the order of `State.legal_moves`.

    It needs no game. The mover is side 0, and `opponents` is the other car or cars. Give `goal=1000` for an extended
    trip. Raises `PositionError` if the rules or the deck cannot produce these cards and cars.

    >>> [str(move) for move in legal_moves("75, 100, stop", Car(300, "rolling", limited=True), Car(50, "rolling"))]
    ['play 75', 'play stop @1', 'discard 75', 'discard 100', 'discard stop']
    """
    cdef Position position
    _set_turn(&position, hand, car, opponents, rules, goal)
    return list_moves(&position)


def refusals(hand, car, opponents, rules=THOUSAND_MILER, *, goal=None):
    """Each play of a card in hand that is not allowed, with the reason. It takes what `legal_moves` takes."""
    cdef Position position
    cdef Move move
    cdef int action
    _set_turn(&position, hand, car, opponents, rules, goal)
    reasons = {}
    for action in range(KINDS + HAZARD_KINDS * (position.rules.sides - 2)):
        move = move_of(&position, action)
        if count_in(position.hands[0], move._card):
            try:
                legal_action(&position, move)
            except IllegalMoveError as error:
                reasons[move] = str(error)
    return reasons


cdef int _set_turn(Position* position, hand, car, opponents, rules, goal) except -1:
    """Fill in as much of a position as the legal moves of a turn depend on."""
    cdef int counts[KINDS]
    cdef int side
    _clear(position, rules, counts)
    position.goal = read_goal(&position.rules, goal)
    if type(car) is Car and type(opponents) is Car and position.rules.sides == 2:
        position.cars[0], position.cars[1] = (<Car>car).packed, (<Car>opponents).packed
    else:
        if type(opponents) is Car:
            opponents = (opponents,)
        elif type(opponents) not in (list, tuple) or len(opponents) >= MAX_SIDES:
            opponents = listed("opponents", opponents)
        read_cars((car, *opponents), position.cars, position.rules.sides, position.rules.sides)
    for side in range(position.rules.sides):
        check_car(&position.cars[side], side, &position.rules, position.goal, False)
    _set_hand(position, 0, hand, counts)
    return check_copies(counts, position.cars, position.rules.sides, position.rules.short_deck)


cdef bytes _dealt_hand(seat, hand, int* counts):
    cdef bytes cards = _count(read_cards(hand), counts)
    if len(cards) != HAND_SIZE:
        raise PositionError(f"seat {seat} has {counted(len(cards), 'card')}; each is dealt {HAND_SIZE}")
    return cards


cdef bytes set_deal(Position* position, rules, hands, Generator generator, first):
    """Deal any hands that are given, and shuffle the rest as `deal_cards` does. Returns the deck as it was dealt."""
    cdef int counts[KINDS]
    cdef uint8_t rest[DECK_SIZE]
    cdef int card, size = 0
    cdef list given = []
    _clear(position, rules, counts)
    cdef Options options = position.rules
    if hands is not None:
        for seat, hand in enumerate(_by_seat(position, hands)):
            given.append(None if hand is None else _dealt_hand(seat, hand, counts))
        check_copies(counts, position.cars, options.sides, options.short_deck)
    for card in range(KINDS):
        memset(&rest[size], card, copies(card, options.short_deck) - counts[card])
        size += copies(card, options.short_deck) - counts[card]
    shuffle(rest, size, &generator)
    cdef bytes deck = b"", stock = rest[:size]
    for hand in given:
        if hand is None:
            hand, stock = stock[:HAND_SIZE], stock[HAND_SIZE:]
        deck += hand
    deck += stock
    deal_deck(position, &options, deck, len(deck), generator, _index("first", first, options.players))
    return deck


cdef bytes set_opening(Position* position, rules, hands, stock, seed, first):
    """Returns the deck as it was dealt."""
    cdef int counts[KINDS]
    cdef int card
    cdef bytes deck = b""
    _clear(position, rules, counts)
    cdef Options options = position.rules
    for seat, hand in enumerate(_by_seat(position, hands)):
        deck += _dealt_hand(seat, hand, counts)
    deck += _count(read_cards(stock), counts)
    check_copies(counts, position.cars, options.sides, options.short_deck)
    for card in range(KINDS):
        if counts[card] < copies(card, options.short_deck):
            raise PositionError(
                f"the whole deck must be named: it has {copies(card, options.short_deck)} of {name_of(card)}, "
                f"not {counts[card]}"
            )
    deal_deck(position, &options, deck, len(deck), checked_seed(seed), _index("first", first, options.players))
    return deck


cdef int set_position(Position* position, object rules, dict fields) except -1:
    """Sets any position in any phase, from the fields of a stored state."""
    cdef int counts[KINDS]
    _clear(position, rules, counts)
    position.phase = list(Phase).index(fields["phase"])
    if position.phase == OVER and fields["to_move"] is None:
        position.to_move = NOBODY
    else:
        position.to_move = _index("to_move", fields["to_move"], position.rules.players)
    seed = checked_seed(fields["seed"])
    position.generator = seed if position.rules.reshuffle else 0
    most_turns = position.rules.max_turns - (position.phase in (PLAYING, DRAWING)) if rules.reshuffle else 0
    position.turns = _index("turns", fields["turns"], most_turns + 1)

    read_cars(fields["cars"], position.cars, position.rules.sides, position.rules.sides)
    _set_goal(position, fields["goal"], fields["extended_by"])
    _check_cars(position)
    _set_cards(position, fields["hands"], read_cards(fields["stock"]), read_cards(fields["discards"]), counts)
    _set_attack(position, fields["attack"])
    _set_reshuffled(position, read_cards(fields.get("reshuffled") or ()))
    _set_taken(position, fields.get("taken"))
    if position.phase == DRAWING and not position.rules.draw_discard:
        raise PositionError("there is no phase draw unless the rules let the top discard be taken")
    if position.phase == DRAWING and not position.discard_count:
        raise PositionError("there is no phase draw without a discard to take")
    if fields["drawn"] is not None:
        position.drawn = read_card(fields["drawn"])
        if position.phase != PLAYING or not count_in(position.hands[position.to_move], position.drawn):
            raise PositionError(
                f"the drawn card, {name_of(position.drawn)}, is not in the hand of a seat in phase play"
            )
    return _check_ending(position) if position.phase == OVER else 0


cdef int set_seen_position(Position* position, object rules, dict fields) except -1:
    """A position that agrees with the fields of a stored view. The unseen cards are put wherever there is room."""
    hand, discards, played = [to_cards(fields[name]) for name in ("hand", "discards", "played")]
    seat = _index("seat", fields["seat"], rules.players)
    sizes = [_index("a hand size", size, HAND_SIZE + 2) for size in listed("hand sizes", fields["hand_sizes"])]
    if len(sizes) != rules.players or sizes[seat] != len(hand):
        raise PositionError(f"the hand sizes {quoted(sizes)} do not fit {rules.players} players and this hand")
    if fields["drawn"] is not None and fields["to_move"] != seat:
        raise PositionError("a view shows the drawn card only to the seat that drew it")
    unseen = _unseen.unseen_cards(full_deck(rules), fields["cars"], hand, discards, played)
    taken = () if fields.get("taken") is None else list(map(to_cards, listed("taken", fields["taken"])))
    set_position(position, rules, fields | _unseen.dealt_out(unseen, automatic_cards(rules), seat, hand, sizes, taken))
    if whole_number("stock_size", fields["stock_size"], 0, error=PositionError) != position.stock_size:
        raise PositionError(f"the cards leave {position.stock_size} for the stock, not {quoted(fields['stock_size'])}")
    return 0


cdef tuple set_table(Position* position, rules, hand, cars, discards, played, stock_size, goal, extended_by, phase):
    """Fill in a position from what seat 0 sees at a real table, on its turn. Returns the cards guessed as played."""
    guessed = ()
    hand, discards, cars = to_cards(hand), to_cards(discards), listed("cars", cars)
    if not cars:
        raise PositionError("there are no cars: list your own, then each other side's")
    extended = extended_by is not None and checked_rules(rules).extension
    _set_turn(position, hand, cars[0], cars[1:], rules, <object>EXTENDED_GOAL if extended else goal)
    deck, automatic = full_deck(rules), automatic_cards(rules)
    if stock_size is not None:
        stock_size = whole_number("stock_size", stock_size, 0, error=PositionError)
    if played is None:
        driven = [_as_driven(position.cars[side], &position.rules) for side in range(position.rules.sides)]
        played = _unseen.likely_played(rules, driven, _unseen.unseen_cards(deck, cars, hand, discards), stock_size)
        guessed = tuple(sorted(to_cards(_unseen.guessed_among(played, driven))))
    unseen = _unseen.unseen_cards(deck, cars, hand, discards, to_cards(played))
    sizes = [len(hand), *_unseen.other_hand_sizes(unseen, automatic, rules.players - 1)]
    fields = dict(cars=cars, discards=discards, goal=goal, extended_by=extended_by)
    fields.update(phase=turn_phase(phase), to_move=0, drawn=None, attack=None, turns=0)
    set_position(position, rules, fields | _unseen.dealt_out(unseen, automatic, 0, hand, sizes))
    if stock_size not in (None, position.stock_size):
        raise PositionError(f"the cards leave {position.stock_size} for the stock, not {stock_size}")
    return guessed


cdef Car _as_driven(PackedCar car, const Options* rules):
    car.miles = driven_miles(&car, rules)
    return wrap_car(&car)


cdef object turn_phase(object phase):
    if not isinstance(phase, str) or phase not in (Phase.PLAY, Phase.DRAW):
        raise PositionError(f"a position is built in phase play or draw, not {quoted(phase)}")
    return Phase(phase)


cdef int set_series(Position* position, object series) except -1:
    position.target = 0 if series is None else series.target
    for side in range(position.rules.sides):
        position.totals[side] = 0 if series is None else series.totals[side]
    return 0


cdef int _index(str name, object value, int count) except -1:
    return whole_number(name, value, 0, count - 1, error=PositionError)


cdef int _clear(Position* position, object rules, int* counts) except -1:
    cdef Options options
    read_rules(rules, &options)
    clear_position(position, &options)
    memset(counts, 0, KINDS * sizeof(int))
    return 0


cdef bytes _count(bytes cards, int* counts):
    cdef unsigned char card
    for card in cards:
        counts[card] += 1
    return cards


cdef list _by_seat(const Position* position, object hands):
    cdef list items = listed("hands", hands)
    if len(items) != position.rules.players:
        raise PositionError(f"got {counted(len(items), 'hand')}, but these rules have {position.rules.players} players")
    return items


cdef int _set_hand(Position* position, int seat, object hand, int* counts) except -1:
    cdef bytes cards = _count(read_cards(hand), counts)
    cdef unsigned char card
    if position.phase == PLAYING and seat == position.to_move:
        if not 1 <= len(cards) <= HAND_SIZE + 1:
            raise PositionError(f"the hand to move has {len(cards)} cards; it must have 1 to {HAND_SIZE + 1}")
    elif len(cards) > HAND_SIZE:
        raise PositionError(f"seat {seat} has {len(cards)} cards; between turns a hand has at most {HAND_SIZE}")
    for card in cards:
        _check_loose(position, card, "a hand")
        give(position, seat, card)
    return 0


cdef int _check_loose(const Position* position, int card, str place) except -1:
    if among(card, laid_at_once(&position.rules)):
        raise PositionError(
            f"{name_of(card)} cannot be in {place}: these rules lay safeties automatically, unlike Mille Bornes"
        )
    return 0


cdef int _set_cards(Position* position, object hands, bytes stock, bytes discards, int* counts) except -1:
    cdef int card, place, side, driven = 0, played = 0
    for seat, hand in enumerate(_by_seat(position, hands)):
        _set_hand(position, seat, hand, counts)
    _count(stock, counts)
    for card in range(KINDS):
        position.hidden[card] = counts[card]
    _count(discards, counts)
    check_copies(counts, position.cars, position.rules.sides, position.rules.short_deck)
    for card in range(KINDS):
        position.unplayed[card] = counts[card]

    position.stock_size, position.discard_count = len(stock), len(discards)
    for place in range(position.stock_size):
        position.stock[position.stock_size - 1 - place] = stock[place]
    for place in range(position.discard_count):
        position.discards[place] = discards[place]
        _check_loose(position, discards[place], "the discards")

    for side in range(position.rules.sides):
        driven += driven_miles(&position.cars[side], &position.rules)
    for card in range(FIRST_REMEDY):
        played += miles_of(card) * (copies(card, False) - counts[card])
    if driven > played:
        raise PositionError(f"the cars have driven {driven} miles, but the mileage cards played come to {played}")
    return 0


cdef int _set_reshuffled(Position* position, bytes cards) except -1:
    cdef unsigned char card
    if cards and not (position.rules.reshuffle and len(cards) >= position.stock_size):
        raise PositionError("the stock cannot have come from the cards that are given as reshuffled")
    for card in cards:
        _check_loose(position, card, "a reshuffle")
        if position.reshuffled[card] == copies(card, position.rules.short_deck):
            raise PositionError(f"more of {name_of(card)} are given as reshuffled than the deck has")
        position.reshuffled[card] += 1
    return 0


cdef int _set_taken(Position* position, object taken) except -1:
    cdef unsigned char card
    cdef int seat
    for seat, cards in enumerate(() if taken is None else _by_seat(position, taken)):
        for card in read_cards(cards):
            if not position.rules.draw_discard:
                raise PositionError("these rules let no discard be taken")
            if count_in(position.taken[seat], card) == count_in(position.hands[seat], card):
                raise PositionError(f"seat {seat} does not hold the {name_of(card)} that it is said to have taken")
            position.taken[seat] = with_card(position.taken[seat], card)
    return 0


cdef int _set_goal(Position* position, object goal, object extended_by) except -1:
    cdef int side
    position.goal = read_goal(&position.rules, goal)
    if extended_by is None:
        if position.goal == position.rules.goal:
            return 0
        callers = [side for side in range(position.rules.sides) if position.cars[side].miles >= position.rules.goal]
        if len(callers) != 1:
            raise PositionError(f"the goal is {position.goal}, so say which side extended the trip (extended_by)")
        extended_by = callers[0]

    position.extended_by = _index("extended_by", extended_by, position.rules.sides)
    if not position.rules.extension:
        raise PositionError(f"side {position.extended_by} cannot have extended the trip: these rules have no extension")
    if goal is not None and position.goal != EXTENDED_GOAL:
        raise PositionError(f"an extended trip has a goal of {EXTENDED_GOAL}, not {position.goal}")
    if position.cars[position.extended_by].miles < position.rules.goal:
        raise PositionError(
            f"side {position.extended_by} cannot have extended the trip short of {position.rules.goal} miles"
        )
    position.goal = EXTENDED_GOAL
    return 0


cdef int _check_cars(Position* position) except -1:
    """Refuse cars that cannot be. Only the winner, or the side that may extend, is at the goal."""
    cdef int side, arrived = NOBODY
    if position.phase == EXTENDING:
        arrived = mover_side(position)
        if (not position.rules.extension or position.extended_by != NOBODY
                or position.cars[arrived].miles != position.goal):
            raise PositionError("phase extend needs the mover's car at a goal that can still be extended")
    elif position.phase == OVER:
        for side in range(position.rules.sides):
            if has_arrived(position, side):
                arrived = position.winner = side
    for side in range(position.rules.sides):
        check_car(&position.cars[side], side, &position.rules, position.goal, side == arrived)
    return 0


cdef int _set_attack(Position* position, object attack) except -1:
    if (attack is not None) != (position.phase == RESPONDING):
        raise PositionError("there is an attack to answer in phase respond, and in no other")
    if attack is None:
        return 0
    if position.rules.auto_safeties:
        raise PositionError("there is no phase respond when safeties are laid automatically")
    position.attacker, position.hazard = _index("the attacker", attack[0], position.rules.players), read_card(attack[1])
    if side_of(&position.rules, position.attacker) == mover_side(position):
        raise PositionError(f"seat {position.to_move} cannot answer an attack by its own side")
    if not among(position.hazard, HAZARDS & position.cars[mover_side(position)].troubles << FIRST_HAZARD):
        raise PositionError(f"the car attacked does not have the hazard {name_of(position.hazard)}")
    return 0


cdef int _check_ending(Position* position) except -1:
    cdef int seat
    cdef bint cards_left = position.stock_size or position.rules.reshuffle and position.discard_count
    if position.to_move != NOBODY:
        raise PositionError(f"the hand is over, so seat {position.to_move} cannot be to move")
    for seat in range(position.rules.players if position.rules.play_out or position.rules.reshuffle else 0):
        cards_left = cards_left or kinds_in(position.hands[seat])
    if position.winner == NOBODY and cards_left and not (position.rules.reshuffle and is_drawn(position)):
        raise PositionError("the hand cannot be over: no car is at the goal, and play could go on")
    if position.winner == NOBODY:
        position.winner = nearest_side(position)
    return 0
