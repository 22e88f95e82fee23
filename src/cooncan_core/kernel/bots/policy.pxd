"""How the bots choose without search, and play carried on a little way by those choices. Reads no hidden card."""

from libc.stdint cimport uint64_t

from common.bits cimport bit, lowest_index, without_lowest
from common.chance cimport Generator, below, child_seed
from common.levels cimport BEGINNER, CASUAL, RANDOM
from common.returns cimport NOBODY

from ..rules.deck cimport DECK_SIZE, NO_CARD, Cards, completers
from ..rules.game cimport (
    DECLINE, DISCARD, DRAWN, EXCHANGE, FORCE, FORCED, GIVE, HIT, OFFERED, OUT, OVER, PASS, Play, Position, allows,
    cards_in_hand, lays_table, list_moves, make_move, pushable, upcard_mask,
)
from ..rules.melding cimport is_melded
from ..rules.tables cimport MAX_TABLES, Table, TableList, empty_list, is_settled, list_covers, run_cards, same_table
from .features cimport Outlook, describe, look
from .memo cimport Choice, Memo, find_choice
from .network cimport CERTAIN, Chances, Facts, Network, judge

cdef enum:
    WIN = 6 * CERTAIN  # as a worth; a loss is then a whole number for two, three or four seats
    SHORTLIST = 10

cdef struct Option:
    Play play
    Chances chances
    int worth

# The best few moves, best first. With no choice to make, it has none, and `options[0].play` is the move.
cdef struct Shortlist:
    int count
    Option[SHORTLIST + 1] options

# How often in a hundred a careless player overlooks each thing.
cdef struct Lapses:
    int dead  # that a card is dead
    int tables  # the other seats' tables
    int subtleties  # pushes, and takes that need a meld taken apart
    int upcard  # that the upcard is of use
    int blur  # and by how many hundredths of a win they may misjudge a move


cdef inline int worth_of(const Position* position, Chances chances) noexcept nogil:
    """The expected return."""
    return 6 * chances.win - 6 // (position.rules.players - 1) * chances.lose


cdef inline bint gives_game_away(const Position* position, Play play) noexcept nogil:
    """A seat with an empty hand goes out on whatever is pushed to it."""
    return play.target != NOBODY and not cards_in_hand(position, play.target)


cdef inline Chances chances_after(const Outlook* outlook, const Network* network, Play play) noexcept nogil:
    """Returns the mover's chances after a legal move."""
    cdef Facts facts
    if play.kind == OUT or gives_game_away(outlook.position, play):
        return Chances(CERTAIN, 0) if play.kind == OUT else Chances(0, CERTAIN)
    describe(outlook, play, &facts)
    return judge(network, &facts)


cdef inline Play _leave(const Position* position) noexcept nogil:
    if position.phase == OFFERED:
        return Play(Table(0, 0), DECLINE, NO_CARD, NOBODY)
    return Play(position.tables[position.to_move], PASS, NO_CARD, NOBODY)


cdef inline void _consider(Shortlist* best, const Outlook* outlook, const Network* network, Play play) noexcept nogil:
    if gives_game_away(outlook.position, play):
        return
    cdef Chances chances = chances_after(outlook, network, play)
    cdef int worth = worth_of(outlook.position, chances), place = best.count
    while place and best.options[place - 1].worth < worth:
        best.options[place], place = best.options[place - 1], place - 1
    best.options[place], best.count = Option(play, chances, worth), min(best.count + 1, SHORTLIST)


cdef inline void _consider_each(
    Shortlist* best, const Outlook* outlook, const Network* network, int kind, Table table, Cards cards, int target
) noexcept nogil:
    while cards:
        _consider(best, outlook, network, Play(table, kind, lowest_index(cards), target))
        cards = without_lowest(cards)


cdef inline void _weigh_moves(
    const Position* position, const Network* network, TableList takes, Shortlist* best
) noexcept nogil:
    cdef Table nothing = Table(0, 0), table = position.tables[position.to_move]
    cdef Cards hand = position.hands[position.to_move], rest
    cdef Outlook outlook
    cdef int i, target
    look(&outlook, position, network.vectors)
    if position.phase == EXCHANGE:
        _consider_each(best, &outlook, network, GIVE, nothing, hand, NOBODY)
        return
    if position.phase != FORCED:
        _consider(best, &outlook, network, _leave(position))
    for i in range(takes.count):
        rest = hand & ~takes.items[i].cards
        _consider_each(best, &outlook, network, DISCARD, takes.items[i], rest, NOBODY)
        for target in range(position.rules.players if allows(position, HIT) else 0):
            _consider_each(best, &outlook, network, HIT, takes.items[i], rest & pushable(position, target), target)
    for target in range(position.rules.players if allows(position, FORCE) else 0):
        if pushable(position, target) & upcard_mask(position):
            _consider(best, &outlook, network, Play(nothing, FORCE, NO_CARD, target))
    if allows(position, PASS) and not is_settled(table, hand):
        takes.count = 0
        list_covers(&takes, hand | table.cards, table.cards, nothing)
        for i in range(takes.count):
            if not same_table(takes.items[i], table):
                _consider(best, &outlook, network, Play(takes.items[i], PASS, NO_CARD, NOBODY))


