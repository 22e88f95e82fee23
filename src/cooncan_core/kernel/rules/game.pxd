"""The rules of play: a position, its legal moves, and what a move does."""

from libc.stdint cimport int8_t, uint8_t, uint64_t

from common.bits cimport bit, count_bits, lowest_index, without_lowest
from common.chance cimport Generator, shuffle
from common.returns cimport NOBODY, winner_takes_all

from .deck cimport DECK_SIZE, NO_CARD, Cards, completers
from .options cimport Options
from .tables cimport MAX_TABLES, Table, TableList, add_table, empty_list, fitting, is_settled, list_tables, same_table

cdef enum:
    MAX_PLAYERS = 4
    MAX_STOCK = 26  # two hands of seven
    UNSEEN = -2  # a gift that was made out of this seat's sight
    # A table is one pass, or leaves eight cards at most to discard or push onto three seats. Then forces and decline.
    MAX_MOVES = MAX_TABLES * 8 * MAX_PLAYERS + MAX_PLAYERS

cdef enum:  # kinds of move
    GIVE, DISCARD, HIT, OUT, PASS, FORCE, DECLINE

cdef enum:  # phases
    EXCHANGE, DRAWN, OFFERED, FORCED, OVER

cdef enum Fault:
    LEGAL, WRONG_PHASE, NOT_IN_HAND, LAYS_UNHELD, LIFTS_TABLE, LEAVES_UPCARD, GIVES_LAID, KEEPS_CARDS, NO_SUCH_SEAT
    DOES_NOT_FIT

cdef struct Play:
    Table table  # the mover's, afterwards; empty for a give, a force and a decline
    int8_t kind, card, target

# There is no padding before `rules`, and unused fields keep one value, so equal positions have equal bytes up to there.
cdef struct Position:
    Cards[MAX_PLAYERS] hands
    Table[MAX_PLAYERS] tables
    Cards dead
    uint8_t[MAX_STOCK] stock  # the top card last
    int8_t[MAX_PLAYERS] gifts  # by giver; after the exchange they are only a memory
    int8_t stock_size, upcard, phase, to_move, giver, winner
    Options rules


cdef inline int next_seat(const Position* position, int seat) noexcept nogil:
    return 0 if seat + 1 == position.rules.players else seat + 1


cdef inline int previous_seat(const Position* position, int seat) noexcept nogil:
    return (seat if seat else position.rules.players) - 1


cdef inline int cards_in_hand(const Position* position, int seat) noexcept nogil:
    """The size of a seat's hand. Everyone knows it, since hand and table always make a holding."""
    return 0 if seat == position.winner else position.rules.hand_size - count_bits(position.tables[seat].cards)


cdef inline Cards tabled_cards(const Position* position) noexcept nogil:
    return position.tables[0].cards | position.tables[1].cards | position.tables[2].cards | position.tables[3].cards


cdef inline Cards upcard_mask(const Position* position) noexcept nogil:
    return 0 if position.upcard == NO_CARD else bit(position.upcard)


cdef inline bint allows(const Position* position, int kind) noexcept nogil:
    """Whether the phase has this kind of move."""
    if kind == GIVE:
        return position.phase == EXCHANGE
    if position.phase == DRAWN:
        return kind != DECLINE and (kind != FORCE or position.rules.force_drawn)
    if position.phase == OFFERED:
        return kind != PASS
    return position.phase == FORCED and (kind == DISCARD or kind == OUT)


cdef inline bint lays_table(int kind) noexcept nogil:
    return DISCARD <= kind <= PASS


cdef inline Cards pushable(const Position* position, int target) noexcept nogil:
    """The cards that the mover could push onto this seat's table."""
    return fitting(position.tables[target]) * (target != position.to_move)  # a branch here is a coin toss


cdef inline Fault find_fault(const Position* position, Play play) noexcept nogil:
    if not allows(position, play.kind):
        return WRONG_PHASE
    cdef Cards hand = position.hands[position.to_move], table = position.tables[position.to_move].cards
    cdef Cards taken = 0 if play.kind == PASS else upcard_mask(position), laid = play.table.cards
    cdef Cards given = 0 if play.card == NO_CARD else bit(play.card)
    if given & ~hand or (play.kind == GIVE and not given):
        return NOT_IN_HAND
    if lays_table(play.kind):
        if laid & ~(hand | table | taken):
            return LAYS_UNHELD
        if table & ~laid:
            return LIFTS_TABLE
        if taken & ~laid:
            return LEAVES_UPCARD
        if given & laid:
            return GIVES_LAID
        if play.kind == OUT and hand & ~laid:
            return KEEPS_CARDS
    if play.target != NOBODY:
        if play.target >= position.rules.players or play.target == position.to_move:
            return NO_SUCH_SEAT
        if not pushable(position, play.target) & (given if play.kind == HIT else taken):
            return DOES_NOT_FIT
    return LEGAL


