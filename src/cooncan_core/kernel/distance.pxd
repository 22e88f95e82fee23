"""How many upcards a holding must take to go out.

Each card taken stays on the table, so a way to go out is one winning set and a legal order for its missing cards.
"""

from common.bits cimport bit, count_bits, lowest, without_lowest

from .deck cimport ACES, DECK, DECK_SIZE, SUIT_SIZE, Cards, completers
from .tables cimport MAX_TABLES, Table, TableList, empty_list, list_covers

cdef enum:
    HOPELESS = 127
    SHORT_MELDS = 134  # of three to five cards; a longer run is two of these

cdef struct Quest:
    Cards holding, table
    Cards[SHORT_MELDS] melds  # those that may yet be made, the least missing first
    int[SHORT_MELDS] missing
    int[SHORT_MELDS] sizes
    int count
    int best


cdef inline int list_short_melds(Cards pool, Cards* melds) noexcept nogil:
    cdef int count = 0, card, size
    cdef Cards meld
    for card in range(DECK_SIZE):
        for size in range(3, 6):
            meld = (bit(size) - 1) << card
            if card % SUIT_SIZE + size <= SUIT_SIZE and not meld & ~pool:
                melds[count], count = meld, count + 1
        meld = ACES << card % SUIT_SIZE
        if card < SUIT_SIZE and not meld & ~pool:
            melds[count], count = meld, count + 1
        if not (meld ^ bit(card)) & ~pool:
            melds[count], count = meld ^ bit(card), count + 1
    return count


cdef inline Cards _growth(Cards cards, Cards pool) noexcept nogil:
    """All that `cards` could come to hold by taking from `pool`, if melds could share cards."""
    cdef Cards more = completers(cards) & pool
    while more:
        cards |= more
        more = completers(cards) & pool
    return cards


cdef inline bint _can_gather(Cards held, Cards table, Cards goal) noexcept nogil:
    """Whether the rest of the winning set `goal` can be taken in some order."""
    cdef Cards takes = completers(held) & goal, card
    cdef Table[MAX_TABLES] tables
    cdef TableList found
    cdef int i
    if not without_lowest(goal ^ held):
        return True
    while takes:
        card, takes = lowest(takes), without_lowest(takes)
        found = empty_list(tables)
        list_covers(&found, held | card, table | card, Table(0, 0))
        for i in range(found.count):
            if not _lays_more(tables, i, found.count) and _can_gather(held | card, tables[i].cards, goal):
                return True
    return False


cdef inline bint _lays_more(Table* tables, int index, int count) noexcept nogil:
    """Whether another table leaves in hand all that this one does; of equals, the first is kept."""
    cdef int other
    for other in range(count):
        if not tables[other].cards & ~tables[index].cards and (
            other < index or tables[other].cards != tables[index].cards
        ):
            return True
    return False


cdef inline void _add_melds(Quest* quest, Cards goal, int room, int missing, int first) noexcept nogil:
    """Branch and bound over the winning sets that hold `goal` and `room` more cards."""
    cdef int i, left
    cdef Cards larger
    for i in range(first, quest.count):
        # With room for six, two more melds must come, and none later in the list misses fewer cards.
        if missing + quest.missing[i] * (1 + (room >= 6)) >= quest.best:
            return
        left, larger = room - quest.sizes[i], goal | quest.melds[i]
        if goal & quest.melds[i]:
            continue
        if left >= 3 and count_bits(quest.table & ~larger) <= left:
            _add_melds(quest, larger, left, missing + quest.missing[i], i + 1)
        elif (
            left == 0
            and not quest.table & ~larger
            and _growth(quest.holding & larger, larger) == larger
            and _can_gather(quest.holding & larger, quest.table, larger)
        ):
            quest.best = missing + quest.missing[i]


cdef inline int find_distance(Cards holding, Cards table, Cards gone) noexcept nogil:
    cdef Cards[SHORT_MELDS] melds
    cdef int[SHORT_MELDS] missing
    cdef int count = list_short_melds(_growth(holding, DECK & ~gone), melds), i, wanted
    cdef Quest quest
    quest.holding, quest.table, quest.count, quest.best = holding, table, 0, HOPELESS
    for i in range(count):
        missing[i] = count_bits(melds[i] & ~holding)
    for wanted in range(6):
        for i in range(count):
            if missing[i] == wanted:
                quest.melds[quest.count], quest.sizes[quest.count] = melds[i], count_bits(melds[i])
                quest.missing[quest.count] = wanted
                quest.count += 1
    _add_melds(&quest, 0, count_bits(holding) + 1, 0, 0)
    return quest.best
