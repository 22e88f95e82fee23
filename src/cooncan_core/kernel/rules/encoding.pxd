"""Encoding 1: the game as numbered actions and rows of bytes. docs/environments.md gives it, and it may never change.

A move is its new melds, one action each and in any order, and then one action that closes it. A new meld breaks up
the old melds that it takes cards from, and the others stay as they lie.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits, lowest_index
from common.flags cimport flag, has_flag, write_flags
from common.returns cimport NOBODY

from .deck cimport DECK_SIZE, NO_CARD, SUIT_SIZE, Cards, of_lowest_rank, of_ranks
from .game cimport (
    DECLINE, DISCARD, EXCHANGE, FORCE, GIVE, HIT, MAX_MOVES, OUT, OVER, PASS, Play, Position, cards_in_hand, deal_cards,
    lays_table, list_moves_laying, make_move, next_seat, seat_return, upcard_mask,
)
from .hidden cimport unseen_gift
from .tables cimport Table, first_meld, has_meld, is_run, same_table, with_meld, without_meld

cdef enum:  # actions
    RUNS_IN_SUIT = 36  # runs come first: by suit, lowest card and length
    SETS = 144  # + 5 * rank + the suit left out, or 4 for none
    GIVES = 194  # + card
    DISCARDS = 234  # + card
    GO_OUT = 274
    PASS_UPCARD = 275
    DECLINE_UPCARD = 276
    PUSHES = 277  # a block for each other seat, in the order of play: a hit with each card, then the force
    PUSHES_SIZE = 41
    LEGAL_WORDS = 7

cdef enum:  # an observation
    AT_HAND = 0
    AT_UPCARD = 40
    AT_DEAD = 80
    AT_GIVEN = 120
    AT_LAID = 160  # a table: its cards, then its links
    AT_PHASE = 240
    AT_STOCK_SIZE = 245
    AT_SEATS = 246  # a block for each seat, in the order of play from the observer: its table, then these
    AT_HAND_SIZE = 80
    AT_TO_MOVE = 81
    AT_GIVER = 82
    AT_LEADER = 83
    AT_WINNER = 84
    SEAT_SIZE = 85

cdef struct Episode:
    Position position
    Table laid  # the new melds of the move so far
    uint64_t[LEGAL_WORDS] legal  # a bit for each action

cdef struct Scratch:  # too large for a small thread's stack
    Play[MAX_MOVES] moves


cdef inline int seat_count(const Episode* episode) noexcept nogil:
    return episode.position.rules.players


cdef inline int action_count(const Episode* episode) noexcept nogil:
    return PUSHES + PUSHES_SIZE * (seat_count(episode) - 1)


cdef inline int observation_size(const Episode* episode) noexcept nogil:
    return AT_SEATS + SEAT_SIZE * seat_count(episode)


cdef inline int mover(const Episode* episode) noexcept nogil:
    return episode.position.to_move


cdef inline bint is_over(const Episode* episode) noexcept nogil:
    return episode.position.phase == OVER


cdef inline double reward(const Episode* episode, int seat) noexcept nogil:
    return seat_return(&episode.position, seat)


cdef inline int _runs_below(int rank) noexcept nogil:
    """How many of a suit's runs start below this rank: eight from the ace, seven from the two, and so on."""
    return rank * (17 - rank) // 2


cdef inline int action_of_meld(Cards meld) noexcept nogil:
    cdef int suit = lowest_index(meld) // SUIT_SIZE, rank = lowest_index(meld) % SUIT_SIZE
    if is_run(meld):
        return RUNS_IN_SUIT * suit + _runs_below(rank) + count_bits(meld) - 3
    return SETS + 5 * rank + lowest_index(of_lowest_rank(meld) & ~meld | bit(DECK_SIZE)) // SUIT_SIZE


