"""Answers one question about a two-seat deal with all cards known: can the attacker force a win?

Every function says whether the mover *succeeds*: the attacker by going out, the defender by anything else.

A layout matters only while the other side moves, and only through the cards that they could push onto it before its
owner lays it again. So a side is its holding, its table's cards, and what fits.

Most of the tree is the choice of discard, and the LENIENT shortcut avoids it. A *lenient* side takes cards and gives
none up, which can only help it. If a take fails even so, it fails with every discard.
"""

from libc.stdint cimport uint64_t

from common.bits cimport count_bits, lowest, lowest_index, without_lowest
from common.returns cimport NOBODY
from common.watch cimport Watch, must_stop

from ..rules.deck cimport DECK, MAX_HAND_SIZE, NO_CARD, Cards, above, beneath, completers, in_melds
from ..rules.game cimport DECLINE, DISCARD, DRAWN, FORCE, FORCED, HIT, MAX_STOCK, OFFERED, PASS, Play
from ..rules.melding cimport find_melded, is_melded
from ..rules.tables cimport Table, fitting
from .layouts cimport NOTE_BITS, Layouts, Note, is_outdone, list_layouts, recall_layouts

cdef enum:  # shortcuts; the tests turn each one off
    MEMORY = 1  # remember positions
    LENIENT = 2
    DOMINANCE = 4  # skip a layout if another lays fewer cards and leaves fewer ways to be pushed
    IDLE = 8  # run through stock cards that nobody can use
    FUTILITY = 16  # give up when the attacker could not win even if left alone
    ALL_SHORTCUTS = 31

cdef enum:
    MEMORY_BITS = 13  # 192 KB; a larger table saves few nodes, and leaves the cache

cdef struct Side:
    Cards held, table, fits
    Cards wants  # the completers of `held`
    int seat
    bint lenient

# The whole position, so a clash of slots cannot change an answer. Above each 40-bit mask:
#   mine:   upcard (6 bits), next (5), phase (2), mover attacks, mover lenient, other lenient
#   tables: the answer, in the top bit
cdef struct Memo:
    uint64_t mine  # the mover's holding
    uint64_t theirs  # the other holding, and the cards that the mover could push onto it
    uint64_t tables

cdef struct Memory:
    Memo[1 << MEMORY_BITS] memos
    Note[1 << NOTE_BITS] notes

# The layouts being tried at each step of a line, which a small stack has no room for. No two steps share a place.
cdef struct Trail:
    Layouts[2 * MAX_HAND_SIZE + 1] takes  # by the cards on both tables, to which every take adds
    Layouts[MAX_STOCK + 2] passes  # by the place in the stock

# Guesses that order the moves. They change no answer.
cdef struct Hints:
    Cards last_win  # cards to keep
    Cards shunned  # upcards that were better left
    Cards route  # a winning set that the stock allowed when last asked
    bint succeeded  # whether the last lenient take succeeded

cdef struct Proof:
    Cards[MAX_STOCK + 2] stock  # in drawing order, then zeros
    Cards[MAX_STOCK + 2] coming  # all of the stock from here on
    int goal  # cards in a winning set
    int attacker
    int shortcuts
    bint force_drawn
    Hints[2] hints
    Play choice  # the move that succeeded last, which in the end is the root's
    Memory* memory
    Trail* trail
    Watch watch


cdef inline Side new_side(int seat, Cards held, Table table, bint lenient) noexcept nogil:
    return Side(held, table.cards, fitting(table), completers(held), seat, lenient)


cdef inline Cards _growth(const Proof* proof, Cards cards, int next) noexcept nogil:
    """All that `cards` could come to hold from the rest of the stock."""
    cdef Cards wants = completers(cards)
    while wants & proof.coming[next]:
        if wants & proof.stock[next]:
            cards |= proof.stock[next]
            wants = completers(cards)
        next += 1
    return cards


cdef inline bint _can_stay_idle(const Side* side, Cards pushes, Cards wanted) noexcept nogil:
    """Whether a side could answer every push from `pushes` with a discard outside `wanted`."""
    if side.lenient or not side.fits & pushes:
        return True
    cdef Cards hand = side.held ^ side.table, fits = 0, more = side.fits & (pushes | hand)
    while more:
        fits |= more
        more = (above(fits) | beneath(fits)) & (pushes | hand) & ~fits
    return count_bits(hand & ~fits & ~wanted) >= min(count_bits(fits & pushes), count_bits(hand))


