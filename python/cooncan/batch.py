"""The meld questions for NumPy arrays. A mask has bit `int(card)` set for each card; a holding is hand and table."""

from __future__ import annotations  # or `help` spells out ArrayLike

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, TypedDict, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import MAX_SEED, checked_seed, whole_number
from _cardkit.errors import PositionError
from _cardkit.input.arrays import delivered
from _cardkit.input.frames import rows_of
from _cardkit.parallel.threads import run_chunks, thread_count
from cooncan._arrays.frames import are_flags, hands_in
from cooncan._arrays.odds import OddsLoop
from cooncan._arrays.rows import column, explain_row, integers, map_rows, words
from cooncan._arrays.states import States
from cooncan._core import batch as _masks
from cooncan._core.batch import Loop, count_partitions, write_partitions
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import best_melds, partitions
from cooncan._core.odds import winning_sets as _winning_sets

__all__ = [
    "HOPELESS",
    "Partitions",
    "States",
    "can_go_coon_can",
    "canonical",
    "deal",
    "decode",
    "distance",
    "encode",
    "encode_cards",
    "is_ten_card_hole",
    "odds",
    "outs",
    "points",
    "winning_partitions",
    "winning_sets",
]

HOPELESS = 127
"""The `distance` of a holding that no sequence of takes brings out."""


class PartitionsDict(TypedDict):
    """What `Partitions.to_dict` gives."""

    offsets: list[int]
    melds: list[list[int]]


@dataclass(frozen=True, kw_only=True)
class Partitions:
    """The winning partitions of many rows. Row `i` has `melds[offsets[i]:offsets[i + 1]]`."""

    offsets: NDArray[np.int64]
    """Where each row's partitions start, and lastly where they all end: shape `(n + 1,)`."""
    melds: NDArray[np.int64]
    """The masks of each partition's melds, padded with 0: shape `(p, 3)`."""

    def to_dict(self) -> PartitionsDict:
        """Return the arrays as lists."""
        return PartitionsDict(offsets=self.offsets.tolist(), melds=self.melds.tolist())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Partitions):
            return NotImplemented
        return np.array_equal(self.offsets, other.offsets) and np.array_equal(self.melds, other.melds)

    def __hash__(self) -> int:
        return hash((len(self.offsets), len(self.melds)))


def can_go_coon_can(
    holdings: ArrayLike,
    upcards: ArrayLike,
    *,
    hand_size: int = 10,
    threads: int | None = None,
    out: NDArray[np.bool_] | None = None,
) -> NDArray[np.bool_]:
    """Return whether each holding goes out on its upcard, which is an index from 0 to 39.

    The first call for each `hand_size` builds a table, in a few milliseconds.

    >>> int(batch.can_go_coon_can(*batch.deal(1_000_000, seed=1)).sum())
    18
    """
    return map_rows(Loop("wins", hand_size), ("holdings", "upcards"), (holdings, upcards), _check_take, threads, out)


