"""The exact odds of one holding: checks what `kernel/solver/odds.pxd` is given, and keeps the winning sets for it."""

from libc.stdint cimport uint64_t

from common.bits cimport count_bits
from common.watch cimport start_watch
from common.wide cimport Wide

from .kernel.batch.perfect_hash cimport SLOTS
from .kernel.batch.winning cimport Draft, Wins, cards_of_way, make_wins
from .kernel.rules.deck cimport DECK, DECK_SIZE, MAX_HAND_SIZE, MIN_HAND_SIZE, Cards
from .kernel.rules.melding cimport is_melded
from .kernel.solver.odds cimport Odds, count_wins

from array import array

from _cardkit.errors import SearchLimitError

cdef dict known_sets = {}  # threads that race may each list them; the first wins


def winning_sets(int hand_size):
    """The masks of the sets that go out, sorted, as the bytes of native 64-bit numbers."""
    if not MIN_HAND_SIZE <= hand_size <= MAX_HAND_SIZE:
        raise ValueError(f"no hand has {hand_size} cards")
    cdef Wins* wins
    cdef int way
    if hand_size not in known_sets:
        table, draft = bytearray(sizeof(Wins)), bytearray(sizeof(Draft))
        wins = <Wins*><char*>table
        make_wins(wins, <Draft*><char*>draft, hand_size)
        masks = sorted({cards_of_way(wins, wins.ways[way]) for way in range(wins.starts[SLOTS])})
        known_sets.setdefault(hand_size, array("Q", masks).tobytes())
    return known_sets[hand_size]


def is_sound(holding, table, gone, int hand_size):
    """Whether these numbers are the masks of a holding, of the part of it that is laid, and of other cards."""
    return (
        0 <= holding | table | gone <= DECK and not (holding & gone or table & ~holding)
        and count_bits(holding) == hand_size and is_melded(table)
    )


def winning_sequences(Cards holding, Cards table, Cards gone, draws, deadline, uint64_t memory_mb):
    """How many sequences of so many upcards go out, and how many there are."""
    if not is_sound(holding, table, gone, count_bits(holding)):
        raise ValueError("those masks are no holding")
    cdef bytes winning = winning_sets(count_bits(holding))
    cdef const Cards* sets = <const Cards*><const char*>winning
    cdef int turned = min(draws, DECK_SIZE - count_bits(holding | gone)), total = len(winning) // sizeof(Cards)
    cdef Odds odds
    cdef Wide wins
    if turned <= 0:
        return 0, 1
    deadline.check()
    odds.graph.watch = start_watch(deadline)
    with nogil:
        wins = count_wins(&odds, holding, table, gone, turned, sets, total, memory_mb << 20)
    deadline.raise_cause()
    if odds.graph.store.exhausted:
        raise SearchLimitError(f"no exact answer within {memory_mb:,} MB")
    return _as_int(wins), _as_int(odds.sequences[turned])


cdef object _as_int(Wide number):
    return <object>number.high << 64 | number.low
