"""The meld questions for NumPy arrays. A mask has bit `int(card)` set for each card; a holding is hand and table."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _cardkit.arguments import MAX_SEED, checked_seed, whole_number
from _cardkit.errors import PositionError
from _cardkit.frames import hand_in, is_table, rows_of
from _cardkit.parallel.threads import check_cancelled, run_chunks
from cooncan._arrays import explain_row, integers, map_rows, words
from cooncan._core import batch as _loops
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import best_melds, partitions

__all__ = ["HOPELESS", "can_go_coon_can", "deal", "decode", "distance", "encode", "is_ten_card_hole", "outs", "points"]

HOPELESS = 127
"""The `distance` of a holding that no sequence of takes brings out."""


def can_go_coon_can(
    holdings: ArrayLike, upcards: ArrayLike, *, hand_size: int = 10, threads: int | None = None
) -> NDArray[np.bool_]:
    """Return whether each holding goes out on its upcard, which is an index from 0 to 39.

    The first call for each `hand_size` builds a 288 KB table, which takes about a tenth of a second.

    >>> int(batch.can_go_coon_can(*batch.deal(1_000_000, seed=1)).sum())
    18
    """
    size, avx2 = _hand_size(hand_size), _loops.kernel() == "avx2"
    return map_rows(
        partial(_loops.can_go_coon_can, hand_size=size, avx2=avx2),
        {"holdings": holdings, "upcards": upcards},
        lambda holding, upcard: _check_holding(holding, size, beside=1 << int(Card(upcard))),
        np.bool_,
        chunk=1 << 18,
        threads=threads,
    )


def outs(
    holdings: ArrayLike, gone: ArrayLike | None = None, *, hand_size: int = 10, threads: int | None = None
) -> NDArray[np.int64]:
    """Return the mask of each holding's outs, less the cards in its `gone` mask."""
    size = _hand_size(hand_size)
    return map_rows(
        partial(_loops.outs, hand_size=size),
        {"holdings": holdings, "gone": 0 if gone is None else gone},
        lambda holding, gone: _check_holding(holding, size, beside=gone),
        np.int64,
        chunk=1 << 14,
        threads=threads,
    )


def distance(
    holdings: ArrayLike,
    tables: ArrayLike | None = None,
    gone: ArrayLike | None = None,
    *,
    hand_size: int = 10,
    threads: int | None = None,
) -> NDArray[np.int8]:
    """Return each holding's distance, or `HOPELESS`.

    `tables` is the mask of the part of each holding that is already laid, and `gone` of the cards that cannot come.
    """
    size = _hand_size(hand_size)
    return map_rows(
        partial(_loops.distance, hand_size=size),
        {"holdings": holdings, "tables": 0 if tables is None else tables, "gone": 0 if gone is None else gone},
        lambda holding, table, gone: _check_holding(holding, size, beside=gone, table=table),
        np.int8,
        chunk=1 << 7,
        threads=threads,
    )


def is_ten_card_hole(holdings: ArrayLike) -> NDArray[np.bool_]:
    """Return whether each ten-card holding is one whole suit."""
    return map_rows(
        _loops.is_ten_card_hole,
        {"holdings": holdings},
        lambda holding: _check_holding(holding, 10),
        np.bool_,
        chunk=1 << 18,
        threads=1,
    )


def points(holdings: ArrayLike, *, threads: int | None = None) -> NDArray[np.int64]:
    """Return the least unmatched points in each mask of up to 20 cards."""
    return map_rows(
        _fill_points,
        {"holdings": holdings},
        lambda holding: best_melds(CardSet.from_mask(holding)),
        np.int64,
        chunk=1 << 12,
        threads=threads,
    )


def deal(count: int, *, seed: int, start: int = 0, hand_size: int = 10) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return `count` uniformly random holdings and their upcards. Row `i` depends only on `seed` and `start + i`."""
    count, root, size = whole_number("count", count, 0, 2**40), checked_seed(seed), _hand_size(hand_size)
    first = whole_number("start", start, 0, MAX_SEED + 1 - max(count, 1))
    holdings, upcards = np.empty(count, np.int64), np.empty(count, np.int64)
    run_chunks(lambda i, j: _loops.deal(holdings[i:j], upcards[i:j], root, first + i, size), count, 1 << 16, 1)
    return holdings, upcards


def encode(hands: Iterable[Any]) -> NDArray[np.int64]:
    """Return the mask of each hand. A hand is any cards, or a row of an `(n, k)` array of indexes.

    A pandas, polars or Arrow column has a hand in each cell, and a table has one in each row.

    >>> batch.encode(["AC 3C", [0, 1]]).tolist()
    [5, 3]
    """
    if isinstance(hands, str | CardSet) or not (isinstance(hands, Iterable) or is_table(hands)):
        raise TypeError(f"hands must be a list of hands, not one {type(hands).__name__}")
    if not (isinstance(hands, np.ndarray) and hands.ndim == 2 and hands.dtype.kind in "iu"):
        return np.fromiter((_encode_one(row, hand) for row, hand in enumerate(rows_of(hands))), np.int64)
    indexes, masks = integers("hands", hands), np.empty(len(hands), np.int64)

    def work(start: int, stop: int) -> None:
        row = start + _loops.encode_indexes(masks[start:stop], words(indexes[start:stop]))
        if row < stop:
            explain_row(row, CardSet, indexes[row])

    run_chunks(work, len(masks), 1 << 12, 1)
    return masks


def decode(masks: ArrayLike) -> list[CardSet]:
    """Return the `CardSet` of each mask."""
    array = np.atleast_1d(integers("masks", masks))
    if array.ndim != 1:
        raise ValueError(f"masks must have one dimension, not {array.ndim}")
    sets: list[CardSet] = []

    def work(start: int, stop: int) -> None:
        sets.extend(_loops.decode(words(array[start:stop])))
        if len(sets) < stop:
            explain_row(len(sets), CardSet.from_mask, array[len(sets)])

    run_chunks(work, len(array), 1 << 16, 1)
    return sets


def _hand_size(hand_size: int) -> int:
    return whole_number("hand_size", hand_size, 7, 10)


def _fill_points(answers: NDArray[np.int64], holdings: NDArray[np.uint64]) -> int:
    """Twenty cards can take thousands of times as long as ten, so large holdings go a few at a time, for Ctrl-C."""
    step = len(answers) if np.bitwise_count(holdings).max() < 16 else 64
    for start in range(0, len(answers), step):
        check_cancelled()
        rows = slice(start, start + step)
        if (done := _loops.points(answers[rows], holdings[rows])) < len(answers[rows]):
            return start + done
    return len(answers)


def _encode_one(row: int, hand: Any) -> int:
    try:
        return _loops.encode(hand_in(hand))
    except (ValueError, TypeError) as error:
        raise type(error)(f"row {row}: {error}") from None


def _check_holding(holding: int, hand_size: int, *, beside: int = 0, table: int = 0) -> None:
    held, others, laid = map(CardSet.from_mask, (holding, beside, table))
    if len(held) != hand_size:
        raise PositionError(f"a holding must have {hand_size} cards, not {len(held)}")
    if held & others:
        raise PositionError(f"{min(held & others)} appears twice: it is in the holding too")
    if laid - held:
        raise PositionError(f"{laid - held} is on the table but not in the holding")
    if not partitions(laid):
        raise PositionError(f"the table, {laid}, cannot be laid in melds")