cdef inline Play* _add_each(Play* end, int kind, Table table, Cards cards, int target) noexcept nogil:
    while cards:
        end[0] = Play(table, kind, lowest_index(cards), target)
        end, cards = end + 1, without_lowest(cards)
    return end


cdef inline Play* _add_one(Play* end, int kind, Table table, int target) noexcept nogil:
    end[0] = Play(table, kind, NO_CARD, target)
    return end + 1


cdef inline int list_moves(const Position* position, Play* moves) noexcept nogil:
    """Write the legal moves, by kind, table, target and card, and count them. `moves` needs room for MAX_MOVES."""
    return list_moves_laying(position, Table(0, 0), moves)


cdef inline int list_moves_laying(const Position* position, Table laid, Play* moves) noexcept nogil:
    """Lists only the moves whose table has these melds, which must be from the mover's cards and the upcard."""
    if position.phase == OVER:
        return 0
    cdef Cards hand = position.hands[position.to_move], table = position.tables[position.to_move].cards
    cdef Cards upcard = upcard_mask(position), any_push = 0
    cdef Cards[MAX_PLAYERS] pushes
    cdef Table nothing = Table(0, 0)
    cdef Table[MAX_TABLES] tables
    cdef TableList found = empty_list(tables)
    cdef Play* end = moves
    cdef int i, target
    if allows(position, GIVE):
        return _add_each(end, GIVE, nothing, hand, NOBODY) - moves

    for target in range(position.rules.players):
        pushes[target] = pushable(position, target)
        any_push |= pushes[target]
    if upcard & completers(hand | table):
        list_tables(&found, (hand | table | upcard) & ~laid.cards, (table | upcard) & ~laid.cards, laid)
    for i in range(found.count):
        end = _add_each(end, DISCARD, tables[i], hand & ~tables[i].cards, NOBODY)
    for i in range(found.count if allows(position, HIT) and hand & any_push else 0):
        for target in range(position.rules.players):
            end = _add_each(end, HIT, tables[i], hand & ~tables[i].cards & pushes[target], target)
    for i in range(found.count):
        if not hand & ~tables[i].cards:
            end = _add_one(end, OUT, tables[i], NOBODY)
    if allows(position, PASS) and not upcard & laid.cards:
        found.count = 0
        if not laid.cards and is_settled(position.tables[position.to_move], hand):
            add_table(&found, position.tables[position.to_move])
        else:
            list_tables(&found, (hand | table) & ~laid.cards, table & ~laid.cards, laid)
        for i in range(found.count):
            end = _add_one(end, PASS, tables[i], NOBODY)
    if laid.cards:
        return end - moves
    for target in range(position.rules.players if allows(position, FORCE) else 0):
        if pushes[target] & upcard:
            end = _add_one(end, FORCE, nothing, target)
    if allows(position, DECLINE):
        end = _add_one(end, DECLINE, nothing, NOBODY)
    return end - moves


cdef inline void _present(Position* position, int phase, int seat, int card, int giver) noexcept nogil:
    position.phase, position.to_move, position.upcard, position.giver = phase, seat, card, giver


cdef inline int take_top(Position* position) noexcept nogil:
    """Takes the top card off the stock, which must have one."""
    position.stock_size -= 1
    cdef int card = position.stock[position.stock_size]
    position.stock[position.stock_size] = 0
    return card


cdef inline void turn_up(Position* position, int seat, int card) noexcept nogil:
    _present(position, DRAWN, seat, card, NOBODY)


cdef inline void turn_card(Position* position, int seat) noexcept nogil:
    """Turns the top card for a seat. With none left, the deal is a tableau."""
    if position.stock_size:
        turn_up(position, seat, take_top(position))
    else:
        _present(position, OVER, NOBODY, NO_CARD, NOBODY)