cdef inline Cards meld_of_action(int action) noexcept nogil:
    cdef int rank = 0, run = action % RUNS_IN_SUIT
    if action >= SETS:
        rank = (action - SETS) // 5
        return of_ranks(bit(rank)) & ~bit(SUIT_SIZE * ((action - SETS) % 5) + rank)
    while _runs_below(rank + 1) <= run:
        rank += 1
    return (bit(run - _runs_below(rank) + 3) - 1) << (SUIT_SIZE * (action // RUNS_IN_SUIT) + rank)


cdef inline bint closes_move(int action) noexcept nogil:
    return action >= GIVES


cdef inline int closing_action(const Position* position, Play play) noexcept nogil:
    cdef int between = play.target - position.to_move - 1
    if play.target != NOBODY:
        between += position.rules.players if between < 0 else 0
        return PUSHES + PUSHES_SIZE * between + (play.card if play.kind == HIT else DECK_SIZE)
    if play.card != NO_CARD:
        return (GIVES if play.kind == GIVE else DISCARDS) + play.card
    return GO_OUT if play.kind == OUT else PASS_UPCARD if play.kind == PASS else DECLINE_UPCARD


cdef inline Table _drafted_table(const Episode* episode) noexcept nogil:
    """The new melds, and the old ones that they leave whole."""
    cdef Table old = episode.position.tables[mover(episode)], table = episode.laid
    cdef Cards meld
    if not old.cards & table.cards:
        return Table(old.cards | table.cards, old.links | table.links)
    while old.cards:
        meld = first_meld(old)
        old = without_meld(old, meld)
        if not meld & episode.laid.cards:
            table = with_meld(table, meld)
    return table


cdef inline Play closed_move(const Episode* episode, int action) noexcept nogil:
    cdef Play play = Play(Table(0, 0), DECLINE, NO_CARD, NOBODY)
    cdef int card = (action - PUSHES) % PUSHES_SIZE
    if action >= PUSHES:
        play.target = (mover(episode) + 1 + (action - PUSHES) // PUSHES_SIZE) % seat_count(episode)
        play.kind = HIT if card < DECK_SIZE else FORCE
        play.card = card if card < DECK_SIZE else NO_CARD
    elif action < DISCARDS:
        play.kind, play.card = GIVE, action - GIVES
    elif action < GO_OUT:
        play.kind, play.card = DISCARD, action - DISCARDS
    elif action != DECLINE_UPCARD:
        play.kind = OUT if action == GO_OUT else PASS
    if lays_table(play.kind):
        play.table = _drafted_table(episode)
    return play


cdef inline void _allow_melds(Episode* episode, Table table, Table drafted) noexcept nogil:
    """Allow the melds that the draft lacks of this table."""
    cdef Cards meld
    while table.cards:
        meld = first_meld(table)
        table = without_meld(table, meld)
        if not has_meld(drafted, meld):
            flag(episode.legal, action_of_meld(meld))


cdef inline void find_actions(Episode* episode, Scratch* scratch) noexcept nogil:
    """An action is legal if it is a next step towards some legal move. So there are no dead ends."""
    cdef Play* moves = scratch.moves
    cdef int i, count = list_moves_laying(&episode.position, episode.laid, moves)
    memset(episode.legal, 0, sizeof(episode.legal))
    if not count:
        return
    cdef Table drafted = _drafted_table(episode), tried = drafted
    for i in range(count):
        if same_table(moves[i].table, drafted) or not lays_table(moves[i].kind):
            flag(episode.legal, closing_action(&episode.position, moves[i]))
        elif not same_table(moves[i].table, tried):  # moves with one table come together
            tried = moves[i].table
            _allow_melds(episode, tried, drafted)


cdef inline bint is_legal(const Episode* episode, int action) noexcept nogil:
    return has_flag(episode.legal, action)


cdef inline void start_episode(Episode* episode, uint64_t seed) noexcept nogil:
    deal_cards(&episode.position, seed)
    episode.laid = Table(0, 0)


cdef inline void take_action(Episode* episode, int action) noexcept nogil:
    """The action must be legal. After this or a deal, the legal actions are stale until `find_actions`."""
    if closes_move(action):
        make_move(&episode.position, closed_move(episode, action))
        episode.laid = Table(0, 0)
    else:
        episode.laid = with_meld(episode.laid, meld_of_action(action))


cdef inline void write_mask(const Episode* episode, uint8_t* mask) noexcept nogil:
    cdef int word, whole = action_count(episode) >> 6
    for word in range(whole):
        write_flags(mask + 64 * word, episode.legal[word], 64)
    write_flags(mask + 64 * whole, episode.legal[whole], action_count(episode) & 63)


cdef inline void _write_table(uint8_t* row, Table table) noexcept nogil:
    write_flags(row, table.cards, DECK_SIZE)
    write_flags(row + DECK_SIZE, table.links, DECK_SIZE)


cdef inline void write_observation(const Episode* episode, int seat, uint8_t* row) noexcept nogil:
    cdef const Position* position = &episode.position
    cdef int other = seat
    cdef Cards given = unseen_gift(position, seat)
    if position.phase == EXCHANGE and position.gifts[seat] >= 0:  # chosen, but still in hand
        given = bit(position.gifts[seat])
    write_flags(row + AT_HAND, position.hands[seat], DECK_SIZE)
    write_flags(row + AT_UPCARD, upcard_mask(position), DECK_SIZE)
    write_flags(row + AT_DEAD, position.dead, DECK_SIZE)
    write_flags(row + AT_GIVEN, given, DECK_SIZE)
    _write_table(row + AT_LAID, episode.laid if seat == position.to_move else Table(0, 0))
    write_flags(row + AT_PHASE, bit(position.phase), AT_STOCK_SIZE - AT_PHASE)
    row[AT_STOCK_SIZE] = position.stock_size
    row += AT_SEATS
    for _ in range(position.rules.players):
        _write_table(row, position.tables[other])
        row[AT_HAND_SIZE] = cards_in_hand(position, other)
        row[AT_TO_MOVE] = other == position.to_move
        row[AT_GIVER] = other == position.giver
        row[AT_LEADER] = other == 0
        row[AT_WINNER] = other == position.winner
        row, other = row + SEAT_SIZE, next_seat(position, other)