cdef inline bint _is_hopeless(Proof* proof, const Side* attacker, const Side* other, Cards up, int next) noexcept nogil:
    """Whether the other side can stop the attacker just by leaving every card."""
    cdef Cards in_reach = attacker.held | up | proof.coming[next], route = proof.hints[attacker.seat].route
    if route and not route & ~in_reach and not attacker.table & ~route:
        return False
    cdef Cards pool = _growth(proof, attacker.held | (up & attacker.wants), next)
    if not _can_stay_idle(other, in_reach, completers(pool)):
        return False
    route = find_melded(pool, attacker.table, proof.goal)
    if route:
        proof.hints[attacker.seat].route = route
    return not route


cdef inline Cards _exposure(const Proof* proof, const Side* other, Cards given, int next) noexcept nogil:
    """The cards that the other side could push before the mover lays a table again."""
    cdef Cards turned = proof.stock[next]
    return (
        given
        | (turned if proof.force_drawn else 0)
        | (other.held ^ other.table if other.wants & (given | turned) else 0)
    )


cdef inline bint _list_layouts(Proof* proof, Layouts* layouts, Cards pool, Cards must) noexcept nogil:
    if proof.shortcuts & DOMINANCE:
        return recall_layouts(proof.memory.notes, layouts, pool, must, proof.goal)
    return list_layouts(layouts, pool, must, proof.goal, False)


cdef inline bint _hands_over(
    Proof* proof, Side me, const Side* other, const Layouts* layouts, int kind, Cards card, int next
) noexcept nogil:
    """Tries each layout with a pass, a discard or a hit of `card`. With no card, the other side just draws."""
    cdef Cards exposed = 0 if kind == HIT else _exposure(proof, other, card, next)
    cdef bint choosy = layouts.count > 1 and proof.shortcuts & DOMINANCE
    cdef int i
    me.held &= ~card
    me.wants = completers(me.held)
    for i in range(layouts.count):
        if layouts.items[i].table.cards & card or (choosy and is_outdone(layouts, i, exposed)):
            continue
        me.table, me.fits = layouts.items[i].table.cards, layouts.items[i].fits
        if not succeeds(proof, other, &me, card, FORCED if kind == HIT else OFFERED, next):
            proof.choice = Play(
                layouts.items[i].table, kind, lowest_index(card) if card and kind != PASS else NO_CARD,
                other.seat if kind == HIT else NOBODY,
            )
            return True
    return False


cdef inline bint _succeeds_leniently(
    Proof* proof, Side me, const Side* other, const Layouts* layouts, int next
) noexcept nogil:
    me.lenient = True
    proof.hints[me.seat].succeeded = _hands_over(proof, me, other, layouts, DISCARD, 0, next)
    return proof.hints[me.seat].succeeded


cdef inline bint _discards(Proof* proof, Side me, const Side* other, const Layouts* layouts, int next) noexcept nogil:
    """The lenient trial comes first, unless the last one succeeded: then the likeliest discard does."""
    cdef bint trial_due = proof.shortcuts & LENIENT != 0
    if trial_due and not proof.hints[me.seat].succeeded:
        if not _succeeds_leniently(proof, me, other, layouts, next):
            return False
        trial_due = False
    cdef Cards hand = 0, group
    cdef int i
    for i in range(layouts.count):
        hand |= me.held & ~layouts.items[i].table.cards
    cdef Cards spare = ~proof.hints[me.seat].last_win, safe = spare & ~other.wants
    cdef Cards[4] groups = [safe & ~in_melds(_growth(proof, me.held, next)), safe, spare, DECK]
    for i in range(4):
        group, hand = hand & groups[i], hand & ~groups[i]
        while group:
            if _hands_over(proof, me, other, layouts, DISCARD, lowest(group), next):
                return True
            if trial_due and not _succeeds_leniently(proof, me, other, layouts, next):
                return False
            group, trial_due = without_lowest(group), False
    return False


cdef inline bint _takes(Proof* proof, Side me, const Side* other, Cards up, int phase, int next) noexcept nogil:
    cdef Cards hits = 0 if phase == FORCED else (me.held ^ me.table) & other.fits
    if not up & me.wants:
        return False
    cdef Layouts* layouts = &proof.trail.takes[count_bits(me.table | other.table)]
    me.held |= up
    if not _list_layouts(proof, layouts, me.held, me.table | up):
        return True  # only a lenient side has so many, and being too kind to it just costs a cut-off
    if not layouts.count:
        return False
    if me.lenient:
        if _hands_over(proof, me, other, layouts, DISCARD, 0, next):
            return True
    elif _discards(proof, me, other, layouts, next):
        return True
    while hits:
        if _hands_over(proof, me, other, layouts, HIT, lowest(hits), next):
            return True
        hits = without_lowest(hits)
    return False