cdef inline void rank_moves(const Position* position, const Network* network, Shortlist* best) noexcept nogil:
    """Shortlists the best of the moves that lay no needless meld. An upcard that is of no use is simply left."""
    cdef Table nothing = Table(0, 0), table = position.tables[position.to_move]
    cdef Cards held = position.hands[position.to_move] | table.cards, up = upcard_mask(position), pushes = 0
    cdef Table[MAX_TABLES] tables
    cdef TableList takes = empty_list(tables)
    cdef int target
    best.count, best.options[0].play = 0, _leave(position)
    if up & completers(held):
        if is_melded(held | up):
            list_covers(&takes, held | up, held | up, nothing)
            best.count, best.options[0] = 1, Option(Play(tables[0], OUT, NO_CARD, NOBODY), Chances(CERTAIN, 0), WIN)
            return
        list_covers(&takes, held | up, table.cards | up, nothing)
    for target in range(position.rules.players if allows(position, FORCE) else 0):
        pushes |= pushable(position, target)
    if takes.count or up & pushes or position.phase == EXCHANGE:
        _weigh_moves(position, network, takes, best)


cdef inline Play greedy_play(const Position* position, const Network* network) noexcept nogil:
    cdef Shortlist best
    rank_moves(position, network, &best)
    return best.options[0].play


cdef inline Chances outcome(const Position* position, int seat) noexcept nogil:
    """Returns the result of a finished deal as the seat's chances, each certain or none."""
    return Chances(CERTAIN * (position.winner == seat), CERTAIN * (position.winner not in (seat, NOBODY)))


cdef inline Chances _blend(Chances total, Chances more, int share) noexcept nogil:
    return Chances(total.win + share * more.win, total.lose + share * more.lose)


cdef inline const Choice* _greedy_choice(
    const Position* position, const Network* network, Memo* memo, Choice* choice
) noexcept nogil:
    """The memo's entry; or else `choice`, where there is no memo or the move is plain at a glance."""
    cdef Cards held = position.hands[position.to_move] | position.tables[position.to_move].cards
    cdef Shortlist best
    cdef bint is_known = False
    if memo and upcard_mask(position) & completers(held):
        choice = find_choice(memo, position, &is_known)
    if not is_known:
        rank_moves(position, network, &best)
        choice.play, choice.weighed = best.options[0].play, best.count
        if best.count:
            choice.win, choice.lose = best.options[0].chances.win, best.options[0].chances.lose
    return choice


cdef inline Chances look_ahead(
    Position* position, const Network* network, Memo* memo, int seat, int lambda_
) noexcept nogil:
    """Plays on with every seat greedy, and gives this seat's chances as TD(λ) blends them. `lambda_` is λ in percent.

    With 0 that is the network's word at the seat's next choice, and with 100 it is how the deal ends.
    """
    cdef Choice room
    cdef const Choice* choice
    cdef Chances total = Chances(0, 0)
    cdef int share, left = CERTAIN
    while position.phase != OVER and left:
        choice = _greedy_choice(position, network, memo, &room)
        if choice.weighed and position.to_move == seat:
            share = left - left * lambda_ // 100
            total, left = _blend(total, Chances(choice.win, choice.lose), share), left - share
        make_move(position, choice.play)
    total = _blend(total, outcome(position, seat), left)
    return Chances(total.win // CERTAIN, total.lose // CERTAIN)


cdef inline bint _is_subtle(const Position* position, Play play) noexcept nogil:
    """Whether the move pushes a card, or takes a meld on the table apart."""
    cdef Table old = position.tables[position.to_move]
    cdef Cards moved = (old.links & ~play.table.links) | (run_cards(play.table) & old.cards & ~run_cards(old))
    return play.target != NOBODY or (lays_table(play.kind) and moved != 0)


cdef inline Play _careless_play(Position seen, const Network* network, Lapses lapses, uint64_t seed) noexcept nogil:
    """The best move that comes to mind, in the position as it is noticed. A win is never missed."""
    cdef Generator generator = child_seed(seed, seen.hands[seen.to_move] << 8 | <uint64_t>(seen.upcard + 1))
    cdef bint blinkered = below(&generator, 100) < lapses.tables, plain = below(&generator, 100) < lapses.subtleties
    cdef bint dozing = below(&generator, 100) < lapses.upcard and seen.phase in (DRAWN, OFFERED)
    cdef Shortlist best
    cdef int choice = 0, most = -4 * WIN, worth, i
    for i in range(DECK_SIZE):
        seen.dead &= ~(bit(i) * (below(&generator, 100) < lapses.dead))
    for i in range(seen.rules.players if blinkered else 0):
        if i != seen.to_move:
            seen.tables[i] = Table(0, 0)
    rank_moves(&seen, network, &best)
    if dozing and best.options[0].play.kind != OUT:
        return _leave(&seen)
    for i in range(best.count):
        worth = best.options[i].worth + below(&generator, WIN // 100 * lapses.blur)
        worth -= 2 * WIN * (plain and _is_subtle(&seen, best.options[i].play))
        if worth > most:
            choice, most = i, worth
    return best.options[choice].play


cdef inline Play choose_play(
    const Position* position, const Network* network, int level, Generator* generator, Play* moves
) noexcept nogil:
    """The move of the bot of this level. Only RANDOM draws from `generator`, and needs `moves`: room for MAX_MOVES.

    The careless levels take the generator as a seed, and their lapses follow from it and the cards.
    """
    cdef int count
    if level == RANDOM:
        count = list_moves(position, moves)
        return moves[below(generator, count) if count > 1 else 0]
    if level == BEGINNER:
        return _careless_play(position[0], network, Lapses(100, 100, 100, 20, 25), generator[0])
    if level == CASUAL:
        return _careless_play(position[0], network, Lapses(60, 40, 50, 7, 15), generator[0])
    return greedy_play(position, network)