cdef inline void swap_gifts(Position* position, int seat) noexcept nogil:
    """Trades the card that a seat gave for the one that it was given."""
    position.hands[seat] ^= bit(position.gifts[seat]) | bit(position.gifts[previous_seat(position, seat)])


cdef inline int start_move(Position* position, Play play) noexcept nogil:
    """The first half of a legal move: all that its mover does. Returns the seat that is then to turn a card, or NOBODY.

    If that ends the exchange, each seat has yet to `swap_gifts`.
    """
    cdef int mover = position.to_move, following = next_seat(position, mover)
    cdef int card = position.upcard if play.card == NO_CARD else play.card
    if lays_table(play.kind):
        position.tables[mover] = play.table
        position.hands[mover] &= ~(play.table.cards | bit(card))
    if play.kind == GIVE:
        position.gifts[mover], position.to_move = card, following
        return 0 if following == 0 else NOBODY
    if play.kind == DISCARD or play.kind == PASS:
        _present(position, OFFERED, following, card, mover)
    elif play.kind == HIT or play.kind == FORCE:
        _present(position, FORCED, play.target, card, NOBODY)
    elif play.kind == OUT:
        _present(position, OVER, NOBODY, NO_CARD, NOBODY)
        position.winner = mover
    elif following != position.giver:
        position.to_move = following
    else:
        position.dead |= bit(card)
        return next_seat(position, following)
    return NOBODY


cdef inline void make_move(Position* position, Play play) noexcept nogil:
    """Changes the position by both halves of a move, which must be legal."""
    cdef int seat, turner = start_move(position, play)
    if turner != NOBODY:
        for seat in range(position.rules.players if play.kind == GIVE else 0):
            swap_gifts(position, seat)
        turn_card(position, turner)


cdef inline bint same_play(Play one, Play other) noexcept nogil:
    return (
        one.kind == other.kind and one.card == other.card and one.target == other.target
        and same_table(one.table, other.table)
    )


cdef inline Position empty_position(Options rules) noexcept nogil:
    """A position in phase EXCHANGE, with no cards dealt."""
    cdef Position position
    cdef int i
    for i in range(MAX_PLAYERS):
        position.hands[i], position.tables[i], position.gifts[i] = 0, Table(0, 0), NO_CARD
    for i in range(MAX_STOCK):
        position.stock[i] = 0
    position.dead, position.stock_size, position.winner, position.rules = 0, 0, NOBODY, rules
    _present(&position, EXCHANGE, 0, NO_CARD, NOBODY)
    return position


cdef inline void stack(Position* position, const uint8_t* cards, int count) noexcept nogil:
    """Makes a stock of cards in drawing order."""
    cdef int i
    position.stock_size = count
    for i in range(count):
        position.stock[i] = cards[count - 1 - i]


cdef inline Cards dealt_hand(const Position* position, const uint8_t* deck, int seat) noexcept nogil:
    """Seat 0 takes the first cards of the deck, and so on. What follows the hands is the stock."""
    cdef Cards hand = 0
    cdef int i
    for i in range(position.rules.hand_size):
        hand |= bit(deck[seat * position.rules.hand_size + i])
    return hand


cdef inline int first_turner(const Position* position) noexcept nogil:
    """The seat that turns a card as soon as the hands are dealt, or NOBODY."""
    return NOBODY if position.rules.exchange else 0


cdef inline void deal_deck(Position* position, const uint8_t* deck) noexcept nogil:
    cdef int seat, dealt = position.rules.players * position.rules.hand_size
    position[0] = empty_position(position.rules)
    for seat in range(position.rules.players):
        position.hands[seat] = dealt_hand(position, deck, seat)
    stack(position, deck + dealt, DECK_SIZE - dealt)
    if first_turner(position) != NOBODY:
        turn_card(position, first_turner(position))


cdef inline void deal_cards(Position* position, uint64_t seed) noexcept nogil:
    """Shuffles the deck in index order, and deals it."""
    cdef uint8_t[DECK_SIZE] deck
    cdef Generator generator = seed
    cdef int i
    for i in range(DECK_SIZE):
        deck[i] = i
    shuffle(deck, DECK_SIZE, &generator)
    deal_deck(position, deck)


cdef inline double seat_return(const Position* position, int seat) noexcept nogil:
    return winner_takes_all(position.winner, seat, position.rules.players - 1)