cdef inline bint _leaves(Proof* proof, const Side* me, const Side* other, Cards up, int phase, int next) noexcept nogil:
    cdef Layouts* layouts = &proof.trail.passes[next]
    if phase == OFFERED:
        return _draws(proof, me, other, next) and _choose(proof, DECLINE, NOBODY)
    if proof.shortcuts & DOMINANCE and not me.fits & _exposure(proof, other, up, next):
        return not succeeds(proof, other, me, up, OFFERED, next) and _choose(proof, PASS, NOBODY)
    if not _list_layouts(proof, layouts, me.held, me.table):
        return True
    return _hands_over(proof, me[0], other, layouts, PASS, up, next)


cdef inline bint _choose(Proof* proof, int kind, int target) noexcept nogil:
    proof.choice = Play(Table(0, 0), kind, NO_CARD, target)
    return True


cdef inline Cards _forcible(const Proof* proof, const Side* other, int phase) noexcept nogil:
    return other.fits if phase == OFFERED or (phase == DRAWN and proof.force_drawn) else 0


cdef inline bint finds_move(
    Proof* proof, const Side* me, const Side* other, Cards up, int phase, int next
) noexcept nogil:
    """Tries every move but going out, and leaves the one that succeeds in `proof.choice`."""
    cdef Hints* hints = &proof.hints[me.seat]
    cdef bint take_first = not hints.shunned & up
    if phase == FORCED:
        return _takes(proof, me[0], other, up, phase, next)
    if up & _forcible(proof, other, phase) and not succeeds(proof, other, me, up, FORCED, next):
        return _choose(proof, FORCE, other.seat)
    if take_first and _takes(proof, me[0], other, up, phase, next):
        return True
    if _leaves(proof, me, other, up, phase, next):
        hints.shunned |= up & me.wants
        return True
    if not take_first and _takes(proof, me[0], other, up, phase, next):
        hints.shunned &= ~up
        return True
    return False


cdef inline bint _draws(Proof* proof, const Side* me, const Side* other, int next) noexcept nogil:
    cdef int seat = me.seat
    cdef Cards used = me.wants | other.wants, up = proof.stock[next]
    while up and proof.shortcuts & IDLE:
        if up & (used | _forcible(proof, other, DRAWN)) or me.fits & _exposure(proof, other, up, next + 1):
            break
        me, other, next = other, me, next + 1
        up = proof.stock[next]
    if not up:
        return seat != proof.attacker
    return succeeds(proof, me, other, up, DRAWN, next + 1) == (me.seat == seat)


cdef inline bint _goes_out(Proof* proof, const Side* me, Cards up) noexcept nogil:
    cdef Cards won = me.held | up
    if me.lenient:
        won = find_melded(won, me.table | up, proof.goal)
    elif not is_melded(won):
        return False
    if won:
        proof.hints[me.seat].last_win = won
    return won != 0


cdef inline bint succeeds(
    Proof* proof, const Side* me, const Side* other, Cards up, int phase, int next
) noexcept nogil:
    """The mover faces `up`, and the stock goes on at `next`. Means nothing once the watch has stopped."""
    if not up or (proof.shortcuts & IDLE and not up & (me.wants | _forcible(proof, other, phase))):
        return _leaves(proof, me, other, up, phase, next)
    if must_stop(&proof.watch) or (up & me.wants and _goes_out(proof, me, up)):
        return True

    cdef bint attacks = me.seat == proof.attacker, answer
    cdef Cards pushes = 0 if phase == FORCED else other.fits & (me.held | up | proof.stock[next])
    cdef uint64_t facts = lowest_index(up) | next << 6 | phase << 11 | attacks << 13 | me.lenient << 14
    cdef Memo key = Memo(me.held | (facts | other.lenient << 15) << 40, other.held | pushes, me.table | other.table)
    cdef Memo* memo = proof.memory.memos + (
        (key.mine * 0x9E3779B97F4A7C15ULL + key.theirs * 0xBF58476D1CE4E5B9ULL + key.tables * 0x94D049BB133111EBULL)
        >> (64 - MEMORY_BITS)
    )
    if memo.mine == key.mine and memo.theirs == key.theirs and memo.tables & DECK == key.tables:
        return memo.tables >> 63

    if proof.shortcuts & FUTILITY and (
        _is_hopeless(proof, me, other, up, next) if attacks
        else phase != FORCED and _is_hopeless(proof, other, me, up, next)
    ):
        answer = not attacks
    else:
        answer = finds_move(proof, me, other, up, phase, next)
    if proof.shortcuts & MEMORY:
        memo[0] = Memo(key.mine, key.theirs, key.tables | <uint64_t>answer << 63)
    return answer