def winning_partitions(
    holdings: ArrayLike, upcards: ArrayLike, *, hand_size: int = 10, threads: int | None = None
) -> Partitions:
    """Return every way to meld each holding with its upcard, in the order that `cooncan.winning_partitions` gives.

    The arrays have one dimension, and either may be a single number instead.

    >>> holding = CardSet("AC 2C 3C 4C 5C 6C 7C JC 6H 6S").mask
    >>> found = batch.winning_partitions(holding, [int(Card("KD")), int(Card("6D"))])
    >>> found.offsets.tolist()
    [0, 0, 4]
    >>> batch.decode(found.melds[0])
    [CardSet('AC 2C 3C'), CardSet('4C 5C 6C 7C JC'), CardSet('6D 6H 6S')]
    """
    loop, names = Loop("ways", hand_size), ("holdings", "upcards")
    ways = map_rows(loop, names, tuple(map(column, names, (holdings, upcards))), _check_take, threads)
    offsets, chunk = cast("NDArray[np.int64]", ways.base), loop.chunk
    offsets[0] = 0
    starts = [0, *accumulate(count_partitions(ways[row : row + chunk]) for row in range(0, len(ways), chunk))]
    melds = np.empty((starts[-1], 3), np.int64)

    def work(start: int, stop: int) -> None:
        write_partitions(loop, ways[start:stop], melds, starts[start // chunk], starts[start // chunk + 1])

    run_chunks(work, len(ways), chunk, thread_count(threads))
    return Partitions(offsets=offsets, melds=melds)


def outs(
    holdings: ArrayLike,
    gone: ArrayLike | None = None,
    *,
    hand_size: int = 10,
    threads: int | None = None,
    out: NDArray[np.int64] | None = None,
) -> NDArray[np.int64]:
    """Return the mask of each holding's outs, less the cards in its `gone` mask."""
    columns = holdings, 0 if gone is None else gone
    return map_rows(Loop("outs", hand_size), ("holdings", "gone"), columns, _check_holding, threads, out)


def distance(
    holdings: ArrayLike,
    tables: ArrayLike | None = None,
    gone: ArrayLike | None = None,
    *,
    hand_size: int = 10,
    threads: int | None = None,
    out: NDArray[np.int8] | None = None,
) -> NDArray[np.int8]:
    """Return each holding's distance, or `HOPELESS`.

    `tables` is the mask of the part of each holding that is already laid, and `gone` of the cards that cannot come.
    """
    columns = holdings, 0 if tables is None else tables, 0 if gone is None else gone
    return map_rows(Loop("distances", hand_size), ("holdings", "tables", "gone"), columns, _check_table, threads, out)


def odds(
    holdings: ArrayLike,
    tables: ArrayLike | None = None,
    gone: ArrayLike | None = None,
    *,
    draws: int,
    hand_size: int = 10,
    threads: int | None = None,
    out: NDArray[np.float64] | None = None,
) -> NDArray[np.float64]:
    """Return each holding's `cooncan.odds` within `draws` upcards, as a float. It takes what `distance` takes.

    A row has no limit of time. One that needs over 512 MB raises `SearchLimitError`.
    """
    columns = holdings, 0 if tables is None else tables, 0 if gone is None else gone
    return map_rows(OddsLoop(draws, hand_size), ("holdings", "tables", "gone"), columns, _check_table, threads, out)


def winning_sets(hand_size: int = 10, *, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
    """Return the mask of every set of `hand_size + 1` cards that can all be melded, sorted.

    >>> len(batch.winning_sets())
    43344
    """
    return delivered(np.frombuffer(_winning_sets(whole_number("hand_size", hand_size, 7, 10)), np.int64).copy(), out)


def canonical(
    masks: ArrayLike, *, threads: int | None = None, out: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """Return the least mask that a renaming of suits makes of each, so that hands which differ only by suit are equal.

    >>> batch.decode(batch.canonical(batch.encode(["AS 2S KH"])))
    [CardSet('KC AD 2D')]
    """
    return map_rows(Loop("canonical"), ("masks",), (masks,), lambda _, mask: CardSet.from_mask(mask), threads, out)


def is_ten_card_hole(holdings: ArrayLike, *, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
    """Return whether each ten-card holding is one whole suit."""
    return map_rows(Loop("holes"), ("holdings",), (holdings,), _check_holding, 1, out)


def points(
    holdings: ArrayLike, *, threads: int | None = None, out: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """Return the least unmatched points in each mask of up to 20 cards."""
    return map_rows(Loop("points"), ("holdings",), (holdings,), _check_loose, threads, out)


def deal(count: int, *, seed: int, start: int = 0, hand_size: int = 10) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return `count` uniformly random holdings and their upcards. Row `i` depends only on `seed` and `start + i`."""
    count, root = whole_number("count", count, 0, 2**40), checked_seed(seed)
    size = whole_number("hand_size", hand_size, 7, 10)
    first = whole_number("start", start, 0, MAX_SEED + 1 - max(count, 1))
    holdings, upcards = np.empty(count, np.int64), np.empty(count, np.int64)
    run_chunks(lambda i, j: _masks.deal(holdings[i:j], upcards[i:j], root, first + i, size), count, 1 << 16, 1)
    return holdings, upcards


def encode(hands: Iterable[Any], *, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
    """Return the mask of each hand. A hand is any cards, a row of indexes, or a 0 or 1 for each of the 40 cards.

    A pandas, polars or Arrow column has a hand in each cell, and a table has one in each row.

    >>> batch.encode(["AC 3C", [0, 1]]).tolist()
    [5, 3]
    """
    return delivered(_encoded(hands), out)


def encode_cards(cards: Iterable[Any], *, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
    """Return the index of each card in a list or a column, as upcards are given.

    >>> batch.encode_cards(["AC", "7 de oros", 39]).tolist()
    [0, 16, 39]
    """
    if isinstance(cards, np.ndarray) and cards.ndim != 1:
        raise PositionError(f"cards must have one dimension, not {cards.ndim}")
    return delivered(_masks.index_rows(rows_of("cards", cards)), out)


def _encoded(hands: Iterable[Any]) -> NDArray[np.int64]:
    if isinstance(hands, CardSet):
        raise TypeError("hands must be a list of hands, not one CardSet")
    rows: Any
    rows, read = (hands, None) if _are_numbers(hands) else hands_in(hands)
    if read is not None:
        return _masks.encode_rows(rows, read)
    if rows.ndim == 1:
        return cast("NDArray[np.int64]", rows)
    indexes = integers("hands", rows)
    if are_flags(indexes):
        return np.asarray(np.einsum("ij,j->i", np.asarray(indexes, np.int64), 1 << np.arange(indexes.shape[1])))
    masks = np.empty(len(indexes), np.int64)

    def work(start: int, stop: int) -> None:
        row = start + _masks.encode_indexes(masks[start:stop], words(indexes[start:stop]))
        if row < stop:
            explain_row(row, CardSet, indexes[row])

    run_chunks(work, len(masks), 1 << 16, 1)
    return masks


def _are_numbers(hands: Any) -> bool:
    return isinstance(hands, np.ndarray) and hands.ndim == 2 and hands.dtype.kind in "iu"


def decode(masks: ArrayLike) -> list[CardSet]:
    """Return the `CardSet` of each mask."""
    array = column("masks", masks)
    sets: list[CardSet] = []

    def work(start: int, stop: int) -> None:
        sets.extend(_masks.decode(words(array[start:stop])))
        if len(sets) < stop:
            explain_row(len(sets), CardSet.from_mask, array[len(sets)])

    run_chunks(work, len(array), 1 << 16, 1)
    return sets


def _check_holding(hand_size: int, holding: int, beside: int = 0) -> None:
    held, others = CardSet.from_mask(holding), CardSet.from_mask(beside)
    if len(held) != hand_size:
        raise PositionError(f"a holding must have {hand_size} cards, not {len(held)}")
    if held & others:
        raise PositionError(f"{min(held & others)} appears twice: it is in the holding too")


def _check_take(hand_size: int, holding: int, upcard: int) -> None:
    _check_holding(hand_size, holding, 1 << int(Card(upcard)))


def _check_table(hand_size: int, holding: int, table: int, gone: int) -> None:
    _check_holding(hand_size, holding, gone)
    laid = CardSet.from_mask(table)
    if strays := laid - CardSet.from_mask(holding):
        raise PositionError(f"{strays} is on the table but not in the holding")
    if not partitions(laid):
        raise PositionError(f"the table, {laid}, cannot be laid in melds")


def _check_loose(hand_size: int, cards: int) -> None:
    best_melds(CardSet.from_mask(cards))
