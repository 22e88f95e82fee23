"""`cooncan.native`, called from a loop that Numba has compiled."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from _cardkit.harness import Figure, Result, Skipped, find_peer, require_agreement, seconds_each, show_seconds
from cooncan import batch, native
from cooncan._bench.melds import ROWS, make_mixes


def _count_wins(holdings: Any, upcards: Any) -> int:
    wins = 0
    for row in range(len(holdings)):
        wins += native.can_go_coon_can(holdings[row], upcards[row])
    return wins


def measure() -> Iterator[Result]:
    if not (numba := find_peer("numba")):
        yield Skipped("Numba", "pip install numba")
        return
    compiled = numba.njit(_count_wins)
    for name in "random", "thirds":
        mix = make_mixes()[name]
        work = partial(compiled, mix.holdings, mix.upcards)
        require_agreement("native", work(), batch.can_go_coon_can(mix.holdings, mix.upcards).sum())
        yield Figure(f"{name}: can_go_coon_can from Numba", f"{show_seconds(seconds_each(work, ROWS))} a call")
