"""The layouts that the solver need try. A search asks about the same few cards again and again, so it keeps notes."""

from libc.stdint cimport uint64_t

from common.bits cimport count_bits

from ..rules.deck cimport DECK, Cards, in_melds
from ..rules.tables cimport MAX_TABLES, Table, TableList, empty_list, fitting, list_covers, list_tables

cdef enum:
    NOTE_BITS = 8
    NOTE_ROOM = 4

cdef struct Layout:
    Table table
    Cards fits

cdef struct Layouts:
    int count
    Layout[MAX_TABLES] items
    Table[MAX_TABLES] tables  # room to list them in

cdef struct Note:
    uint64_t pool  # with bit 40 set, so that a blank note matches nothing
    Cards must
    int count
    Layout[NOTE_ROOM] items


cdef inline bint is_outdone(const Layouts* layouts, int i, Cards exposed) noexcept nogil:
    """Whether another lays no more cards, and fits no more of `exposed`. Of equals, the first stands."""
    cdef Cards cards = layouts.items[i].table.cards, fits = layouts.items[i].fits & exposed, other_cards, other_fits
    cdef int j
    for j in range(layouts.count):
        other_cards, other_fits = layouts.items[j].table.cards, layouts.items[j].fits & exposed
        if not (other_cards & ~cards) | (other_fits & ~fits) and (j < i or other_cards != cards or other_fits != fits):
            return True
    return False


cdef inline bint list_layouts(Layouts* layouts, Cards pool, Cards must, int goal, bint lean) noexcept nogil:
    """Lists the layouts of fewer than `goal` cards. False if there is no room, which takes a pool of over 11."""
    cdef Table* tables = layouts.tables
    cdef TableList found = empty_list(tables)
    cdef int i
    if lean:
        list_covers(&found, pool, must, Table(0, 0))
    else:
        list_tables(&found, pool, must, Table(0, 0))
    layouts.count = 0
    for i in range(min(found.count, found.room)):
        if count_bits(tables[i].cards) < goal:
            layouts.items[layouts.count] = Layout(tables[i], fitting(tables[i]))
            layouts.count += 1
    return found.count <= found.room


cdef inline bint recall_layouts(Note* notes, Layouts* layouts, Cards pool, Cards must, int goal) noexcept nogil:
    """The lean layouts of `list_layouts`, from the notes if these cards have been asked about before."""
    pool = in_melds(pool)
    cdef Note* note = notes + ((pool * 0x9E3779B97F4A7C15ULL + must * 0xBF58476D1CE4E5B9ULL) >> (64 - NOTE_BITS))
    cdef int i
    if note.pool == pool | (DECK + 1) and note.must == must:
        layouts.count = note.count
        for i in range(NOTE_ROOM):
            layouts.items[i] = note.items[i]
        return True
    if not list_layouts(layouts, pool, must, goal, True):
        return False
    note.count = 0
    for i in range(layouts.count):
        if is_outdone(layouts, i, DECK):
            continue
        if note.count == NOTE_ROOM:
            note.pool = 0
            return True
        note.items[note.count] = layouts.items[i]
        note.count += 1
    note.pool, note.must = pool | (DECK + 1), must
    return True
